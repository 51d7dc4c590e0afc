"""How people stand, in words: a player's record, and the leaderboard."""

from collections.abc import Mapping, Sequence

from bot.features.standings.activity import Activity
from bot.features.standings.meetings import Meetings
from bot.features.standings.store import PlayerRow
from bot.words import names, people
from bot.words.language import Language
from engine.computer.players import Level


def _tally(_: Language, row: PlayerRow) -> str:
    return _("Games: {games} · Wins: {wins}", games=row.games, wins=row.wins)


def stats(
    _: Language,
    known: Mapping[int, str],
    row: PlayerRow,
    nemesis: tuple[int, int] | None,
    prey: tuple[int, int] | None,
    honours: Sequence[str],
) -> str:
    """Describe a person's record on a server.

    `nemesis` is who has bumped them most and `prey` is whom they have bumped most, each as (person, times). `honours`
    are lines from other features.
    """
    person = people.called(_, known, row.person)
    if not (row.games or honours):
        return _("{person} has not finished a game on this server yet.", person=person)
    rows = [f"### {person}", _tally(_, row)]
    if row.rating is not None:
        rows.append(_("Rating: **{rating}** · Rated games: {n}", rating=row.rating, n=row.rated))
    rows += honours
    if nemesis:
        rows.append(_("😈 Bumped most by {person} (×{n})", person=people.called(_, known, nemesis[0]), n=nemesis[1]))
    if prey:
        rows.append(_("🎯 Favourite target: {person} (×{n})", person=people.called(_, known, prey[0]), n=prey[1]))
    return names.lines(*rows)


def elsewhere(_: Language, row: PlayerRow) -> str:
    """Describe a person's record outside the bot's servers."""
    return _("In DMs and servers without the bot: {tally}", tally=_tally(_, row))


def meetings(_: Language, known: Mapping[int, str], met: Sequence[Meetings]) -> str:
    """List how often a person has finished ahead of each of some opponents."""
    line = _("⚔️ Against {person}: ahead in {ahead} of {games}")
    return names.lines(
        *(
            line.format(person=people.called(_, known, each.opponent), ahead=each.ahead, games=each.games)
            for each in met
        )
    )


def versus(_: Language, record: Mapping[Level, tuple[int, int]]) -> str:
    """List a person's wins against each level of the computer that they have played."""
    rows = []
    for level in Level:
        if level in record:
            games, wins = record[level]
            name = names.level(_, level)
            rows.append(_("🤖 Against {level}: won {wins} of {games}", level=name, games=games, wins=wins))
    return names.lines(*rows)


def leaderboard(_: Language, known: Mapping[int, str], rows: Sequence[PlayerRow]) -> str:
    if not rows:
        return _("Nobody has a rating here yet. Games between two or more people are rated.")
    listed = [
        f"`{row.place:>2}` {people.called(_, known, row.person)} · **{row.rating}** · " + _tally(_, row) for row in rows
    ]
    return names.lines(_("### Leaderboard"), *listed)


def activity(_: Language, week: Activity, month: Activity) -> str:
    """Say how many games and players a server has had lately."""

    def counts(period: Activity) -> dict[str, str]:
        return {
            "games": _.plural("{n} game", "{n} games", period.games),
            "players": _.plural("{n} player", "{n} players", period.players),
        }

    return names.lines(
        _("📈 This week (the last 7 days): {games}, {players}", **counts(week)),
        _("📈 This month (the last 30 days): {games}, {players}", **counts(month)),
    )
