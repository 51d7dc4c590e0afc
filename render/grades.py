"""Draw a person's grade over all their games."""

from collections.abc import Sequence

import numpy as np

from engine.board import Colour
from engine.computer.judge import GRADE_BOUNDS
from render.palette import MAIN, MIST, NIGHT, PANEL, WHITE, to_indices
from render.panel import panel
from render.png import encode_png

HEIGHT = 420
TOP = 100
BAND = 58  # the height of one grade's band
LEFT = 230
RIGHT = 924
WORST = 2.5  # any larger loss is drawn at the foot


def draw_grades(title: str, grades: Sequence[str], losses: Sequence[float]) -> bytes:
    """Draw a PNG with a band for each grade, the best on top, and a dot for each mean loss, oldest first."""
    pen = panel(HEIGHT, title)
    bounds = (0, *GRADE_BOUNDS, WORST)
    step = (RIGHT - LEFT) / len(losses)
    for band, name in enumerate(grades):
        y = TOP + BAND * (band + 0.5)
        pen.box(((LEFT + RIGHT) / 2, y), RIGHT - LEFT, BAND - 6, 8, PANEL)
        pen.text((LEFT - 18, y), name, 36, MIST, fit=LEFT - 50, align="r")
    heights = np.interp(losses, bounds, [TOP + BAND * n for n in range(len(bounds))])
    dots = [(LEFT + step * (n + 0.5), y) for n, y in enumerate(heights.clip(TOP + 14, TOP + BAND * len(grades) - 14))]
    pen.line(dots, 7, MAIN[Colour.YELLOW])
    for dot in dots:
        pen.disc(dot, 14, NIGHT)
        pen.disc(dot, 10, WHITE if dot is dots[-1] else MAIN[Colour.YELLOW])
    return encode_png(to_indices(pen.finish()))
