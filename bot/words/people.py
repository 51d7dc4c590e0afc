"""People's names, kept as text: no markdown, mention or link in one ever takes effect."""

import re
import unicodedata
from collections.abc import Mapping

from bot.table.state import FORGOTTEN, Table
from bot.words.language import Language

MAX_NAME = 32
JOINERS = "\u200c\u200d"  # which emoji and some scripts need
ISOLATE, END_ISOLATE = "\u2068", "\u2069"


def tidy_name(name: str) -> str:
    """On one line, with no control or direction marks."""
    kept = (c for c in " ".join(name.split()) if unicodedata.category(c) not in ("Cc", "Cf", "Cs") or c in JOINERS)
    return "".join(kept)[:MAX_NAME].strip(f" {JOINERS}")


def mention(person: int | None) -> str:
    return f"<@{person}>"


def called(_: Language, known: Mapping[int, str], person: int | None) -> str:
    """A mention that pings nobody reads "@unknown-user" on many phones, so it serves only if no name is known."""
    if person is None or person <= FORGOTTEN:
        return _("a former player")
    if (name := known.get(person)) is None:
        return mention(person)
    escaped = re.sub(r"[\\*_~`|<>#@:./\[\]()+-]", r"\\\g<0>", name)
    right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in name)
    return f"{ISOLATE}{escaped}{END_ISOLATE}" if right_to_left else escaped  # so that it turns nothing around it


def at(_: Language, table: Table, person: int | None) -> str:
    return called(_, dict(table.names), person)
