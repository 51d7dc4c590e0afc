"""Read the gettext catalogues in locales/. They are compiled in memory, so a new language is one new `.po` file."""

import gettext
import logging
import re
from collections.abc import Callable
from functools import cache
from io import BytesIO, StringIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.words.grammar import placeholders
from render.fonts import can_draw

log = logging.getLogger(__name__)

FOLDER = Path(__file__).with_name("locales")

# The contexts that the bot treats specially.
COMMAND = "command"
COMMAND_HELP = "command help"
LANGUAGE_NAME = "language name"
PICTURE = "picture"


def codes() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.po"))


def path_of(code: str) -> Path:
    return FOLDER / f"{code}.po"


def _text_of(code: str) -> str:
    """Return a catalogue's text without its obsolete entries, of which Babel cannot read all that gettext writes."""
    return re.sub(r"^#~.*\n?", "", path_of(code).read_text("utf-8-sig"), flags=re.MULTILINE)


def read(code: str, *, strictly: bool = False) -> Catalog:
    """Read a language's catalogue. A line that makes no sense is passed over, or `strictly` raises an error."""
    return read_po(StringIO(_text_of(code)), abort_invalid=strictly)


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Return the plural forms of an entry's English or of its translation. Most have one."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def fault_in(entry: Message) -> str | None:
    """Return why an entry's translation cannot be used, or None if it can."""
    translations = forms_of(entry.string)
    if not all(translations):
        return "not translated"
    if entry.fuzzy:
        return "marked as fuzzy"
    wanted = placeholders(forms_of(entry.id)[-1])
    optional = {"n"} if entry.pluralizable else set()  # "one game" may go without its number
    try:
        if any(placeholders(text) | optional != wanted | optional for text in translations):
            return "its placeholders differ from the English"
    except ValueError:
        return "a placeholder is malformed"
    if entry.context == COMMAND and not (
        re.fullmatch(r"[-\w]{1,32}", translations[0]) and translations[0] == translations[0].lower()
    ):
        return "Discord takes only one word in lower case"
    if entry.context == COMMAND_HELP and len(translations[0]) > 100:
        return "Discord takes only 100 characters"
    if entry.context == PICTURE and not all(can_draw(letters_drawn(text)) for text in translations):
        return "no font has its letters"
    return None


def letters_drawn(text: str) -> str:
    """Return a picture's text without its placeholders, or the labels of its forms."""
    return re.sub(r"\{.*?\}|\|.*?=", "", text)


def _compiled(code: str, part: Callable[[str], str]) -> gettext.NullTranslations:
    """Compile part of a catalogue. English takes the place of an entry that has a fault, or of an unreadable file."""
    if code == "en":
        return gettext.NullTranslations()
    try:
        catalogue = read_po(StringIO(part(_text_of(code))))
        for entry in [entry for entry in catalogue if entry.id and fault_in(entry)]:
            catalogue.delete(forms_of(entry.id)[0], entry.context)
        compiled = BytesIO()
        write_mo(compiled, catalogue)
        return gettext.GNUTranslations(BytesIO(compiled.getvalue()))
    except ValueError as error:
        log.error("%s cannot be read, so its readers get English: %s", path_of(code), error)
        return gettext.NullTranslations()


@cache
def translations(code: str) -> gettext.NullTranslations:
    """Return all of a language's texts."""
    return _compiled(code, lambda whole: whole)


def _start_up_part(whole: str) -> str:
    header, *entries = whole.split("\n\n")
    wanted = re.compile(f'^msgctxt "({COMMAND}|{COMMAND_HELP}|{LANGUAGE_NAME})"', re.MULTILINE)
    return "\n\n".join([header, *filter(wanted.search, entries)])


@cache
def start_up_translations(code: str) -> gettext.NullTranslations:
    """Return only the texts that are needed whether or not anyone uses the language: its commands, and its name."""
    return _compiled(code, _start_up_part)
