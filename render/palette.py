"""The colours, and the fixed 256-entry palette that every image is drawn in."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image

RGB: TypeAlias = tuple[int, int, int]
Pixels: TypeAlias = NDArray[np.uint8]  # an image, as palette entries

# Every channel is a multiple of 4, because Pillow looks colours up in a palette at that precision.
NIGHT: RGB = (16, 20, 40)  # the outer background, and outlines
FIELD: RGB = (36, 44, 80)  # the middle of the board, and the ground of a chart
PANEL: RGB = (52, 64, 108)  # grid lines, and whatever is dimmed
MIST: RGB = (164, 176, 212)  # secondary text
TILE: RGB = (248, 240, 224)  # track squares and card faces
WHITE: RGB = (252, 252, 252)

# Shades of the players' colours, each in the order red, blue, yellow, green.
MAIN: tuple[RGB, ...] = ((232, 56, 68), (40, 124, 244), (252, 196, 24), (24, 168, 96))
LIGHT: tuple[RGB, ...] = ((252, 140, 140), (132, 188, 252), (252, 224, 112), (108, 224, 156))
TINT: tuple[RGB, ...] = ((252, 208, 204), (200, 224, 252), (252, 236, 176), (192, 236, 204))
STRIPE: tuple[RGB, ...] = ((244, 128, 128), (112, 168, 248), (252, 208, 80), (96, 196, 140))
DEEP: tuple[RGB, ...] = ((84, 32, 60), (24, 56, 120), (84, 72, 48), (16, 72, 68))
DUSK: tuple[RGB, ...] = ((140, 40, 64), (28, 84, 172), (148, 120, 40), (20, 112, 80))
INK: tuple[RGB, ...] = (WHITE, WHITE, NIGHT, WHITE)  # for letters on MAIN

ALPHAS = 8  # steps of transparency


def _entries() -> list[RGB]:
    """The flat colours, and ramps between those that meet, for smooth edges."""
    ramps = [(NIGHT, WHITE, 12), (FIELD, WHITE, 8), (NIGHT, TILE, 8), (NIGHT, FIELD, 2), (FIELD, PANEL, 2)]
    ramps += [(PANEL, MIST, 5), (TILE, WHITE, 1)]
    for colour, (main, light, tint, stripe) in enumerate(zip(MAIN, LIGHT, TINT, STRIPE, strict=True)):
        ramps += [(main, WHITE, 8), (main, NIGHT, 6), (main, FIELD, 4), (light, FIELD, 7), (tint, NIGHT, 6)]
        ramps += [(stripe, TILE, 4), (stripe, NIGHT, 4), (main, tint, 4), (stripe, STRIPE[colour - 1], 2)]
        ramps += [(stripe, STRIPE[colour - 2], 2), (light, NIGHT, 3)]
        ramps += [(main, DUSK[colour], 3), (DUSK[colour], DEEP[colour], 3), (DEEP[colour], NIGHT, 2)]
    mixed = (np.linspace(a, b, steps + 1) for a, b, steps in ramps)
    return list(dict.fromkeys((r, g, b) for ramp in mixed for r, g, b in (ramp // 4 * 4).astype(int).tolist()))


ENTRIES = _entries()
PALETTE = bytes(channel for entry in ENTRIES for channel in entry)
UNCHANGED = len(ENTRIES)  # a spare index, for an animation's transparent pixels


def to_indices(image: Image.Image) -> Pixels:
    """An image as the nearest palette entries."""
    palette = Image.new("P", (1, 1))
    palette.putpalette(PALETTE)
    return np.asarray(image.convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE))


def palette_image(pixels: Pixels) -> Image.Image:
    image = Image.frombuffer("P", pixels.shape[::-1], pixels.data, "raw", "P", 0, 1)  # type: ignore[arg-type]
    image.putpalette(PALETTE)
    return image


@cache
def blends() -> NDArray[np.uint8]:
    """A flat table for blending: index (alpha * 256 + over) * 256 + under holds the entry nearest to that mix."""
    colours = np.zeros((256, 3), np.float32)
    colours[: len(ENTRIES)] = ENTRIES
    mixes = [
        (colours[:, None] * alpha / ALPHAS + colours * (1 - alpha / ALPHAS)).astype(np.uint8)
        for alpha in range(ALPHAS + 1)
    ]
    return to_indices(Image.fromarray(np.concatenate(mixes))).ravel()
