"""What has happened, in words: each turn, and highlights such as a Sorry! card that bumps."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from bot.table import attribution
from bot.table.state import By, Pace, Table, Turn
from bot.words import advice, grades, names, people, plays
from bot.words.language import Language
from engine.board import COLOUR_OF, DISTANCE, JOURNEY
from engine.game import wins
from engine.moves import Kind, Move
from engine.obstacles import stuck_pawns
from engine.rules import Rules


def _why_forced(_: Language, rules: Rules, move: Move) -> str:
    """Explain why a player had no choice, with two reasons at most."""
    reasons = dict.fromkeys(advice.obstacle(_, rules, move, move.card, found) for found in stuck_pawns(rules, move))
    why = " ".join(list(reasons)[:2])
    if move.steps:
        return names.sentences(_("It was the only play."), why)
    return why or _("Sorry! has nobody to bump.")


def turn_line(_: Language, rules: Rules, turn: Turn, player: str | None = None, *, why: bool = True) -> str:
    """Describe one turn, and `why` it was forced. `player` is what to call its player, by default their colour."""
    move = turn.move
    who = {"colour": player or names.marked(_, move.colour), "card": f"**{names.card(move.card)}**"}
    if move.kind is Kind.LOST:
        parts = [_("{colour} drew {card} and could not move.", **who)]
    elif move.kind is Kind.DISCARD:
        parts = [names.one_stop(_("{colour} discarded {card}.", **who))]
    elif move.kind is Kind.PASS:
        parts = [_("{colour} drew {card} and passed.", **who)]
    elif rules.points:
        parts = [_("{colour} played {card}: {play}.", play=plays.told(_, rules, move), **who)]
    else:
        parts = [_("{colour} drew {card}: {play}.", play=plays.told(_, rules, move), **who)]
    if why and turn.by is By.FORCED and not wins(rules, move):
        parts.append(_why_forced(_, rules, move))
    if turn.by is By.CLOCK:
        parts.append(_("Time ran out, so the computer played."))
    if turn.hinted:
        parts.append(_("A hint was used."))
    return " ".join(parts)


def recent_line(_: Language, table: Table, number: int, turn: Turn, *, why: bool = True) -> str:
    """Describe a recent turn, naming whoever played it."""
    colour = turn.move.colour
    player = attribution.player_of(table, number, turn)
    who = names.beside(names.marked(_, colour), after=f" ({people.at(_, table, player.person)})") if player else None
    return turn_line(_, table.rules, turn, who, why=why)


def _victims(_: Language, table: Table, number: int, move: Move) -> str:
    """Name the pawns that were bumped, with each person named after the last of theirs."""
    pawns = sorted(pawn for pawn, _square in move.bumped)
    told = []
    for colour, own in groupby(pawns, key=lambda pawn: COLOUR_OF[pawn]):
        told += [names.pawn(_, pawn) for pawn in own]
        holder = attribution.holder_at(table, colour, number)
        if holder and holder.person == table.seat(colour).user:
            told[-1] = names.beside(told[-1], after=f" ({people.at(_, table, holder.person)})")
    return names.together(_, told)


def moment(_: Language, table: Table, number: int, turn: Turn) -> str | None:
    """Describe a highlight, if this move is one: a Sorry! card that bumps, or a slide that bumps several pawns."""
    move = turn.move
    most_bumped = max((len(step.bumped) for step in move.steps), default=0)
    if move.kind is Kind.SORRY and move.target is not None:
        title = _("😈 Sorry, {colour}!", colour=names.colour(_, COLOUR_OF[move.target]))
    elif most_bumped > 1:
        title = _.plural("🎳 One slide, {n} pawn!", "🎳 One slide, {n} pawns!", most_bumped)
    else:
        return None
    cost = sum(JOURNEY - DISTANCE[COLOUR_OF[pawn]][square] for pawn, square in move.bumped)
    who = names.marked(_, move.colour)
    if player := attribution.player_of(table, number, turn):
        who = names.beside(
            names.colour(_, move.colour), f"{names.EMOJI[move.colour]} **", f"** {people.at(_, table, player.person)}"
        )
    detail = _.plural(
        "{player} sent {pawns} back to Start: {n} square lost.",
        "{player} sent {pawns} back to Start: {n} squares lost.",
        cost,
        player=who,
        pawns=_victims(_, table, number, move),
    )
    return f"### {title}\n{detail}"


def last_round(table: Table) -> Sequence[Turn]:
    """Return the latest turns, as many as there are seats."""
    return table.history.recent[-len(table.seats) :]


def _latest_highlight(_: Language, table: Table, turns: Sequence[tuple[int, Turn]]) -> str | None:
    """Describe the newest highlight. Unless the game is slow, it is dropped once a person has played since."""
    for number, turn in reversed(turns):
        if highlight := moment(_, table, number, turn):
            return highlight
        if turn.by in (By.PLAYER, By.FORCED) and table.options.pace is not Pace.SLOW:
            break
    return None


def unseen_turns(table: Table) -> Sequence[Turn]:
    """Return the turns since the player to move last chose, as far back as the table keeps them."""
    unseen = table.history.turns - table.mover.seen
    return table.history.recent[-unseen:] if unseen > 0 else ()


def _needs_telling(turn: Turn) -> bool:
    """Return whether a turn was more than its trail shows: it hit a pawn, or a person lost it or had help."""
    move = turn.move
    lost_by_a_person = not move.steps and turn.by is not By.COMPUTER
    return bool(move.bumped) or move.target is not None or lost_by_a_person or turn.hinted or turn.by is By.CLOCK


def _is_the_movers_lost_turn(table: Table, turn: Turn) -> bool:
    return not turn.move.steps and turn.move.colour is table.started.turn


def spoken(_: Language, table: Table) -> str:
    """Tell all that the picture's trails show, in plain text."""
    turns = last_round(table)
    told = (turn_line(_, table.rules, turn, names.colour(_, turn.move.colour), why=False) for turn in turns)
    return names.sentences(*told).replace("**", "")


def story(_: Language, table: Table, *, catch_up: bool = True, in_full: bool = False) -> str:
    """Describe the newest turn, under those of the last few that the picture does not tell, or `in_full` all of them.

    With `catch_up`, a slow game goes back to when the player to move last chose.
    """
    turns = last_round(table)
    heading = []
    unseen = table.history.turns - table.mover.seen if table.open else 0
    if catch_up and table.options.pace is Pace.SLOW and unseen > 0 and table.mover.present:
        turns = unseen_turns(table)
        earlier = unseen - len(turns)
        if in_full:
            heading.append(_("Since your last turn:"))
        if earlier > 0:
            heading.append(_.plural("{n} earlier card is in the Log.", "{n} earlier cards are in the Log.", earlier))
    numbered = list(enumerate(turns, table.history.turns - len(turns)))
    older = [(number, turn) for number, turn in numbered[:-1] if in_full or _needs_telling(turn)]
    told = [
        recent_line(_, table, number, turn, why=in_full or _is_the_movers_lost_turn(table, turn))
        for number, turn in older
    ]
    told += [recent_line(_, table, number, turn) for number, turn in numbered[-1:]]
    return names.lines(_latest_highlight(_, table, numbered), *names.small([*heading, *told[:-1]]), *told[-1:])


def log_page(_: Language, table: Table, first: int, turns: Sequence[Turn], losses: Mapping[int, float]) -> str:
    """List turns numbered from index `first`, marking each whose loss amounts to a fault."""
    if not turns:
        return _("No card has been played yet.")
    title = _(
        "### Cards {first} to {last} of {total}", first=first + 1, last=first + len(turns), total=table.history.turns
    )
    rows = (
        f"`{n + 1}` {turn_line(_, table.rules, turn)} {grades.fault(_, losses.get(n, 0)) or ''}".rstrip()
        for n, turn in enumerate(turns, first)
    )
    return names.lines(title, *rows)
