"""Cut down the fonts that back Fredoka up: `uv run python -m tools.cut_fonts`.

It reads them from Debian's fonts-noto-core and fonts-mplus. Each keeps its alphabets whole, and beyond them only the
letters that some catalogue draws in a picture.
"""

from pathlib import Path

from fontTools import subset

from bot.words import catalogues
from render.fonts import FOLDER

INSTALLED = Path("/usr/share/fonts")
ASCII = range(0x20, 0x7F)
PUNCTUATION = range(0x2010, 0x2027)
ALPHABETS = {
    # Latin with all its accents, Greek and Cyrillic.
    "NotoSans-Bold.ttf": [
        *ASCII,
        *PUNCTUATION,
        *range(0xA0, 0x250),
        *range(0x384, 0x3CF),
        *range(0x400, 0x460),
        *range(0x490, 0x492),
        *range(0x1EA0, 0x1EFA),
    ],
    # Japanese punctuation and kana.
    "Mplus1-Bold.otf": [*ASCII, *PUNCTUATION, *range(0x3000, 0x3100), *range(0xFF01, 0xFF20)],
}


def letters_in_pictures() -> set[int]:
    entries = (entry for code in catalogues.codes() for entry in catalogues.read(code))
    drawn = (entry for entry in entries if entry.context == catalogues.PICTURE)
    return {ord(letter) for entry in drawn for text in catalogues.forms_of(entry.string) for letter in text}


def main() -> None:
    letters = letters_in_pictures()
    options = subset.Options(hinting=False, notdef_outline=True, layout_features=["kern"], name_IDs=["*"])
    for name, alphabets in ALPHABETS.items():
        source = next(INSTALLED.rglob(name), None)
        if source is None:
            raise SystemExit(f"{name} is not under {INSTALLED}. Install fonts-noto-core and fonts-mplus.")
        font = subset.load_font(str(source), options)
        cutter = subset.Subsetter(options)
        cutter.populate(unicodes={*alphabets, *letters})
        cutter.subset(font)
        target = FOLDER / f"{source.stem}-Cut{source.suffix}"
        subset.save_font(font, str(target), options)
        print(f"{target.name}: {target.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
