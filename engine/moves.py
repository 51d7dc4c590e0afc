"""Legal moves, each carrying its consequences."""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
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
    Pawn,
    Place,
    count_at,
    path,
    unlettered,
)
from engine.cards import CARDS, Card
from engine.rules import Rules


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

_COUNTS = {card: (card.value,) for card in CARDS} | {Card.FOUR: (-4,), Card.TEN: (10, -1), Card.SORRY: (4,)}


def counts(rules: Rules, card: Card) -> tuple[int, ...]:
    """How far a card moves one pawn. Negative is backward."""
    return _COUNTS[card] if rules.sorry_goes_forward or card != Card.SORRY else ()


def land(board: Board, pawn: Pawn, squares: int, landing: Place, swap: bool = False) -> Landed:
    """Put a pawn down. It bumps (or swaps with) whoever is there, then slides if the slide is its own."""
    places, source = bytearray(board), board[pawn]
    bumped: tuple[tuple[Pawn, Place], ...] = ()
    end = SLIDE_END[COLOUR_OF[pawn]].get(landing, landing)
    if end != landing or (landing in board and landing < TRACK):
        if swap:
            places[board.index(landing)] = source
        places[pawn] = START  # lifted, so that it cannot bump itself
        for square in range(landing, end + 1):
            if (victim := places.find(square)) >= 0:
                places[victim] = START
                bumped += ((victim, square),)
    places[pawn] = end
    return Step(pawn, squares, source, landing, end, bumped), bytes(places)


def destination(rules: Rules, card: Card, colour: Colour, source: Place, squares: int) -> Place | None:
    """Where counting leads on an empty board. None if it overshoots Home or may not leave Start."""
    if source == START and rules.start_cards:
        if card not in rules.start_cards:
            return None
        squares = 1
    steps = path(colour, source, squares)
    return steps[-1] if steps else None


def advance(rules: Rules, card: Card, board: Board, pawn: Pawn, squares: int) -> Landed | None:
    """Move one pawn by counting, unless it would land on its own colour outside Home."""
    colour = COLOUR_OF[pawn]
    landing = destination(rules, card, colour, board[pawn], squares)
    if landing is None or (landing in board and landing != HOME and count_at(board, colour, landing)):
        return None
    return land(board, pawn, squares, landing)


def _splits(rules: Rules, board: Board, colour: Colour, pawns: Sequence[Pawn]) -> Iterator[Move]:
    """A 7 over two pawns. The second part is played on the board as the first left it."""
    card, kind = Card.SEVEN, Kind.SPLIT
    for first in pawns:
        for part in range(1, 7):
            if one := advance(rules, card, board, first, part):
                for second in pawns:
                    if second != first and (two := advance(rules, card, one[1], second, 7 - part)):
                        yield Move(colour, card, kind, (one[0], two[0]), None, board, two[1])


def _swaps(rules: Rules, board: Board, colour: Colour, pawns: Sequence[Pawn]) -> Iterator[Move]:
    """An 11 trades places with an opponent, both on the track."""
    side = rules.side(colour)
    for pawn in pawns:
        if board[pawn] < TRACK:
            for target, square in enumerate(board):
                if square < TRACK and COLOUR_OF[target] not in side:
                    step, after = land(board, pawn, 0, square, swap=True)
                    yield Move(colour, Card.ELEVEN, Kind.SWAP, (step,), target, board, after)


def _sorries(board: Board, colour: Colour, pawns: Sequence[Pawn]) -> Iterator[Move]:
    """Sorry! takes a pawn from Start onto any other colour's pawn on the track, a partner's too."""
    for pawn in pawns:
        if board[pawn] == START:
            for target, square in enumerate(board):
                if square < TRACK and COLOUR_OF[target] != COLOUR_OF[pawn]:
                    step, after = land(board, pawn, 0, square)
                    yield Move(colour, Card.SORRY, Kind.SORRY, (step,), target, board, after)


def stand(board: Board, colour: Colour, card: Card, kind: Kind) -> Move:
    """A card spent with no pawn moved."""
    return Move(colour, card, kind, (), None, board, board)


def card_plays(rules: Rules, board: Board, colour: Colour, card: Card) -> list[Move]:
    """Every legal way to play a card, with twins: plays that differ only in the pawns' letters."""
    pawns = [p for own in rules.side(colour) for p in PAWNS_OF[own] if board[p] < HOME or board[p] == START]
    plays = [
        Move(colour, card, Kind.MOVE, (landed[0],), None, board, landed[1])
        for squares in counts(rules, card)
        for pawn in pawns
        if (landed := advance(rules, card, board, pawn, squares))
    ]
    match card:
        case Card.SEVEN:
            plays += _splits(rules, board, colour, pawns)
        case Card.ELEVEN:
            swaps = list(_swaps(rules, board, colour, pawns))
            may_pass = swaps and not plays
            plays += [*swaps, stand(board, colour, card, Kind.PASS)] if may_pass else swaps
        case Card.SORRY:
            plays += _sorries(board, colour, pawns)
    return plays


def hand_plays(rules: Rules, board: Board, colour: Colour, hand: Sequence[Card]) -> list[Move]:
    """Everything a player may do with the cards they hold, with twins. Never empty if they hold any."""
    if not rules.points:
        return [
            play
            for card in hand
            for play in card_plays(rules, board, colour, card) or [stand(board, colour, card, Kind.LOST)]
        ]
    cards = sorted(set(hand))
    options = [card_plays(rules, board, colour, card) for card in cards]
    plays = [play for option in options for play in option if play.kind is not Kind.PASS]
    # An 11 that may be passed counts as unplayable, so it does not stand in the way of a discard.
    if all(not option or option[-1].kind is Kind.PASS for option in options):
        plays += [stand(board, colour, card, Kind.DISCARD) for card in cards]
    return plays


def distinct(plays: Iterable[Move]) -> list[Move]:
    """The first play for each card and outcome."""
    plays = list(plays)
    if len(plays) < 2:
        return plays
    outcomes: dict[tuple[Card, Board], Move] = {}
    for play in plays:
        outcomes.setdefault((play.card, unlettered(play.after)), play)
    return list(outcomes.values())
