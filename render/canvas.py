"""Stamp ready-made sprites onto a palette image.

Drawing straight in palette entries is what makes a board cheap: nothing is resampled or quantised
for each turn, and a palette PNG encodes several times faster than an RGB one.
"""

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from render.geometry import SIZE, Point
from render.palette import ALPHAS, Pixels, blends, to_indices

Offsets: TypeAlias = NDArray[np.intp]  # into a flattened canvas

# A sprite this many pixels wide has its opaque part copied as a block, which must lie wholly on the canvas.
LARGE = 50


def offset(point: Point) -> int:
    """A point's index in a flattened canvas."""
    return round(point[1]) * SIZE + round(point[0])


def offsets(points: Iterable[Point]) -> Offsets:
    return np.array([offset(point) for point in points], np.intp)


class Solid(NamedTuple):
    """A sprite's opaque pixels, which are quicker copied as a block than blended."""

    left: int  # from the sprite's centre
    top: int
    pixels: Pixels  # 0 where the canvas shows through
    through: Pixels  # 255 where the canvas shows through, and 0 elsewhere


class Sprite(NamedTuple):
    """A small picture, ready for a canvas SIZE wide."""

    offsets: Offsets  # of the pixels to blend, from its centre
    keys: Offsets  # where each pixel's row begins in the table from `palette.blends`
    solid: Solid | None

    @classmethod
    def of(cls, image: Image.Image) -> "Sprite":
        """Make a sprite from an RGBA image."""
        alpha = (np.asarray(image.getchannel("A"), np.intp) * ALPHAS + 127) // 255
        indices = to_indices(image)
        solid = None
        centre_x = image.width // 2
        centre_y = image.height // 2
        if image.width >= LARGE:
            ys, xs = np.nonzero(alpha == ALPHAS)
            block = np.s_[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]
            through = np.where(alpha[block] == ALPHAS, 0, 255).astype(np.uint8)
            solid = Solid(int(xs.min()) - centre_x, int(ys.min()) - centre_y, indices[block] & ~through, through)
            alpha %= ALPHAS  # the opaque pixels are in `solid`, so they need no blending
        ys, xs = np.nonzero(alpha)
        return cls((ys - centre_y) * SIZE + xs - centre_x, (alpha[ys, xs] * 256 + indices[ys, xs]) * 256, solid)


class Canvas:
    """An image of palette entries, SIZE wide, that sprites are stamped onto."""

    def __init__(self, background: Pixels) -> None:
        self.pixels = background.copy()

    def stamp(self, sprite: Sprite, centre: Point) -> None:
        if solid := sprite.solid:
            left = round(centre[0]) + solid.left
            top = round(centre[1]) + solid.top
            height, width = solid.pixels.shape
            block = self.pixels[top : top + height, left : left + width]
            block[:] = block & solid.through | solid.pixels
        self._blend(sprite, sprite.offsets + offset(centre))

    def stamp_all(self, sprite: Sprite, centres: Offsets) -> None:
        """Stamp copies of a small sprite that do not overlap each other."""
        self._blend(sprite, centres[:, None] + sprite.offsets)

    def _blend(self, sprite: Sprite, where: Offsets) -> None:
        self.pixels.put(where, blends().take(sprite.keys + self.pixels.take(where, mode="clip")), mode="clip")
