"""Draw smooth shapes and text, by working at several times the size and scaling down at the end."""

from collections.abc import Sequence
from math import cos, sin, tau

from PIL import Image, ImageDraw

from render.fonts import font_for
from render.geometry import Point
from render.palette import RGB


def text_width(text: str, size: float) -> float:
    return font_for(text, 100).getlength(text) * size / 100


def star(centre: Point, outer: float, inner: float, points: int) -> list[Point]:
    """The corners of a star, given its outer and inner radius."""
    corners = [(outer if n % 2 == 0 else inner, tau * n / (2 * points)) for n in range(2 * points)]
    return [(centre[0] + radius * sin(angle), centre[1] - radius * cos(angle)) for radius, angle in corners]


class Pen:
    """A drawing surface whose coordinates are pixels of the finished picture.

    With a `paper` colour it is opaque, and (0, 0) is its top left corner. Without one it is transparent, and (0, 0)
    is its centre.
    """

    def __init__(self, width: float, height: float, *, paper: RGB | None = None, scale: int = 3) -> None:
        width = 2 * round(width / 2)
        height = 2 * round(height / 2)
        self.scale = scale
        self.origin = (0, 0) if paper else (width / 2, height / 2)
        self.sheet = Image.new("RGB" if paper else "RGBA", (width * scale, height * scale), paper or 0)
        self.draw = ImageDraw.Draw(self.sheet)

    def _xy(self, x: float, y: float) -> Point:
        return (x + self.origin[0]) * self.scale, (y + self.origin[1]) * self.scale

    def _box(self, centre: Point, width: float, height: float) -> tuple[Point, Point]:
        x, y = centre
        return self._xy(x - width / 2, y - height / 2), self._xy(x + width / 2, y + height / 2)

    def disc(self, centre: Point, radius: float, fill: RGB) -> None:
        self.draw.ellipse(self._box(centre, 2 * radius, 2 * radius), fill)

    def ring(self, centre: Point, radius: float, width: float, fill: RGB) -> None:
        self.draw.ellipse(self._box(centre, 2 * radius, 2 * radius), None, fill, round(width * self.scale))

    def box(self, centre: Point, width: float, height: float, radius: float, fill: RGB) -> None:
        self.draw.rounded_rectangle(self._box(centre, width, height), radius * self.scale, fill)

    def line(self, points: Sequence[Point], width: float, fill: RGB) -> None:
        """Draw a line with round ends and joints."""
        self.draw.line([self._xy(*point) for point in points], fill, round(width * self.scale))
        for point in points:
            self.disc(point, width / 2 - 0.5 / self.scale, fill)

    def polygon(self, points: Sequence[Point], fill: RGB, swell: float = 0) -> None:
        """Draw a polygon, grown outward by `swell` pixels with round corners."""
        self.draw.polygon([self._xy(*point) for point in points], fill)
        if swell > 0.5:
            self.line([*points, points[0]], 2 * swell, fill)

    def text(self, at: Point, text: str, size: float, fill: RGB, *, fit: float = 0, align: str = "m") -> None:
        """Draw text with its capitals centred on the height of `at`, shrunk if it is wider than `fit`."""
        if fit:
            size = min(size, size * fit / (text_width(text, size) or 1))
        font = font_for(text, round(size * self.scale))
        self.draw.text(self._xy(at[0], at[1] + 0.35 * size), text, fill, font, anchor=align + "s")

    def finish(self) -> Image.Image:
        """The picture, scaled down to its final size."""
        return self.sheet.reduce(self.scale)
