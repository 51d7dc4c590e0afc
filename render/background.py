"""Draw the empty board: the track, the slides, and each colour's Start, safety zone and Home."""

from collections.abc import Collection
from functools import cache

import numpy as np

from engine.board import COLOURS, SAFETY, SIDE, SLIDE_END, SLIDES, TRACK, Colour, safety
from render.geometry import CELL, CENTRE, HOME_AT, MARGIN, SIZE, START_AT, YARD, at, square_centre
from render.palette import DEEP, DUSK, FIELD, MAIN, NIGHT, PANEL, RGB, STRIPE, TILE, TINT, WHITE, Pixels, to_indices
from render.pen import Pen

TILE_SIZE = CELL - 4
QUARTER = np.s_[: MARGIN + 19 * CELL // 2, : MARGIN + 13 * CELL // 2]  # red's: its Start, safety zone and Home


def _draw_slide(pen: Pen, triangle: int, end: int) -> None:
    """Draw a slide from an arrowhead to a round stop, striped in the colours that may use it."""
    side = triangle // SIDE
    first = triangle % SIDE
    last = end % SIDE
    stripes = [STRIPE[colour] for colour in COLOURS if triangle in SLIDE_END[colour]]
    head = [at(side, first - 0.28, -0.33), at(side, first - 0.28, 0.33), at(side, first + 0.36, 0)]
    pen.line([at(side, first + 0.1, 0), at(side, last, 0)], 0.45 * CELL + 6, FIELD)
    for lane, stripe in zip((-0.15, 0.15, 0), (stripes[0], stripes[2], stripes[1]), strict=True):
        corners = [(first, lane - 0.075), (last, lane - 0.075), (last, lane + 0.075), (first, lane + 0.075)]
        pen.polygon([at(side, *corner) for corner in corners], stripe)
    pen.polygon(head, FIELD, swell=5)
    pen.polygon(head, WHITE, swell=1.5)
    pen.disc(at(side, last, 0), 0.225 * CELL + 4, FIELD)
    pen.disc(at(side, last, 0), 0.225 * CELL, WHITE)


def _draw_arrow(pen: Pen, colour: Colour, x: float, y: float, down: int, fill: RGB) -> None:
    """Draw a chevron at a cell of a colour's side. `down` is 1 to point into the board, and -1 to point out."""
    points = [(x - 0.17, y - 0.08 * down), (x, y + 0.09 * down), (x + 0.17, y - 0.08 * down)]
    pen.line([at(colour, *point) for point in points], 6, fill)


def _draw_quarter(pen: Pen, colour: Colour, lit: bool) -> None:
    """Draw one colour's Start, safety zone and Home. They are dimmed unless `lit`."""
    main = MAIN[colour] if lit else PANEL
    floor = DEEP[colour] if lit else FIELD
    house = DUSK[colour] if lit else PANEL
    tile = TINT[colour] if lit else FIELD
    arrow = STRIPE[colour] if lit else PANEL
    pen.polygon([at(colour, x, y) for x, y in ((1.6, 0.6), (2.4, 0.6), (2.4, 6), (1.6, 6))], main, swell=7)
    pen.polygon([at(colour, x, y) for x, y in ((3.7, 0.6), (4.3, 0.6), (4.3, 1.5), (3.7, 1.5))], main, swell=7)
    start = at(colour, *START_AT)
    home = at(colour, *HOME_AT)
    pen.disc(start, YARD * CELL + 4, main)
    pen.disc(start, YARD * CELL - 3, floor)
    pen.box(home, 2 * YARD * CELL, 2 * YARD * CELL, 30, main)
    pen.box(home, 2 * YARD * CELL - 14, 2 * YARD * CELL - 14, 23, floor)
    x, y = home
    pen.polygon([(x - 46, y - 2), (x, y - 44), (x + 46, y - 2)], house, swell=4)
    pen.box((x, y + 18), 66, 52, 6, house)
    pen.box((x, y + 36), 22, 44, 8, floor)
    _draw_arrow(pen, colour, 4, 0.7, -1, WHITE if lit else FIELD)
    for n in range(1, SAFETY + 1):
        pen.box(square_centre(safety(colour, n)), TILE_SIZE - 4, TILE_SIZE - 4, 9, tile)
        _draw_arrow(pen, colour, 2, n, 1, arrow)


@cache
def _draw_board(colours: tuple[Colour, ...]) -> Pixels:
    pen = Pen(SIZE, SIZE, paper=NIGHT, scale=2)
    pen.box(CENTRE, 14 * CELL - 8, 14 * CELL - 8, 14, FIELD)
    for colour in COLOURS:
        _draw_quarter(pen, colour, colour in colours)
    for square in range(TRACK):
        own = square % SIDE in (2, 4) and square // SIDE in colours  # a colour's entrance and exit
        pen.box(square_centre(square), TILE_SIZE, TILE_SIZE, 9, TINT[square // SIDE] if own else TILE)
    for triangle, end in SLIDES:
        _draw_slide(pen, triangle, end)
    return to_indices(pen.finish())


def background(colours: Collection[Colour]) -> Pixels:
    """The empty board with these colours lit.

    Each colour's areas lie in its own quarter, so any mix is pieced together from two cached boards: one with every
    colour lit, and one with none.
    """
    pixels = _draw_board(()).copy()
    for colour in colours:
        np.rot90(pixels, colour)[QUARTER] = np.rot90(_draw_board(COLOURS), colour)[QUARTER]
    return pixels
