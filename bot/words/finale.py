"""How a game came out, in words: standings, ratings and the recap."""

from collections.abc import Sequence
from dataclasses import replace

from bot.table import attribution, results
from bot.table.endings import conceders, won_on_time
from bot.table.state import Player, Status, Table, Turn
from bot.words import grades, names, people, status
from bot.words.language import Language
from engine.board import COLOURS, Colour, to_go
from engine.computer.judge import mean_loss
from engine.computer.recap import Recap
from engine.scoring import PER_PAWN, score_of, side_to_go

MEDALS = ("🥇", "🥈", "🥉", "🎗️")


def headline(_: Language, table: Table) -> str:
    """Say who won, as in "Red (Ann) wins!"."""
    winners = results.winners(table)[:2]
    named = tuple(names.played_by(_, table, colour) if colour in winners else "" for colour in COLOURS)
    return replace(names.captions(_), colours=named).headline(winners[0], winners)


def _named(_: Language, table: Table, players: Sequence[Player]) -> str:
    return names.together(_, [people.at(_, table, player.person) for player in players])


def dropouts(_: Language, table: Table) -> str | None:
    """Name the players who dropped out, if any did."""
    dropped = [player for player in table.players if player.dropped]
    if not dropped:
        return None
    return _.plural(
        "{people} dropped out, and takes a loss.",
        "{people} dropped out, and take a loss.",
        len(dropped),
        people=_named(_, table, dropped),
    )


def victory(_: Language, table: Table) -> str:
    """Return the final message's heading, and a line on how the game was won."""
    game = table.started
    cards = table.history.turns
    if conceded := conceders(table):
        detail = _.plural(
            "{people} conceded at card {cards}.",
            "{people} conceded at card {cards}.",
            len(conceded),
            people=_named(_, table, conceded),
            cards=cards,
        )
        return f"## 🏆 {headline(_, table)}\n{detail}"
    if won_on_time(table):
        detail = _("Nearest to Home when the round’s time ran out, at card {cards}.", cards=cards)
    elif game.turn in results.winners(table):
        losers = [colour for colour in game.colours if colour not in game.rules.side(game.turn)]
        margin = min(side_to_go(game.rules, game.board, colour) for colour in losers)
        detail = _.plural(
            "Home after {cards} cards, {n} square ahead.",
            "Home after {cards} cards, {n} squares ahead.",
            margin,
            cards=cards,
        )
    else:
        detail = _("The computer brought {colour} Home first.", colour=names.colour(_, game.turn))
    return f"## 🏆 {headline(_, table)}\n{' '.join(filter(None, [detail, dropouts(_, table)]))}"


def _score(_: Language, table: Table, colour: Colour) -> str:
    """Show how a colour's score adds up, in a game for points."""
    score = score_of(table.rules, table.started.board, results.winners(table)[0], colour)
    terms = [_("{n} Home × {each}", n=score.home // PER_PAWN, each=PER_PAWN)]
    if score.rivals:
        terms.append(_("{n} left out × {each}", n=score.rivals // PER_PAWN, each=PER_PAWN))
    if score.bonus:
        terms.append(_("{n} bonus", n=score.bonus))
    return f"{' + '.join(terms)} = {_('**{n}** points', n=sum(score))}"


def standings_lines(_: Language, table: Table) -> str:
    """List the colours by place, and then the series so far and the new ratings."""
    rows = []
    for colour, place in results.places(table).items():
        left = to_go(table.started.board, colour)
        detail = None
        if table.rules.points:
            detail = _score(_, table, colour)
        elif left:
            detail = _("{n} to go", n=left)
        who = f"{MEDALS[place - 1]}{names.EMOJI[colour]} {names.sitter(_, table, table.seat(colour))}"
        rows.append(f"{who}: {detail}" if detail else who)
    return names.lines(*rows, _series(_, table), rating_line(_, table))


def _series(_: Language, table: Table) -> str | None:
    def tally(counts: tuple[int, ...]) -> str:
        return ", ".join(f"{names.EMOJI[colour]}{counts[colour]}" for colour in table.started.colours)

    series = table.series
    wins = _("Series after {n} games: {tally}", n=series.number, tally=tally(series.wins))
    points = _("Points in all: {tally}", tally=tally(series.points)) if table.rules.points else None
    return names.lines(wins, points) if series.number > 1 else None


def rating_line(_: Language, table: Table) -> str | None:
    """List each rated player's new rating and its change, if the game was rated."""
    changes = []
    for player in table.players:
        if player.rating:
            before, after = player.rating
            changes.append(f"{people.at(_, table, player.person)} {after}\u00a0({after - before:+})")
    return _("Ratings: {changes}", changes=", ".join(changes)) if changes else None


def turning_point(_: Language, recap: Recap) -> str | None:
    """Describe the card that turned the game the winner's way, if there was one."""
    index = recap.turning_point
    if index is None:
        return None
    winner = recap.winner
    move = recap.record.moves[index]
    return _(
        "{colour}’s {card} (card {n}) took {winner} from {before} to {after}.",
        n=index + 1,
        colour=names.colour(_, move.colour),
        card=names.card(move.card),
        winner=names.colour(_, winner),
        before=names.percent(_, recap.chances[index][winner]),
        after=names.percent(_, recap.chances[index + 1][winner]),
    )


def recap_lines(_: Language, table: Table, turns: Sequence[Turn], recap: Recap) -> str:
    """Describe a game's turning point, each colour's luck, and each person's skill."""
    turned = turning_point(_, recap)
    luck = " ".join(f"{names.EMOJI[colour]}{round(100 * points):+}" for colour, points in recap.luck.items())
    skills = [
        f"{names.EMOJI[player.colour]} {people.at(_, table, player.person)}: "
        + grades.report(_, mean_loss(sum(own.values()), len(own)), own.values())
        for player, own in attribution.by_player(table, turns, recap.losses).items()
        if own
    ]
    return names.lines(
        f"**{_('Turning point')}:** {turned}" if turned else None,
        _("Luck: {each}", each=luck),
        _("Skill:") if skills else None,
        *skills,
    )


def details(_: Language, table: Table, bumps: Sequence[tuple[Colour, Colour]]) -> str:
    """Describe what the final message leaves out: bumps, what luck and skill mean, and the shuffle's seed."""
    rows = [
        _(
            "{colour}: bumps {given} given, {taken} taken",
            colour=names.marked(_, colour),
            given=sum(by is colour for by, _victim in bumps),
            taken=sum(victim is colour for _by, victim in bumps),
        )
        for colour in table.started.colours
    ]
    key = _(
        "Luck is what the cards gave, against average ones, in points of winning chance. A choice that gave up 2, 4 "
        "or 8 points is an inaccuracy, a mistake or a blunder. Skill grades the average loss: masterly, strong, "
        "solid, uneven or wild."
    )
    seed = _("Seed: `{seed}`. Check every card with `/sorry export`.", seed=table.started.deck.seed)
    return names.lines(*rows, *([key, seed] if table.status is Status.FINISHED else []), status.fingerprint(_, table))


def thread_line(_: Language, table: Table) -> str:
    """Return the line that tells a channel of a game in one of its threads."""
    link = f"<#{table.venue.channel}>"
    if table.open:
        return _(
            "🎲 {person} has opened a table of Sorry! in {link}", person=people.at(_, table, table.host), link=link
        )
    result = f"🏆 {headline(_, table)}" if table.status is Status.FINISHED else _("This game was ended early.")
    return f"{result} {link}"
