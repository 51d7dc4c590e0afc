"""Draw the dotted trails that show how the last few moves went, square by square along the track."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, sin, tau
from typing import NamedTuple

from engine.board import COLOUR_OF, Board, Colour, path
from engine.moves import Kind, Move, Step
from render import sprites
from render.canvas import Canvas, Offsets, offsets
from render.geometry import Point, between, pawn_centre

DOT_SIZES = (9, 6, 5, 4)  # for the newest move, then each older one
LANES = (0, 16, -16, 0)  # how far each is moved aside, across and down alike, so that no trail covers the one before it
ARROW_AT = 0.3  # how far along the last square's step the arrowhead is, which is just clear of the pawn
HALO = 36  # the radius of the dots round a place that a pawn jumped from
HALO_DOTS = 12


class _Trail(NamedTuple):
    """A dotted line: its dots, and the position and direction of its arrowhead."""

    dots: Offsets
    tip: Point
    heading: int


def _route(board: Board, step: Step) -> tuple[Point, ...]:
    """Return the points that a pawn passed: where it stood, each square that it counted, and then its slide.

    After a jump, as in a swap, there is only the slide.
    """
    counted = [step.source, *path(COLOUR_OF[step.pawn], step.source, step.squares)] if step.squares else [step.landing]
    slide = range(step.landing + 1, step.end + 1)
    return tuple(pawn_centre(board, step.pawn, place) for place in (*counted, *slide))


@lru_cache(maxsize=4096)  # laying out a trail costs more than drawing it
def _dotted(points: tuple[Point, ...], lane: int) -> _Trail:
    moved = [(x + lane, y + lane) for x, y in points]
    dots = [between(a, b, share) for a, b in pairwise(moved[:-1]) for share in (0, 0.5)]
    before, last = moved[-2:]
    heading = round(atan2(last[1] - before[1], last[0] - before[0]) / tau * sprites.HEADINGS) % sprites.HEADINGS
    return _Trail(offsets(dots), between(before, last, ARROW_AT), heading)


def _draw_route(canvas: Canvas, colour: Colour, points: tuple[Point, ...], age: int) -> None:
    size = DOT_SIZES[age]
    dots, tip, heading = _dotted(points, LANES[age])
    canvas.stamp_all(sprites.footprint(colour, size), dots)
    canvas.stamp(sprites.footprint(colour, size + 4), (points[0][0] + LANES[age], points[0][1] + LANES[age]))
    canvas.stamp(sprites.arrowhead(colour, heading, size + 6), tip)


def _draw_halo(canvas: Canvas, colour: Colour, centre: Point, age: int) -> None:
    """Ring a place that a pawn jumped from. A line from there would cross the middle of the board."""
    angles = (tau * n / HALO_DOTS for n in range(HALO_DOTS))
    dots = offsets((centre[0] + HALO * cos(angle), centre[1] + HALO * sin(angle)) for angle in angles)
    canvas.stamp_all(sprites.footprint(colour, DOT_SIZES[-1] if age else DOT_SIZES[0] - 1), dots)


def draw_trails(canvas: Canvas, moves: Sequence[Move]) -> None:
    """Draw the last few moves, each newer one over the older."""
    moves = moves[-len(DOT_SIZES) :]
    for age, move in zip(reversed(range(len(moves))), moves, strict=True):
        for step in move.steps:
            colour = COLOUR_OF[step.pawn]
            points = _route(move.after, step)
            if len(points) > 1:
                _draw_route(canvas, colour, points, age)
            if move.target is not None:
                _draw_halo(canvas, colour, pawn_centre(move.after, step.pawn, step.source), age)
            if move.target is not None and move.kind is Kind.SWAP:
                _draw_halo(canvas, COLOUR_OF[move.target], pawn_centre(move.after, step.pawn, step.landing), age)
