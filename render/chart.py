"""Draw each colour's chance of winning through a game."""

from collections.abc import Mapping, Sequence

from engine.board import Colour
from render.captions import Captions
from render.geometry import Point
from render.palette import MAIN, MIST, NIGHT, PANEL, WHITE, to_indices
from render.panel import panel
from render.pen import text_width
from render.png import encode_png
from render.sprites import token

HEIGHT = 560
LEFT = 128
RIGHT = 790
TOKEN_SPACING = 42
TOP = 132
BOTTOM = 500
MOST_POINTS = 240  # more would be narrower than the line is thick


def token_centres(ends: Sequence[Point]) -> list[Point]:
    """Return where each line's token goes: level with the line's end, and further right if another is in the way."""
    centres: list[Point] = []
    for x, y in ends:
        x += TOKEN_SPACING / 2
        while any(abs(x - other[0]) < TOKEN_SPACING and abs(y - other[1]) < TOKEN_SPACING for other in centres):
            x += TOKEN_SPACING
        centres.append((x, y))
    return centres


def draw_chart(
    chances: Sequence[Mapping[Colour, float]], lines: Sequence[Colour], turning_point: int | None, captions: Captions
) -> bytes:
    """Draw a PNG with a line for each colour in `lines`, the first on top. `turning_point` indexes `chances`."""

    def point_at(index: int, chance: float) -> Point:
        return LEFT + (RIGHT - LEFT) * index / (len(chances) - 1), BOTTOM - (BOTTOM - TOP) * chance

    pen = panel(HEIGHT, captions.chart)
    for percent in (0, 50, 100):
        y = point_at(0, percent / 100)[1]
        pen.line([(LEFT, y), (RIGHT, y)], 3, PANEL)
        pen.text((LEFT - 16, y), f"{percent}%", 32, MIST, align="r")
    marker = None if turning_point is None else point_at(turning_point, chances[turning_point][lines[0]])
    if marker:
        pen.line([(marker[0], TOP - 10), (marker[0], BOTTOM)], 3, MIST)
        half_width = text_width(captions.turning_point, 30) / 2
        pen.text(
            (min(max(marker[0], LEFT + half_width), RIGHT - 40 - half_width), TOP - 30),
            captions.turning_point,
            30,
            MIST,
        )

    indices = sorted({*range(0, len(chances), 1 + len(chances) // MOST_POINTS), turning_point or 0, len(chances) - 1})
    for order, colour in reversed(list(enumerate(lines))):
        pen.line([point_at(n, chances[n][colour]) for n in indices], 5 if order else 8, MAIN[colour])
    ends = [point_at(len(chances) - 1, chances[-1][colour]) for colour in lines]
    for colour, centre in zip(lines, token_centres(ends), strict=True):
        token(pen, colour, centre, 17)
    if marker:
        pen.disc(marker, 15, NIGHT)
        pen.disc(marker, 11, WHITE)
    return encode_png(to_indices(pen.finish()))
