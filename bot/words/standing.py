"""How people stand, in words: a player's record, and the leaderboard."""

from collections.abc import Mapping, Sequence

from bot.store.players import PlayerRow
from bot.table import results
from bot.table.state import Table
from bot.words import lessons, names, people
from bot.words.language import Language
from engine.computer.judge import grade
from engine.computer.players import Level


def _tally(_: Language, row: PlayerRow) -> str:
    return _("Games: {games} · Wins: {wins}", games=row.games, wins=row.wins)


def stats(
    _: Language,
    known: Mapping[int, str],
    row: PlayerRow,
    nemesis: tuple[int, int] | None,
    prey: tuple[int, int] | None,
    titles: int,
) -> str:
    person = people.called(_, known, row.person)
    if not (row.games or titles):
        return _("{person} has not finished a game on this server yet.", person=person)
    rows = [f"### {person}", _tally(_, row)]
    if row.rating is not None:
        rows.append(_("Rating: **{rating}** · Rated games: {n}", rating=row.rating, n=row.rated))
    if titles:
        rows.append(_("🏆 Tournament champion (×{n})", n=titles))
    if nemesis:
        rows.append(_("😈 Bumped most by {person} (×{n})", person=people.called(_, known, nemesis[0]), n=nemesis[1]))
    if prey:
        rows.append(_("🎯 Favourite target: {person} (×{n})", person=people.called(_, known, prey[0]), n=prey[1]))
    return names.lines(*rows)


def elsewhere(_: Language, row: PlayerRow) -> str:
    return _("In DMs and servers without the bot: {tally}", tally=_tally(_, row))


def versus(_: Language, record: Mapping[Level, tuple[int, int]]) -> str:
    rows = [
        _("🤖 Against {level}: won {wins} of {games}", level=names.level(_, level), games=games, wins=wins)
        for level in Level
        if level in record
        for games, wins in [record[level]]
    ]
    return names.lines(*rows)


def game_line(_: Language, table: Table, person: int, ended: float, mean_loss: float | None) -> str:
    """One of a person's finished games, for their own eyes."""
    own = next(player for player in table.players if player.person == person)
    rivals = [names.sitter(_, table, seat) for seat in table.seats if seat.colour not in table.rules.side(own.colour)]
    won = _("🏆 **Won** against {rivals}") if results.records(table).get(person) else _("**Lost** against {rivals}")
    graded = None if mean_loss is None else lessons.grade(_, grade(mean_loss))
    notes = filter(None, [names.relative_time(ended), names.ways(_, table.rules), graded])
    return f"{won.format(rivals=names.together(_, rivals))}\n-# {' · '.join(notes)}"


def leaderboard(_: Language, known: Mapping[int, str], rows: Sequence[PlayerRow]) -> str:
    if not rows:
        return _("Nobody has a rating here yet. Games between two or more people are rated.")
    listed = [
        f"`{row.place:>2}` {people.called(_, known, row.person)} · **{row.rating}** · " + _tally(_, row) for row in rows
    ]
    return names.lines(_("### Leaderboard"), *listed)
