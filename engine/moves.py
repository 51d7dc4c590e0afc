"""Legal moves, each carrying its consequences.

Plays are twins if the boards that they lead to differ at most in which pawn of a colour stands where.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import NamedTuple, TypeAlias

from engine.board import (
    COLOUR_OF,
    HOME,
    PAWNS_OF,
    PLACES,
    SLIDE_END,
    START,
    TRACK,
    Board,
    Colour,
    Pawn,
    Place,
    path,
)
from engine.cards import CARDS, Card
from engine.rules import Rules
from engine.values import make


class Kind(StrEnum):
    MOVE = "move"  # one pawn, forward or backward
    SPLIT = "split"
    SWAP = "swap"
    SORRY = "sorry"
    PASS = "pass"  # a swap declined
    LOST = "lost"  # a drawn card with no play
    DISCARD = "discard"  # a card given up from a hand with no play


class Step(NamedTuple):
    """One pawn's part in a move."""

    pawn: Pawn
    squares: int  # negative is backward; 0 for a swap or a Sorry!
    source: Place
    landing: Place
    end: Place  # past the landing after a slide
    bumped: tuple[tuple[Pawn, Place], ...]  # who went back to Start, and from where


class Move(NamedTuple):
    """What a colour does with a card."""

    colour: Colour
    card: Card
    kind: Kind
    steps: tuple[Step, ...]
    target: Pawn | None  # the other pawn of a swap or a Sorry!
    before: Board
    after: Board

    @property
    def bumped(self) -> tuple[tuple[Pawn, Place], ...]:
        return tuple(victim for step in self.steps for victim in step.bumped)


Landed: TypeAlias = tuple[Step, Board]
Routes: TypeAlias = tuple[tuple[Step | None, ...], ...]

# Looking up an enum's member is slow on Python 3.11, and these are needed for every card.
_MOVE, _SPLIT, _SWAP, _ONTO, _LOST = Kind.MOVE, Kind.SPLIT, Kind.SWAP, Kind.SORRY, Kind.LOST
_SEVEN, _ELEVEN, _SORRY = Card.SEVEN, Card.ELEVEN, Card.SORRY
_by_place = bytes.maketrans  # from a board and a letter for each pawn, the letter at each place
_BYTE = [bytes([place]) for place in range(PLACES)]
_COUNTS = {card: (card.value,) for card in CARDS} | {Card.FOUR: (-4,), Card.TEN: (10, -1), Card.SORRY: (4,)}


def counts(rules: Rules, card: Card) -> tuple[int, ...]:
    """How far a card moves one pawn. Negative is backward."""
    return _COUNTS[card] if rules.sorry_goes_forward or card is not _SORRY else ()


def land(board: Board, pawn: Pawn, squares: int, landing: Place, swap: bool = False) -> Landed:
    """Put a pawn down. It bumps (or swaps with) whoever is there, then slides if the slide is its own."""
    places, source = bytearray(board), board[pawn]
    bumped: tuple[tuple[Pawn, Place], ...] = ()
    end = SLIDE_END[COLOUR_OF[pawn]].get(landing, landing)
    if swap:
        places[board.index(landing)] = source
    places[pawn] = START  # lifted, so that it cannot bump itself
    for square in (landing,) if landing == end else range(landing, end + 1):
        if square in places and square != HOME:
            victim = places.index(square)
            places[victim] = START
            bumped += ((victim, square),)
    places[pawn] = end
    return make(Step, (pawn, squares, source, landing, end, bumped)), bytes(places)


def _unopposed(pawn: Pawn, source: Place, squares: int) -> Step | None:
    """The step that counting makes on an empty board. None if it overshoots Home, or backs out of Start."""
    if not (steps := path(COLOUR_OF[pawn], source, squares)):
        return None
    return Step(pawn, squares, source, steps[-1], SLIDE_END[COLOUR_OF[pawn]].get(steps[-1], steps[-1]), ())


@cache
def _table(squares: int, from_start: int) -> Routes:
    return tuple(
        tuple(_unopposed(pawn, source, from_start if source == START else squares) for source in range(PLACES))
        for pawn in range(len(COLOUR_OF))
    )


def routes(rules: Rules, card: Card, squares: int) -> Routes:
    """That step for every pawn and place. Where only some cards leave Start, they take one step out of it."""
    return _table(squares, (1 if card in rules.start_cards else 0) if rules.start_cards else squares)


def advance(board: Board, step: Step) -> Landed | None:
    """Take such a step, unless the pawn would land on its own colour outside Home."""
    pawn, squares, source, landing, end, _ = step
    if landing == HOME or (landing == end and landing not in board):  # most steps meet nobody
        if source == START:
            return step, board[:pawn] + _BYTE[landing] + board[pawn + 1 :]
        return step, board.replace(_BYTE[source], _BYTE[landing])
    if landing in board and COLOUR_OF[board.index(landing)] is COLOUR_OF[pawn]:
        return None
    return land(board, pawn, squares, landing)


def _splits(rules: Rules, board: Board, colour: Colour, pawns: Sequence[Pawn], twins: bool) -> list[Move]:
    """A 7 over two pawns. The second part is played on the board as the first left it."""
    one_step = routes(rules, _SEVEN, 1)
    pawns = [pawn for pawn in pawns if one_step[pawn][board[pawn]]]  # those that can move at all
    if len(pawns) < 2:
        return []
    parts, plays, reached = [routes(rules, _SEVEN, part) for part in range(1, 7)], [], set()
    for first in pawns:
        others = [pawn for pawn in pawns if pawn != first]
        for part, rest in zip(parts, reversed(parts), strict=True):
            if (step := part[first][board[first]]) and (one := advance(board, step)):
                made, between = one
                for second in others:
                    two = (step := rest[second][between[second]]) and advance(between, step)
                    if two and (twins or two[1] not in reached):
                        reached.add(two[1])
                        plays.append(make(Move, (colour, _SEVEN, _SPLIT, (made, two[0]), None, board, two[1])))
    return plays


def _swaps(rules: Rules, board: Board, colour: Colour, pawns: Sequence[Pawn]) -> list[Move]:
    """An 11 trades places with an opponent, both on the track."""
    side, plays = rules.side(colour), []
    targets = [target for target, square in enumerate(board) if square < TRACK and COLOUR_OF[target] not in side]
    for pawn in pawns:
        for target in targets if board[pawn] < TRACK else ():
            step, after = land(board, pawn, 0, board[target], swap=True)
            plays.append(make(Move, (colour, _ELEVEN, _SWAP, (step,), target, board, after)))
    return plays


def _sorries(board: Board, colour: Colour, pawns: Sequence[Pawn], twins: bool) -> list[Move]:
    """Sorry! takes a pawn from Start onto any other colour's pawn on the track, a partner's too."""
    plays = []
    for pawn in pawns:
        if board[pawn] == START and (twins or pawn == board.index(START, 4 * COLOUR_OF[pawn])):
            for target, square in enumerate(board):
                if square < TRACK and COLOUR_OF[target] is not COLOUR_OF[pawn]:
                    step, after = land(board, pawn, 0, square)
                    plays.append(make(Move, (colour, _SORRY, _ONTO, (step,), target, board, after)))
    return plays


def stand(board: Board, colour: Colour, card: Card, kind: Kind) -> Move:
    """A card spent with no pawn moved."""
    return make(Move, (colour, card, kind, (), None, board, board))


def card_plays(rules: Rules, board: Board, colour: Colour, card: Card, twins: bool = True) -> list[Move]:
    """Every legal way to play a card. Without `twins`, only the first play that leads to each outcome."""
    pawns = PAWNS_OF[colour] + PAWNS_OF[colour - 2] if rules.teams else PAWNS_OF[colour]
    plays = []
    for squares in counts(rules, card):
        route = routes(rules, card, squares)
        for pawn in pawns:
            if (step := route[pawn][board[pawn]]) and (landed := advance(board, step)):
                plays.append(make(Move, (colour, card, _MOVE, (landed[0],), None, board, landed[1])))
    if card is _SEVEN:
        plays += _splits(rules, board, colour, pawns, twins)
    elif card is _ELEVEN:
        swaps = _swaps(rules, board, colour, pawns)
        may_pass = swaps and not plays
        plays += [*swaps, stand(board, colour, card, Kind.PASS)] if may_pass else swaps
    elif card is _SORRY:
        plays += _sorries(board, colour, pawns, twins)
    return plays if twins or len(plays) < 2 else distinct(plays)


def hand_plays(rules: Rules, board: Board, colour: Colour, hand: Sequence[Card], twins: bool = True) -> list[Move]:
    """Everything a player may do with the cards they hold. Never empty if they hold any."""
    if hand and not rules.points:
        return card_plays(rules, board, colour, hand[0], twins) or [stand(board, colour, hand[0], _LOST)]
    cards = sorted(set(hand))
    options = [card_plays(rules, board, colour, card, twins) for card in cards]
    plays = [play for option in options for play in option if play.kind is not Kind.PASS]
    # An 11 that may be passed counts as unplayable, so it does not stand in the way of a discard.
    if all(not option or option[-1].kind is Kind.PASS for option in options):
        plays += [stand(board, colour, card, Kind.DISCARD) for card in cards]
    return plays


def distinct(plays: list[Move]) -> list[Move]:
    """The first play for each card and outcome: the colour on each square, and how many pawns are Home.

    The pawns that are neither on a square nor Home are in Start, so those need no counting.
    """
    outcomes: dict[tuple[Card, bytes, int], Move] = {}
    for play in plays:
        outcomes.setdefault((play.card, _by_place(play.after, b"rrrrbbbbyyyygggg"), play.after.count(HOME)), play)
    return list(outcomes.values())
