"""Draw a podium. Its winners get medals, since a pawn would give them a colour, and their names go in the message."""

from collections.abc import Sequence

from engine.board import Colour
from render.geometry import SIZE
from render.palette import DUSK, LIGHT, MAIN, MIST, NIGHT, PANEL, TILE, WHITE, to_indices
from render.panel import panel
from render.pen import star
from render.png import encode_png

HEIGHT = 620
FLOOR = 570
WIDTH = 260
STEPS = ((0, 250), (-1, 190), (1, 150))  # by place: its side of the middle, and its height
# By place, a medal's face and its star: gold, silver and bronze.
METALS = ((MAIN[Colour.YELLOW], WHITE), (MIST, WHITE), (DUSK[Colour.YELLOW], LIGHT[Colour.YELLOW]))


def draw_podium(title: str, points: Sequence[str]) -> bytes:
    """Draw a PNG with up to three steps, first place first. `points` holds the text for each step."""
    pen = panel(HEIGHT, title, 54)
    for place, (text, (metal, shine), (side, height)) in enumerate(zip(points, METALS, STEPS, strict=False), 1):
        x = SIZE / 2 + side * (WIDTH + 16)
        top = FLOOR - height
        pen.box((x, top + height / 2), WIDTH, height, 20, metal)
        pen.box((x, top + height / 2), WIDTH - 14, height - 14, 14, PANEL)
        pen.text((x, top + height / 2 - 22), str(place), 76, TILE)
        pen.text((x, top + height / 2 + 42), text, 38, TILE, fit=WIDTH - 40)
        medal = (x, top - 72)
        pen.disc(medal, 60, NIGHT)
        pen.disc(medal, 54, metal)
        pen.polygon(star(medal, 36, 16, 5), shine, 2)
    for dx, y, size in ((0, 140, 32), (-92, 180, 20), (92, 180, 20)):
        pen.polygon(star((SIZE / 2 + dx, y), size, size * 0.45, 5), LIGHT[Colour.YELLOW], 2)
    return encode_png(to_indices(pen.finish()))
