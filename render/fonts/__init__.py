"""The fonts, and the choice of one that has a text's letters. `python -m tools.cut_fonts` makes all but the first."""

from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

FOLDER = Path(__file__).parent
FIRST_CHOICE = "Fredoka-SemiBold.ttf"
FILES = (FIRST_CHOICE, "NotoSans-Bold-Cut.ttf", "Mplus1-Bold-Cut.otf")
NO_LETTER = "\U0010fffd"  # which every font draws as its sign for a missing one


@lru_cache(maxsize=24)
def _load(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FOLDER / file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=2048)
def _has(file: str, letter: str) -> bool:
    font = _load(file, 24)
    return letter.isspace() or bytes(font.getmask(letter)) != bytes(font.getmask(NO_LETTER))


def _file_for(text: str) -> str | None:
    """Return the first font that has all of a text's letters. A font is opened only if those before it fall short."""
    return next((file for file in FILES if all(_has(file, letter) for letter in text)), None)


def can_draw(text: str) -> bool:
    return _file_for(text) is not None


def font_for(text: str, size: int) -> ImageFont.FreeTypeFont:
    return _load(_file_for(text) or FIRST_CHOICE, size)
