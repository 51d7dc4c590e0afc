"""Where things are on the image, in pixels. Red's side is laid out once, and turned for the others."""

from math import dist
from typing import TypeAlias

from engine.board import ABSENT, COLOUR_OF, HOME, SAFETY, SIDE, START, TRACK, Board, Location, Pawn, count_at

Point: TypeAlias = tuple[float, float]

CELL = 58  # the width of one square
MARGIN = 16
SIZE = 16 * CELL + 2 * MARGIN
CENTRE: Point = (SIZE / 2, SIZE / 2)
START_AT: Point = (4.2, 2.3)  # the centre of red's Start, in cells
HOME_AT: Point = (2.3, 7.0)  # the centre of red's Home, in cells
YARD = 1.45  # the radius of Start and of Home, in cells

# Where each pawn stands in Start or Home, in cells from its centre, by the number of pawns a colour has.
_PAWN_OFFSETS = {
    2: ((-0.58, 0.0), (0.58, 0.0)),
    3: ((0.0, -0.62), (-0.58, 0.4), (0.58, 0.4)),
    4: ((-0.53, -0.53), (0.53, -0.53), (-0.53, 0.53), (0.53, 0.53)),
}


def at(side: int, x: float, y: float) -> Point:
    """The pixel at cell (x, y) of red's side, turned to another side."""
    for _ in range(side):
        x, y = SIDE - y, x
    return MARGIN + CELL * (x + 0.5), MARGIN + CELL * (y + 0.5)


_SQUARES = [at(square // SIDE, square % SIDE, 0) for square in range(TRACK)]
_SQUARES += [at(side, 2, n + 1) for side in range(4) for n in range(SAFETY)]


def square_centre(place: Location) -> Point:
    return _SQUARES[place]


def pawn_centre(board: Board, pawn: Pawn, place: Location) -> Point:
    """The pixel where a pawn stands at a place. In Start and Home each letter has a position of its own."""
    if place not in (START, HOME):
        return _SQUARES[place]
    colour = COLOUR_OF[pawn]
    x, y = at(colour, *(START_AT if place == START else HOME_AT))
    dx, dy = _PAWN_OFFSETS[4 - count_at(board, colour, ABSENT)][pawn % 4]
    return x + CELL * dx, y + CELL * dy


def between(a: Point, b: Point, share: float) -> Point:
    """The point a `share` of the way from a to b."""
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def inward(point: Point, pixels: float) -> Point:
    """The point moved some pixels toward the centre of the board."""
    return between(point, CENTRE, pixels / (dist(point, CENTRE) or 1))


def beside(point: Point, place: Location, pixels: float) -> Point:
    """The point moved some pixels away from its square, for a label.

    It goes straight in from the track, or across from a safety zone, so that a row of labels stays a row.
    """
    if place >= HOME or (place < TRACK and place % SIDE == 0):
        return inward(point, pixels)
    side, across = (place // SIDE, (0, 1)) if place < TRACK else ((place - TRACK) // SAFETY, (1, 0))
    x, y = at(side, *across)
    x0, y0 = at(side, 0, 0)
    return point[0] + (x - x0) / CELL * pixels, point[1] + (y - y0) / CELL * pixels


def arc(a: Point, b: Point, count: int) -> list[Point]:
    """Points along a hop from a to b, bowed to the side that has more room."""
    length = dist(a, b) or 1
    x, y = between(a, b, 0.5)
    bow = min(0.75 * CELL + 0.22 * length, 2.6 * CELL) / length
    dx = (b[1] - a[1]) * bow
    dy = (a[0] - b[0]) * bow
    peak = min((x + dx, y + dy), (x - dx, y - dy), key=lambda point: dist(point, CENTRE))
    # A quadratic Bézier curve.
    weights = (((1 - n / count) ** 2, 2 * (1 - n / count) * n / count, (n / count) ** 2) for n in range(count + 1))
    return [(u * a[0] + v * peak[0] + w * b[0], u * a[1] + v * peak[1] + w * b[1]) for u, v, w in weights]
