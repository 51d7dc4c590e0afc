"""Draw the dotted trails that show how the last few moves went."""

from collections.abc import Sequence
from functools import lru_cache
from math import atan2, dist, tau
from typing import NamedTuple

from engine.board import COLOUR_OF, Colour
from engine.moves import Kind, Move
from render import sprites
from render.canvas import Canvas, Offsets, offsets
from render.geometry import CELL, Point, arc, between, pawn_centre

DOT_SIZES = (9, 6, 5, 4)  # for the newest move, then each older one


class _Arc(NamedTuple):
    """A dotted arc: its dots, and the position and direction of its arrowhead."""

    dots: Offsets
    tip: Point
    heading: int


@lru_cache(maxsize=4096)  # laying out an arc costs more than drawing it
def _dotted_arc(origin: Point, destination: Point, dot_size: int) -> _Arc:
    dots = list[Point]()
    last = origin
    gap = 2 * dot_size + 8
    for point in arc(origin, destination, 6 + int(dist(origin, destination) / 9)):
        if dist(point, destination) < 0.55 * CELL + dot_size and dots:
            break
        if dist(point, last) >= gap:
            dots.append(last := point)
    heading = (
        round(atan2(destination[1] - last[1], destination[0] - last[0]) / tau * sprites.HEADINGS) % sprites.HEADINGS
    )
    return _Arc(offsets(dots[:-1]), last, heading)


def _draw_hop(canvas: Canvas, colour: Colour, origin: Point, destination: Point, dot_size: int) -> None:
    """Draw a dotted arc with an arrowhead, from where a pawn stood to where it landed."""
    if origin != destination:
        dots, tip, heading = _dotted_arc(origin, destination, dot_size)
        canvas.stamp(sprites.footprint(colour, dot_size + 4), origin)
        canvas.stamp_all(sprites.footprint(colour, dot_size), dots)
        canvas.stamp(sprites.arrowhead(colour, heading, dot_size + 8), tip)


def draw_trails(canvas: Canvas, moves: Sequence[Move]) -> None:
    moves = moves[-len(DOT_SIZES) :]
    for move, dot_size in zip(moves, DOT_SIZES[: len(moves)][::-1], strict=True):
        for step in move.steps:
            colour = COLOUR_OF[step.pawn]
            source, landing, end = (
                pawn_centre(move.after, step.pawn, place) for place in (step.source, step.landing, step.end)
            )
            _draw_hop(canvas, colour, source, landing, dot_size)
            if slide_dots := 2 * (step.end - step.landing):
                along = offsets(between(landing, end, n / slide_dots) for n in range(slide_dots))
                canvas.stamp_all(sprites.footprint(colour, dot_size), along)
            if move.kind is Kind.SWAP and move.target is not None:
                _draw_hop(canvas, COLOUR_OF[move.target], landing, source, DOT_SIZES[-1])
