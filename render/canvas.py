"""Stamp ready-made sprites onto a palette image, and encode it.

Drawing straight in palette entries is what makes a board cheap: nothing is resampled or quantised
for each turn, and a palette PNG encodes several times faster than an RGB one.
"""

import zlib
from collections.abc import Sequence
from io import BytesIO
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from render.geometry import SIZE, Point
from render.palette import ALPHAS, PALETTE, blends, to_indices


class Sprite(NamedTuple):
    """The visible pixels of a small picture, for a canvas SIZE wide."""

    offsets: NDArray[np.int32]  # from its centre, in the flattened canvas
    keys: NDArray[np.int32]  # where its row of the blend table begins

    @classmethod
    def of(cls, image: Image.Image) -> "Sprite":
        alpha = (np.asarray(image.getchannel("A"), np.int32) * ALPHAS + 127) // 255
        ys, xs = np.nonzero(alpha)
        offsets = (ys - image.height // 2) * SIZE + xs - image.width // 2
        return cls(offsets.astype(np.int32), (alpha[ys, xs] * 256 + to_indices(image)[ys, xs]) * 256)


class Canvas:
    def __init__(self, background: NDArray[np.uint8]) -> None:
        self.pixels = background.copy()

    def stamp(self, sprite: Sprite, *centres: Point) -> None:
        self.stamp_all(sprite, centres)

    def stamp_all(self, sprite: Sprite, centres: Sequence[Point]) -> None:
        """Stamp copies that do not overlap each other."""
        flat = self.pixels.reshape(-1)
        where = np.array([round(y) * SIZE + round(x) for x, y in centres], np.intp)[:, None] + sprite.offsets
        flat.put(where, blends().take(sprite.keys + flat.take(where, mode="clip")), mode="clip")

    def png(self) -> bytes:
        return encode_png(self.pixels)


def palette_image(pixels: NDArray[np.uint8]) -> Image.Image:
    image = Image.frombuffer("P", pixels.shape[::-1], pixels.data, "raw", "P", 0, 1)  # type: ignore[arg-type]
    image.putpalette(PALETTE)
    return image


def encode_png(pixels: NDArray[np.uint8]) -> bytes:
    out = BytesIO()
    palette_image(pixels).save(out, "PNG", compress_level=1, compress_type=zlib.Z_DEFAULT_STRATEGY)
    return out.getvalue()
