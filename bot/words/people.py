"""People's names, kept as text: no markdown, mention or link in one ever takes effect."""

import re
import unicodedata
from collections.abc import Iterable, Mapping

from bot.table.state import FORGOTTEN, Table
from bot.words.language import Language

MAX_NAME = 32
JOINERS = "\u200c\u200d"  # invisible, but emoji and some scripts need them
ISOLATE = "\u2068"  # keeps right-to-left text from reordering the text around it
END_ISOLATE = "\u2069"
FULL_WIDTH_OFFSET = 0xFEE0  # from an ASCII sign to its full-width form


def tidy_name(name: str, limit: int = MAX_NAME) -> str:
    """Return a name on one line, with no control or direction marks, and cut to `limit` characters."""
    one_line = " ".join(name.split())
    kept = (char for char in one_line if unicodedata.category(char) not in ("Cc", "Cf", "Cs") or char in JOINERS)
    return "".join(kept)[:limit].strip(f" {JOINERS}")


def mention(person: int | None) -> str:
    return f"<@{person}>"


def mentions(called: Iterable[int]) -> str:
    return " ".join(map(mention, called))


def called(_: Language, known: Mapping[int, str], person: int | None) -> str:
    """Return a person's name, escaped for Markdown.

    It is a mention only if no name is known, since one that pings nobody reads "@unknown-user" on many phones.
    """
    if person is None or person <= FORGOTTEN:
        return _("a former player")
    return as_text(known[person]) if person in known else mention(person)


def as_text(name: str) -> str:
    """Return a name that someone chose, escaped for Markdown."""
    escaped = re.sub(r"[\\*_~`|<>#@:./\[\]()+-]", r"\\\g<0>", name)
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"{ISOLATE}{escaped}{END_ISOLATE}" if right_to_left else escaped


def without_escapes(text: str) -> str:
    """Return a text whose names need no backslashes, for a lock screen, which would show them.

    Each sign that could take effect in the middle of a line becomes its full-width twin, which takes none.
    """

    def twin(escaped: re.Match[str]) -> str:
        sign = escaped[1]
        return sign if sign in ".()+-" else chr(ord(sign) + FULL_WIDTH_OFFSET)

    return re.sub(r"\\(.)", twin, text)


def at(_: Language, table: Table, person: int | None) -> str:
    """Return the name by which a table knows a person, escaped for Markdown."""
    return called(_, dict(table.names), person)
