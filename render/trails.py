"""The dotted trails that show how the last few moves went."""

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
    dots: Offsets
    tip: Point
    heading: int


@lru_cache(maxsize=4096)  # laying out an arc costs more than drawing it
def _dotted_arc(a: Point, b: Point, dot: int) -> _Arc:
    dots, last, gap = list[Point](), a, 2 * dot + 8
    for point in arc(a, b, 6 + int(dist(a, b) / 9)):
        if dist(point, b) < 0.55 * CELL + dot and dots:
            break
        if dist(point, last) >= gap:
            dots.append(last := point)
    heading = round(atan2(b[1] - last[1], b[0] - last[0]) / tau * sprites.HEADINGS) % sprites.HEADINGS
    return _Arc(offsets(dots[:-1]), last, heading)


def _hop(canvas: Canvas, colour: Colour, a: Point, b: Point, dot: int) -> None:
    """A dotted arc with an arrowhead, from a footprint to where the pawn came down."""
    if a != b:
        dots, tip, heading = _dotted_arc(a, b, dot)
        canvas.stamp(sprites.footprint(colour, dot + 4), a)
        canvas.stamp_all(sprites.footprint(colour, dot), dots)
        canvas.stamp(sprites.arrowhead(colour, heading, dot + 8), tip)


def draw_trails(canvas: Canvas, moves: Sequence[Move]) -> None:
    moves = moves[-len(DOT_SIZES) :]
    for move, dot in zip(moves, DOT_SIZES[: len(moves)][::-1], strict=True):
        for step in move.steps:
            colour = COLOUR_OF[step.pawn]
            source, landing, end = (
                pawn_centre(move.after, step.pawn, place) for place in (step.source, step.landing, step.end)
            )
            _hop(canvas, colour, source, landing, dot)
            if slid := 2 * (step.end - step.landing):
                along = offsets(between(landing, end, n / slid) for n in range(slid))
                canvas.stamp_all(sprites.footprint(colour, dot), along)
            if move.kind is Kind.SWAP and move.target is not None:
                _hop(canvas, COLOUR_OF[move.target], landing, source, DOT_SIZES[-1])
