"""How a game came out, in words: standings, ratings and the recap."""

from dataclasses import replace

from bot.table.state import Table
from bot.words import names, people, plays
from bot.words.language import Language
from engine.board import COLOURS, Colour, to_go
from engine.computer.recap import Recap
from engine.scoring import scores, side_to_go, standings

MEDALS = ("🥇", "🥈", "🥉", "🎗️")


def victory(_: Language, table: Table) -> str:
    game = table.started
    winners = game.rules.side(game.turn)
    margin = min(side_to_go(game.rules, game.board, colour) for colour in game.colours if colour not in winners)
    detail = _.plural(
        "Home after {cards} cards, {n} square ahead.",
        "Home after {cards} cards, {n} squares ahead.",
        margin,
        cards=table.history.turns,
    )
    captions = replace(
        names.captions(_), colours=tuple(names.played_by(_, table, c) if c in winners else "" for c in COLOURS)
    )
    return f"## 🏆 {captions.headline(game.turn, winners)}\n{detail}"


def standings_lines(_: Language, table: Table) -> str:
    game, rows = table.started, []
    points = scores(game.rules, game.board, game.turn) if game.rules.points else {}
    for colour, place in standings(game.rules, game.board).items():
        left = to_go(game.board, colour)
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
        f"{people.at(_, table, seat.entrant)} {seat.rating[1]} ({seat.rating[1] - seat.rating[0]:+})"
        for seat in table.seats
        if seat.rating
    ]
    return _("Ratings: {changes}", changes=" · ".join(changes)) if changes else None


def turning_point(_: Language, recap: Recap) -> str:
    record, index = recap.record, recap.turning_point
    move, winner = record.moves[index], record.moves[-1].colour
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
