"""Generate the legal moves, each with the board that it leads to.

Plays are twins if the boards that they lead to differ at most in which pawn of a colour stands where.
"""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple, TypeAlias

from engine.board import (
    COLOUR_OF,
    HOME,
    PAWNS_OF,
    SLIDE_END,
    START,
    TRACK,
    Board,
    Colour,
    Location,
    Pawn,
    path,
    unlettered,
)
from engine.cards import Card
from engine.rules import Rules


class Kind(StrEnum):
    """The ways in which a card can be used."""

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
    source: Location
    landing: Location
    end: Location  # past the landing after a slide
    bumped: tuple[tuple[Pawn, Location], ...]  # who went back to Start, and from where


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
    def bumped(self) -> tuple[tuple[Pawn, Location], ...]:
        return tuple(victim for step in self.steps for victim in step.bumped)


Landed: TypeAlias = tuple[Step, Board]  # a pawn's step, and the board after it

_COUNTS = {card: (card.value,) for card in Card} | {Card.FOUR: (-4,), Card.TEN: (10, -1), Card.SORRY: (4,)}


def counts(rules: Rules, card: Card) -> tuple[int, ...]:
    """The numbers of squares that a card may move one pawn. Negative is backward."""
    return _COUNTS[card] if rules.sorry_goes_forward or card is not Card.SORRY else ()


@cache
def _route(pawn: Pawn, source: Location, squares: int) -> Step | None:
    """A pawn's step on an empty board, slide included. None if it cannot go that far."""
    if not (places := path(COLOUR_OF[pawn], source, squares)):
        return None
    return Step(pawn, squares, source, places[-1], SLIDE_END[COLOUR_OF[pawn]].get(places[-1], places[-1]), ())


def count_out(rules: Rules, card: Card, pawn: Pawn, source: Location, squares: int) -> Step | None:
    """The step that counting makes on an empty board. None if it overshoots Home, or cannot leave Start."""
    if source == START and rules.start_cards:  # a start card moves the pawn only as far as its exit
        return _route(pawn, source, 1) if card in rules.start_cards else None
    return _route(pawn, source, squares)


def land(board: Board, pawn: Pawn, squares: int, landing: Location, swap: bool = False) -> Landed:
    """Put a pawn down. It bumps (or swaps with) whoever is there, then slides if the slide shows its colour."""
    places = bytearray(board)
    source = board[pawn]
    bumped = []
    end = SLIDE_END[COLOUR_OF[pawn]].get(landing, landing)
    if swap:
        places[board.index(landing)] = source
    places[pawn] = START  # lifted, so that it cannot bump itself
    for square in range(landing, end + 1):
        if square in places and square != HOME:
            victim = places.index(square)
            places[victim] = START
            bumped.append((victim, square))
    places[pawn] = end
    return Step(pawn, squares, source, landing, end, tuple(bumped)), bytes(places)


def advance(rules: Rules, card: Card, board: Board, pawn: Pawn, squares: int) -> Landed | None:
    """Count a pawn forward or backward. It may not land on its own colour, except in Home."""
    if not (step := count_out(rules, card, pawn, board[pawn], squares)):
        return None
    if step.landing == HOME or (step.landing == step.end and step.landing not in board):  # it meets nobody
        return step, board[:pawn] + step.end.to_bytes() + board[pawn + 1 :]
    if step.landing in board and COLOUR_OF[board.index(step.landing)] is COLOUR_OF[pawn]:
        return None
    return land(board, pawn, step.squares, step.landing)


def _splits(rules: Rules, board: Board, colour: Colour, pawns: Sequence[Pawn], twins: bool) -> list[Move]:
    """The plays that split a 7 between two pawns. The second part is played on the board as the first left it."""
    seven = Card.SEVEN
    plays = []
    reached = set()
    pawns = [pawn for pawn in pawns if count_out(rules, seven, pawn, board[pawn], 1)]  # those that can move at all
    for first, part in product(pawns, range(1, 7)) if len(pawns) > 1 else ():
        if first_landed := advance(rules, seven, board, first, part):
            for second in pawns:
                second_landed = second != first and advance(rules, seven, first_landed[1], second, 7 - part)
                if second_landed and (twins or second_landed[1] not in reached):
                    second_step, after = second_landed
                    reached.add(after)
                    plays.append(Move(colour, seven, Kind.SPLIT, (first_landed[0], second_step), None, board, after))
    return plays


def _on_track(board: Board, spared: Sequence[Colour]) -> list[Pawn]:
    """The pawns on the track, except those of the `spared` colours."""
    return [pawn for pawn, place in enumerate(board) if place < TRACK and COLOUR_OF[pawn] not in spared]


def _swaps(rules: Rules, board: Board, colour: Colour, pawns: Sequence[Pawn]) -> list[Move]:
    """The plays in which an 11 swaps a pawn with an opponent's. Both must be on the track."""
    plays = []
    for pawn in pawns:
        for target in _on_track(board, rules.side(colour)) if board[pawn] < TRACK else ():
            step, after = land(board, pawn, 0, board[target], swap=True)
            plays.append(Move(colour, Card.ELEVEN, Kind.SWAP, (step,), target, board, after))
    return plays


def _sorries(board: Board, colour: Colour, pawns: Sequence[Pawn]) -> list[Move]:
    """The plays in which Sorry! takes a pawn from Start onto another colour's on the track, even a partner's."""
    plays = []
    for pawn in pawns:
        for target in _on_track(board, [COLOUR_OF[pawn]]) if board[pawn] == START else ():
            step, after = land(board, pawn, 0, board[target])
            plays.append(Move(colour, Card.SORRY, Kind.SORRY, (step,), target, board, after))
    return plays


def stand(board: Board, colour: Colour, card: Card, kind: Kind) -> Move:
    """A move that spends a card and moves no pawn: a pass, a lost turn or a discard."""
    return Move(colour, card, kind, (), None, board, board)


def _movable_pawns(rules: Rules, board: Board, colour: Colour, twins: bool) -> list[Pawn]:
    """The pawns that a player moves. Without `twins`, a colour's first pawn in Start stands for the rest."""
    pawns = []
    for own in rules.side(colour):
        for pawn in PAWNS_OF[own]:
            if board[pawn] < HOME or (board[pawn] == START and (twins or pawn == board.index(START, 4 * own))):
                pawns.append(pawn)
    return pawns


def card_plays(rules: Rules, board: Board, colour: Colour, card: Card, twins: bool = True) -> list[Move]:
    """Every legal way to play a card. Without `twins`, only the first play that leads to each outcome."""
    pawns = _movable_pawns(rules, board, colour, twins or card is Card.SEVEN)
    plays = []
    for squares in counts(rules, card):
        for pawn in pawns:
            if landed := advance(rules, card, board, pawn, squares):
                plays.append(Move(colour, card, Kind.MOVE, (landed[0],), None, board, landed[1]))
    match card:
        case Card.SEVEN:
            plays += _splits(rules, board, colour, pawns, twins)
        case Card.ELEVEN:
            swaps = _swaps(rules, board, colour, pawns)
            may_pass = swaps and not plays
            plays += [*swaps, stand(board, colour, card, Kind.PASS)] if may_pass else swaps
        case Card.SORRY:
            plays += _sorries(board, colour, pawns)
    return plays if twins or len(plays) < 2 else distinct(plays)


def hand_plays(rules: Rules, board: Board, colour: Colour, hand: Sequence[Card], twins: bool = True) -> list[Move]:
    """Everything a player may do with the cards they hold. Never empty if they hold any."""
    if hand and not rules.points:
        return card_plays(rules, board, colour, hand[0], twins) or [stand(board, colour, hand[0], Kind.LOST)]
    cards = sorted(set(hand))
    options = [card_plays(rules, board, colour, card, twins) for card in cards]
    plays = [play for option in options for play in option if play.kind is not Kind.PASS]
    # An 11 that may be passed counts as unplayable, so it does not stand in the way of a discard.
    if all(not option or option[-1].kind is Kind.PASS for option in options):
        plays += [stand(board, colour, card, Kind.DISCARD) for card in cards]
    return plays


def distinct(plays: list[Move]) -> list[Move]:
    """The first play for each card and outcome."""
    if len({frozenset(play.after) for play in plays}) == len(plays):  # a quick test: twins fill the same squares
        return plays
    outcomes: dict[tuple[Card, Board], Move] = {}
    for play in plays:
        outcomes.setdefault((play.card, unlettered(play.after)), play)
    return list(outcomes.values())
