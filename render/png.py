"""Encode palette pixels as a PNG. Pillow's encoder cannot be given another compressor, and zlib's is slow."""

import struct

import numpy as np

from render.palette import PALETTE, Pixels

try:
    from isal import isal_zlib as zlib  # the same format, several times as fast
except ImportError:  # it is built only for x86-64 and 64-bit Arm
    import zlib  # type: ignore[no-redef]


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def encode_png(pixels: Pixels) -> bytes:
    height, width = pixels.shape
    rows = np.empty((height, 1 + width), np.uint8)
    rows[:, 0] = 0  # each row begins with its filter type: none
    rows[:, 1:] = pixels
    header = struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0)  # 8 bits a pixel, from a palette
    chunks = ((b"IHDR", header), (b"PLTE", PALETTE), (b"IDAT", zlib.compress(rows.data, 2)), (b"IEND", b""))
    return b"\x89PNG\r\n\x1a\n" + b"".join(_chunk(*chunk) for chunk in chunks)
