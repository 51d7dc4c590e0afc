"""Mark the plays that are on offer: a ring and a number wherever one ends, or a split's letters and counts."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from engine.board import ABSENT, COLOUR_OF, Board, Location, Pawn
from engine.moves import Kind, Move
from engine.offers import Offer
from render import sprites
from render.canvas import Canvas, Sprite
from render.geometry import MARGIN, SIZE, Point, beside, between, pawn_centre

SPACING = 56  # between the centres of two labels
ROOM = 44  # a label stays this far from the centre of a pawn, a ring or another label
EDGE = MARGIN + 20  # and this far from the picture's edge


class End(NamedTuple):
    """A place that a play marks, in the colour of the pawn that moves."""

    pawn: Pawn
    place: Location
    centre: Point


class Label(NamedTuple):
    """A number or a split's marker, and the place that it belongs to."""

    sprite: Sprite
    end: End


def _end(board: Board, pawn: Pawn, place: Location) -> End:
    return End(pawn, place, pawn_centre(board, pawn, place))


def _ends(play: Move) -> list[End]:
    """Return where a play's pawns end, or for a swap or a Sorry! the pawn that it goes to."""
    return [_end(play.after, step.pawn, step.end if play.target is None else step.landing) for step in play.steps]


def _swapping_pawns(board: Board, offer: Offer) -> dict[Pawn, End]:
    swapping = (play.steps[0].pawn for play in offer.plays if play.kind is Kind.SWAP)
    return {pawn: _end(board, pawn, board[pawn]) for pawn in swapping}


def _rings(board: Board, offer: Offer) -> list[End]:
    """Return the numbered plays' ends, the pawns that could swap, and the pawns that a first tap can choose."""
    ends = [end for play, number in zip(offer.plays, offer.numbers, strict=True) if number for end in _ends(play)]
    to_choose = {pawn for scope in offer.scopes for pawn in (scope.pawn, scope.other) if pawn is not None}
    return [*ends, *_swapping_pawns(board, offer).values(), *(_end(board, pawn, board[pawn]) for pawn in to_choose)]


def _labels(board: Board, offer: Offer) -> Iterator[Label]:
    """Yield each label, those at a play's far end first, since the first get the nearest room."""
    listed = list(zip(offer.plays, offer.numbers, strict=True))
    yield from (Label(sprites.badge(number), end) for play, number in listed if number for end in _ends(play))
    steps = (step for play, number in listed if not number for step in play.steps if step.source == board[step.pawn])
    for pawn, squares, landing in sorted({(step.pawn, step.squares, step.landing) for step in steps}):
        yield Label(sprites.marker(pawn, squares), _end(board, pawn, landing))
    swapping = _swapping_pawns(board, offer)
    if len(swapping) > 1:  # one alone is in every swap, so its ring says all
        swaps = ((play.steps[0].pawn, number) for play, number in listed if number and play.kind is Kind.SWAP)
        yield from (Label(sprites.badge(number), swapping[pawn]) for pawn, number in swaps)


def _spots_near(end: End) -> Iterator[Point]:
    """Yield the spots for a label, the best first: its own square, a row straight in from it, and beside that row."""
    x, y = end.centre
    inner = beside(end.centre, end.place, SPACING)
    dx, dy = inner[0] - x, inner[1] - y
    for depth, side in ((0, 0), (1, 0), (2, 0), (1, 1), (1, -1), (3, 0), (2, 1), (2, -1), (4, 0), (3, 1), (3, -1)):
        spot = x + depth * dx + side * dy, y + depth * dy - side * dx
        if all(EDGE <= coordinate <= SIZE - EDGE for coordinate in spot):
            yield spot


def label_spots(board: Board, offer: Offer) -> list[tuple[Label, Point]]:
    """Return each label with a spot where it hides no pawn and no other label, if there is one near its place."""
    taken = [pawn_centre(board, pawn, place) for pawn, place in enumerate(board) if place != ABSENT]
    labels = list(_labels(board, offer))
    squares = {label.end.centre for label in labels}
    placed = []
    for label in labels:
        avoided = [*taken, *(squares - {label.end.centre})]
        spots = list(_spots_near(label.end))
        spot = next((spot for spot in spots if all(dist(spot, other) >= ROOM for other in avoided)), spots[-1])
        taken.append(spot)
        placed.append((label, spot))
    return placed


def draw_rings(canvas: Canvas, board: Board, offer: Offer) -> None:
    """Draw the rings, which go under the pawns."""
    for end in _rings(board, offer):
        canvas.stamp(sprites.ring(COLOUR_OF[end.pawn]), end.centre)


def draw_labels(canvas: Canvas, board: Board, offer: Offer) -> None:
    """Draw the labels, which go over everything. One that had to stand off has a dotted line to its place."""
    placed = label_spots(board, offer)
    for label, spot in placed:
        gap = dist(spot, label.end.centre)
        for along in range(38, round(gap) - 24, 14) if gap > 1.2 * SPACING else ():
            canvas.stamp(sprites.footprint(COLOUR_OF[label.end.pawn], 4), between(label.end.centre, spot, along / gap))
    for label, spot in placed:
        canvas.stamp(label.sprite, spot)
