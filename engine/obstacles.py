"""Work out why a play is not legal, as a value that the caller can put into words."""

from enum import Enum, auto
from typing import NamedTuple

from engine.board import ABSENT, COLOUR_OF, DISTANCE, HOME, START, TRACK, Board, Pawn, pawns_in_play
from engine.cards import Card
from engine.move_matcher import default_colour
from engine.move_parser import ParsedMove, Part
from engine.moves import Kind, Move, advance, count_out, counts
from engine.rules import Rules


class Cause(Enum):
    NO_SUCH_PAWN = auto()
    NOT_YOURS = auto()
    IS_HOME = auto()
    NEEDS_START_CARD = auto()
    BACKWARD_FROM_START = auto()
    NEEDS_EXACT = auto()  # detail: the steps to Home
    BLOCKED = auto()  # detail: the pawn in the way
    WRONG_COUNT = auto()
    NOT_SEVEN = auto()
    SAME_PAWN = auto()
    OFF_TRACK = auto()
    NOT_IN_START = auto()
    OWN_SIDE = auto()
    ALREADY_OUT = auto()
    NONE_IN_START = auto()
    NONE_ON_TRACK = auto()
    NO_TARGET = auto()
    SHORT_OF_HOME = auto()  # detail: the steps to Home


class Obstacle(NamedTuple):
    """A reason that a play is illegal, and the pawn that it concerns. `Cause` says what `detail` holds."""

    cause: Cause
    pawn: Pawn
    detail: int = 0


def _count_obstacle(rules: Rules, card: Card, board: Board, pawn: Pawn, squares: int) -> Obstacle | None:
    """What stops a pawn from moving this many squares, if anything."""
    colour = COLOUR_OF[pawn]
    place = board[pawn]
    if place == HOME:
        return Obstacle(Cause.IS_HOME, pawn)
    step = count_out(rules, card, pawn, place, squares)
    if step is None and place == START:
        return Obstacle(Cause.NEEDS_START_CARD if squares > 0 else Cause.BACKWARD_FROM_START, pawn)
    if step is None:
        return Obstacle(Cause.NEEDS_EXACT, pawn, DISTANCE[colour][place])
    if advance(rules, card, board, pawn, squares) is None:
        return Obstacle(Cause.BLOCKED, pawn, board.index(step.landing))
    return None


def stuck_pawns(rules: Rules, move: Move) -> list[Obstacle]:
    """What kept each of the mover's other pawns from counting out this card."""
    moved = [step.pawn for step in move.steps]
    found = (
        _count_obstacle(rules, move.card, move.before, pawn, squares)
        for squares in counts(rules, move.card)[:1]
        for pawn in pawns_in_play(move.before, rules.side(move.colour))
        if pawn not in moved
    )
    return [obstacle for obstacle in found if obstacle and obstacle.cause is not Cause.IS_HOME]


def _move_obstacle(rules: Rules, card: Card, board: Board, pawn: Pawn, part: Part) -> Obstacle | None:
    """What stops one pawn from moving as it was typed, if anything."""
    ways = [n for n in counts(rules, card) if part.squares in (None, abs(n)) and (part.direction or n) * n > 0]
    if not ways:
        return Obstacle(Cause.WRONG_COUNT, pawn)
    found = _count_obstacle(rules, card, board, pawn, ways[0])
    return found or (Obstacle(Cause.SHORT_OF_HOME, pawn, DISTANCE[COLOUR_OF[pawn]][board[pawn]]) if part.home else None)


def _split_obstacle(rules: Rules, board: Board, pawns: list[Pawn], parts: tuple[Part, ...]) -> Obstacle | None:
    """What stops a 7 from being split as it was typed, if anything."""
    if len(set(pawns)) < len(pawns):
        return Obstacle(Cause.SAME_PAWN, pawns[0])
    first_count = parts[0].squares if parts[0].squares is not None else 7 - (parts[-1].squares or 6)
    backward = any(part.direction == -1 for part in parts)
    if backward or not 0 < first_count < 7 or (len(parts) == 2 and parts[1].squares not in (None, 7 - first_count)):
        return Obstacle(Cause.NOT_SEVEN, pawns[0])
    landed = advance(rules, Card.SEVEN, board, pawns[0], first_count)
    if landed is None:
        return _count_obstacle(rules, Card.SEVEN, board, pawns[0], first_count)
    return _count_obstacle(rules, Card.SEVEN, landed[1], pawns[1], 7 - first_count) if len(pawns) == 2 else None


def _target_obstacle(rules: Rules, card: Card, board: Board, pawns: list[Pawn]) -> Obstacle | None:
    """What stops the first pawn from swapping with the second, or taking its place with a Sorry!, if anything."""
    mover = pawns[0]
    if card is Card.SORRY and board[mover] != START:
        return Obstacle(Cause.NOT_IN_START, mover)
    if card is Card.ELEVEN and board[mover] >= TRACK:
        return Obstacle(Cause.OFF_TRACK, mover)
    spared = rules.side(COLOUR_OF[mover]) if card is Card.ELEVEN else (COLOUR_OF[mover],)
    for target in pawns[1:]:
        if COLOUR_OF[target] in spared:
            return Obstacle(Cause.OWN_SIDE, target)
        if board[target] >= TRACK:
            return Obstacle(Cause.OFF_TRACK, target)
    return None


def _side_obstacle(rules: Rules, legal: Move, card: Card, kind: Kind, parsed: ParsedMove) -> Cause | None:
    """What stands in the way whichever pawns were meant."""
    board = legal.before
    side = rules.side(legal.colour)
    has_target = kind in (Kind.SWAP, Kind.SORRY)
    own = [board[pawn] for pawn in pawns_in_play(board, side)]
    if START not in own and ((has_target and card is Card.SORRY) or any(part.out for part in parsed.parts)):
        return Cause.NONE_IN_START
    if has_target and card is Card.ELEVEN and min(own) >= TRACK:
        return Cause.NONE_ON_TRACK
    if has_target and all(place >= TRACK for pawn, place in enumerate(board) if COLOUR_OF[pawn] not in side):
        return Cause.NO_TARGET
    return None


def why_not(rules: Rules, legal: Move, card: Card, kind: Kind, parsed: ParsedMove) -> Obstacle | None:
    """What stands in the way of a typed play. `legal` is any legal play, and gives the board and the mover."""
    board = legal.before
    side = rules.side(legal.colour)
    has_target = kind in (Kind.SWAP, Kind.SORRY)
    if cause := _side_obstacle(rules, legal, card, kind, parsed):
        return Obstacle(cause, 0)
    parts = sorted(parsed.parts, key=lambda part: has_target and part.colour not in (None, *side))  # the mover first
    pawns = []
    for index, part in enumerate(parts):
        if part.letter is None or (has_target and index and part.colour is None):
            break
        pawn = 4 * (default_colour(rules, legal) if part.colour is None else part.colour) + part.letter
        if board[pawn] == ABSENT:
            return Obstacle(Cause.NO_SUCH_PAWN, pawn)
        if COLOUR_OF[pawn] not in side and not (has_target and index):
            return Obstacle(Cause.OFF_TRACK if has_target and board[pawn] >= TRACK else Cause.NOT_YOURS, pawn)
        if part.out and board[pawn] != START:
            return Obstacle(Cause.ALREADY_OUT, pawn)
        pawns.append(pawn)
    if not pawns and kind is Kind.MOVE and len(parts) == 1:  # no pawn was named, so take the first that fits
        pawns = [p for p in pawns_in_play(board, side) if board[p] == START or not (parts[0].out or board[p] == HOME)]
    if not pawns:
        return None
    if has_target:
        return _target_obstacle(rules, card, board, pawns)
    if kind is Kind.SPLIT:
        return _split_obstacle(rules, board, pawns, parsed.parts)
    return _move_obstacle(rules, card, board, pawns[0], parsed.parts[0])
