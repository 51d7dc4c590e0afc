"""Reading the bot in a language other than English: finding a button by its English, and spotting what is left over."""

import re
from functools import cache

import discord
import pytest

from bot import extraction
from bot.words import catalogues
from bot.words.language import language
from tests.support.loopback.wire import controls, text_of, walk

# Words of the bot's English that are no word in another of its languages.
ENGLISH_WORDS = re.compile(
    r"\b(the|your?|is|are|and|with|of|to|that|this|press|game|turn|card|pawn|forward|drew|wins|play|round|here)\b",
    re.IGNORECASE,
)
PLACEHOLDER = re.compile(r"\{[\w:,]+\}|\|\w+=")


@cache
def template():
    return extraction.template()


def locale_of(code):
    """One of Discord's locales that a catalogue serves."""
    return next(locale.value for locale in discord.Locale if language(locale.value).code == code)


@cache
def _translated_patterns(code, english):
    """A pattern for the translation of each text that is this label, or else of each that holds it."""
    entries = [entry for entry in catalogues.read(code) if isinstance(entry.id, str) and not entry.context]
    found = [e for e in entries if e.id == english] or [e for e in entries if english in e.id and len(e.id) < 40]
    return [".*".join(map(re.escape, re.split(r"\{.*?\}", entry.string))) for entry in found if entry.string]


def controls_labelled(message, english):
    """The controls whose label is this one in some other language."""
    for code in catalogues.codes():
        patterns = _translated_patterns(code, english)
        if found := [
            c for c in controls(message) if any(re.match(f"{p}(:|：| :|$)", c.get("label", "")) for p in patterns)
        ]:
            return found[:1]
    return []


def all_that_is_read(message):
    """A message's text, with its labels, its menus and its pictures' alt text."""
    parts = [text_of(message), *(file.get("description") for file in message["attachments"])]
    for part in walk(message["components"]):
        parts += [part.get("label") and f"[{part['label']}]", part.get("placeholder") and f"<{part['placeholder']}>"]
        parts += [f"  - {option['label']} {option.get('description') or ''}" for option in part.get("options", ())]
    return "\n".join(filter(None, parts))


def left_untranslated(text):
    """Any English or placeholder in a text, outside its links and what is to be typed."""
    prose = re.sub(r"`[^`]*`|https://\S+|</[^>]*>", "", text)
    return ENGLISH_WORDS.findall(prose) + PLACEHOLDER.findall(text)


def skip_without_its_typed_words(code):
    """A list of typed words is its own English, so changing that leaves each catalogue behind for a while."""
    known = catalogues.translations(code)._catalog if code != "en" else None
    lists = [entry for entry in template() if (entry.context or "").startswith("typed")]
    if known is not None and any(f"{entry.context}\x04{entry.id}" not in known for entry in lists):
        pytest.skip(f"{code} lacks a list of typed words: see `sorrybot languages {code}`")
