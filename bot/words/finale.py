"""How a game came out, in words: standings, ratings and the recap."""

from collections.abc import Sequence
from dataclasses import replace

from bot.table import results
from bot.table.endings import conceders
from bot.table.state import Player, Table
from bot.words import names, people, plays
from bot.words.language import Language
from engine.board import COLOURS, Colour, to_go
from engine.computer.recap import Recap
from engine.scoring import side_to_go

MEDALS = ("🥇", "🥈", "🥉", "🎗️")


def headline(_: Language, table: Table) -> str:
    winners = results.winners(table)[:2]
    named = tuple(names.played_by(_, table, colour) if colour in winners else "" for colour in COLOURS)
    return replace(names.captions(_), colours=named).headline(winners[0], winners)


def _named(_: Language, table: Table, players: Sequence[Player]) -> str:
    return names.together(_, [people.at(_, table, player.person) for player in players])


def dropouts(_: Language, table: Table) -> str | None:
    dropped = [player for player in table.players if player.dropped]
    said = _.plural(
        "{people} dropped out, and takes a loss.",
        "{people} dropped out, and take a loss.",
        len(dropped),
        people=_named(_, table, dropped),
    )
    return said if dropped else None


def victory(_: Language, table: Table) -> str:
    game, cards = table.started, table.history.turns
    if conceded := conceders(table):
        detail = _.plural(
            "{people} conceded at card {cards}.",
            "{people} conceded at card {cards}.",
            len(conceded),
            people=_named(_, table, conceded),
            cards=cards,
        )
        return f"## 🏆 {headline(_, table)}\n{detail}"
    if game.turn in results.winners(table):
        margin = min(side_to_go(game.rules, game.board, c) for c in game.colours if c not in game.rules.side(game.turn))
        detail = _.plural(
            "Home after {cards} cards, {n} square ahead.",
            "Home after {cards} cards, {n} squares ahead.",
            margin,
            cards=cards,
        )
    else:
        detail = _("The computer brought {colour} Home first.", colour=names.colour(_, game.turn))
    return f"## 🏆 {headline(_, table)}\n{' '.join(filter(None, [detail, dropouts(_, table)]))}"


def standings_lines(_: Language, table: Table) -> str:
    rows, points = [], results.points(table)
    for colour, place in results.places(table).items():
        left = to_go(table.started.board, colour)
        parts = [f"{MEDALS[place - 1]} {names.player(_, table, colour)}", _("{n} to go", n=left) if left else ""]
        if points:
            parts.append(_("**{n}** points", n=points[colour]))
        rows.append(" · ".join(filter(None, parts)))
    return names.lines(*rows, _series(_, table), rating_line(_, table))


def _series(_: Language, table: Table) -> str | None:
    def tally(colour: Colour) -> str:
        won = _.plural("{n} win", "{n} wins", table.series.wins[colour])
        return f"{names.marked(_, colour)} {won}" + (
            f", {_('**{n}** points', n=table.series.points[colour])}" if table.rules.points else ""
        )

    if table.series.number == 1:
        return None
    return _(
        "Series after {n} games: {tally}", n=table.series.number, tally=" · ".join(map(tally, table.started.colours))
    )


def rating_line(_: Language, table: Table) -> str | None:
    changes = [
        f"{people.at(_, table, player.person)} {player.rating[1]} ({player.rating[1] - player.rating[0]:+})"
        for player in table.players
        if player.rating
    ]
    return _("Ratings: {changes}", changes=" · ".join(changes)) if changes else None


def turning_point(_: Language, recap: Recap) -> str:
    record, index = recap.record, recap.turning_point
    move, winner = record.moves[index], recap.winner
    return _(
        "Card {n}, {colour}’s {card} ({play}), took {winner} from {before} to {after}.",
        n=index + 1,
        colour=names.colour(_, move.colour),
        card=names.card(move.card),
        play=plays.told(_, record.rules, move),
        winner=names.colour(_, winner),
        before=names.percent(_, recap.chances[index][winner]),
        after=names.percent(_, recap.chances[index + 1][winner]),
    )


def recap_lines(_: Language, recap: Recap) -> str:
    rows = [
        _(
            "{colour}: luck {luck} · skill {skill} · bumps {given} given, {taken} taken",
            colour=names.marked(_, colour),
            luck=f"{round(100 * recap.luck[colour]):+}",
            skill=round(-100 * recap.cost[colour]),
            given=recap.bumps_given[colour],
            taken=recap.bumps_taken[colour],
        )
        for colour in recap.record.colours
    ]
    key = _(
        "Luck and skill are in points of winning chance. Luck is what the cards gave, against average ones. "
        "Skill is what the choices cost, against the expert’s: 0 is the best."
    )
    return names.lines(f"**{_('Turning point')}:** {turning_point(_, recap)}", *rows, f"-# {key}")


def seed_line(_: Language, table: Table) -> str:
    return _("Seed: `{seed}`. Check every card with `/sorry export`.", seed=table.started.deck.seed)
