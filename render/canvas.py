"""Stamp ready-made sprites onto a palette image, and encode it.

Drawing straight in palette entries is what makes a board cheap: nothing is resampled or quantised
for each turn, and a palette PNG encodes several times faster than an RGB one.
"""

import struct
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from render.geometry import SIZE, Point
from render.palette import ALPHAS, PALETTE, UNCHANGED, blends, to_indices

try:
    from isal import isal_zlib as zlib  # the same format, several times as fast
except ImportError:  # it is built only for x86-64 and 64-bit Arm
    import zlib  # type: ignore[no-redef]

LARGE = 100  # pixels wide; such a sprite must lie wholly on the canvas


class Sprite(NamedTuple):
    """A small picture, ready for a canvas SIZE wide."""

    offsets: NDArray[np.int32]  # of the pixels to blend, from its centre, in the flattened canvas
    keys: NDArray[np.int32]  # where each one's row of the blend table begins
    solid: NDArray[np.uint8] | None  # a large sprite's opaque pixels, which are quicker copied as a block

    @classmethod
    def of(cls, image: Image.Image) -> "Sprite":
        alpha = (np.asarray(image.getchannel("A"), np.int32) * ALPHAS + 127) // 255
        indices, solid = to_indices(image), None
        if image.width >= LARGE:
            solid = np.where(alpha == ALPHAS, indices, np.uint8(UNCHANGED))
            alpha %= ALPHAS
        ys, xs = np.nonzero(alpha)
        offsets = (ys - image.height // 2) * SIZE + xs - image.width // 2
        return cls(offsets.astype(np.int32), (alpha[ys, xs] * 256 + indices[ys, xs]) * 256, solid)


class Canvas:
    def __init__(self, background: NDArray[np.uint8]) -> None:
        self.pixels = background.copy()

    def stamp(self, sprite: Sprite, centre: Point) -> None:
        if sprite.solid is not None:
            height, width = sprite.solid.shape
            left, top = round(centre[0]) - width // 2, round(centre[1]) - height // 2
            area = self.pixels[top : top + height, left : left + width]
            np.copyto(area, sprite.solid, where=sprite.solid != UNCHANGED)
        self._blend(sprite, sprite.offsets + np.intp(round(centre[1]) * SIZE + round(centre[0])))

    def stamp_all(self, sprite: Sprite, centres: Sequence[Point]) -> None:
        """Stamp copies of a small sprite that do not overlap each other."""
        if centres:
            starts = np.array([round(y) * SIZE + round(x) for x, y in centres], np.intp)
            self._blend(sprite, starts[:, None] + sprite.offsets)

    def _blend(self, sprite: Sprite, where: NDArray[np.intp]) -> None:
        self.pixels.put(where, blends().take(sprite.keys + self.pixels.take(where, mode="clip")), mode="clip")

    def png(self) -> bytes:
        return encode_png(self.pixels)


def palette_image(pixels: NDArray[np.uint8]) -> Image.Image:
    image = Image.frombuffer("P", pixels.shape[::-1], pixels.data, "raw", "P", 0, 1)  # type: ignore[arg-type]
    image.putpalette(PALETTE)
    return image


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode_png(pixels: NDArray[np.uint8]) -> bytes:
    """Pillow's encoder cannot be given another compressor, and compressing is most of a board's cost."""
    height, width = pixels.shape
    rows = np.zeros((height, 1 + width), np.uint8)  # each begins with its filter type: none
    rows[:, 1:] = pixels
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)  # 8 bits a pixel, from a palette
    chunks = ((b"IHDR", header), (b"PLTE", PALETTE), (b"IDAT", zlib.compress(rows.data, 2)), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(*chunk) for chunk in chunks)
