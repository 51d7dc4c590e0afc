"""Draw a tournament's podium, with pawns for the winners. Their names go in the message that carries it."""

from collections.abc import Sequence

from engine.board import Colour
from render.geometry import SIZE
from render.palette import DEEP, LIGHT, MAIN, TILE, to_indices
from render.panel import panel
from render.pen import star
from render.png import encode_png
from render.sprites import token

HEIGHT = 620
FLOOR = 570
WIDTH = 260
COLOURS = (Colour.YELLOW, Colour.BLUE, Colour.RED)  # by place
STEPS = ((0, 250), (-1, 190), (1, 150))  # by place: its side of the middle, and its height


def draw_podium(title: str, points: Sequence[str]) -> bytes:
    """Draw a PNG with up to three steps, first place first. `points` holds the text for each step."""
    pen = panel(HEIGHT, title, 54)
    for place, (text, colour, (side, height)) in enumerate(zip(points, COLOURS, STEPS, strict=False), 1):
        x = SIZE / 2 + side * (WIDTH + 16)
        top = FLOOR - height
        pen.box((x, top + height / 2), WIDTH, height, 20, MAIN[colour])
        pen.box((x, top + height / 2), WIDTH - 14, height - 14, 14, DEEP[colour])
        pen.text((x, top + height / 2 - 22), str(place), 76, TILE)
        pen.text((x, top + height / 2 + 42), text, 38, LIGHT[colour], fit=WIDTH - 40)
        token(pen, colour, (x, top - 72), 54)
    for dx, y, size in ((0, 140, 32), (-92, 180, 20), (92, 180, 20)):
        pen.polygon(star((SIZE / 2 + dx, y), size, size * 0.45, 5), LIGHT[COLOURS[0]], 2)
    return encode_png(to_indices(pen.finish()))
