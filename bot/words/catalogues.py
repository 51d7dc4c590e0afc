"""Read the gettext catalogues in locales/. They are compiled in memory, so a new language is one new `.po` file."""

import gettext
import re
from functools import cache
from io import BytesIO, StringIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from bot.words.grammar import placeholders
from render.fonts import can_draw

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
    return path_of(code).read_text("utf-8-sig")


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
        return "a brace is unmatched"
    if entry.context == PICTURE and not all(can_draw(letters_drawn(text)) for text in translations):
        return "no font has its letters"
    return None


def letters_drawn(text: str) -> str:
    """Return a picture's text without its placeholders, or the labels of its forms."""
    return re.sub(r"\{.*?\}|\|.*?=", "", text)


def _compiled(catalogue: Catalog) -> gettext.NullTranslations:
    """Compile a catalogue, leaving out each entry that has a fault, so that English takes its place."""
    for entry in [entry for entry in catalogue if entry.id and fault_in(entry)]:
        catalogue.delete(forms_of(entry.id)[0], entry.context)
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    return gettext.GNUTranslations(BytesIO(compiled.getvalue()))


@cache
def translations(code: str) -> gettext.NullTranslations:
    """Return all of a language's texts."""
    return gettext.NullTranslations() if code == "en" else _compiled(read(code))


@cache
def start_up_translations(code: str) -> gettext.NullTranslations:
    """Return only the texts that are needed whether or not anyone uses the language: its commands, and its name."""
    if code == "en":
        return gettext.NullTranslations()
    header, *entries = _text_of(code).split("\n\n")
    wanted = re.compile(f'^msgctxt "({COMMAND}|{COMMAND_HELP}|{LANGUAGE_NAME})"', re.MULTILINE)
    return _compiled(read_po(StringIO("\n\n".join([header, *filter(wanted.search, entries)]))))
