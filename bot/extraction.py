"""Find every text that a catalogue translates. This is Babel's extraction method for the project; see babel.cfg.

Babel's own method loses its place in a call that has `_` among its arguments, and knows nothing of the commands.
"""

import ast
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any, NamedTuple, cast

import discord
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from discord import AppCommandType, app_commands

from bot.app import build_bot
from bot.config import Config
from bot.words.catalogues import COMMAND, COMMAND_HELP, LANGUAGE_NAME, PICTURE

PACKAGE = Path(__file__).parent
BEGAN = datetime(2026, 12, 1, tzinfo=UTC)  # a fixed date, so that an unchanged template stays the same
# Discord's codes, and the languages among them without their regions.
CODES = sorted({code for locale in discord.Locale for code in (locale.value, locale.value.partition("-")[0])})

NOTES = {
    PICTURE: "Drawn in an image, and shrunk to fit. Keep it about as short as the English.",
    "typed move": "Words that people type in a move, parted by spaces. Give your language's own, in every form that "
    "they would take, and join the words of a phrase with an underscore. Capitals and accents make no difference.",
    "typed time": "Words and phrases that people type for a tournament's start, parted by commas. Give your "
    "language's own, as many as it has.",
}
# By the function that a text is passed to first: what it is, and how many characters Discord allows.
ROLES = {
    "button": ("A button", 80),
    "link_button": ("A button", 80),
    "option": ("An entry in a menu", 100),
    "menu": ("The prompt of a menu", 150),
    "people_menu": ("The prompt of a menu", 150),
}


class Text(NamedTuple):
    """One use of a text in the source."""

    line: int
    context: str | None
    forms: tuple[str, ...]  # the English, and its plural if it has one
    notes: list[str]


def _command_texts() -> Iterator[tuple[str, str, str]]:
    """Yield the context, the text and a note for all that Discord shows about the commands."""
    tree = build_bot(cast("Any", None), float, Config()).tree
    for menu in tree.get_commands(type=AppCommandType.user):
        yield COMMAND_HELP, menu.name, "In the menu on a person. At most 32 characters."
    typed = "One word in lower case, of at most 32 characters, which no other name here has."
    for command in tree.walk_commands():
        where = f"/{command.qualified_name}"
        yield COMMAND, command.name, f"The name of {where}. {typed}"
        yield COMMAND_HELP, command.description, f"Describes {where}. At most 100 characters."
        for option in () if isinstance(command, app_commands.Group) else command.parameters:
            yield COMMAND, option.name, f"The name of an option. {typed}"
            yield COMMAND_HELP, option.description, f"Describes `{option.name}`. At most 100 characters."
            yield from ((COMMAND_HELP, choice.name, f"A choice of `{option.name}`.") for choice in option.choices)


def _asked_for(call: ast.Call) -> tuple[str | None, tuple[str, ...]] | None:
    """Return the context and the English that a call passes to a `Language`, or None if it is another call."""
    given = [argument.value for argument in call.args if isinstance(argument, ast.Constant)]
    match ast.unparse(call.func), given:
        case "_" | "_.advice", [str(text), *_]:
            return None, (text,)
        case "_.plural", [str(one), str(many), *_]:
            return None, (one, many)
        case "_.in_context", [str(context), str(text), *_]:
            return context, (text,)
        case "_.picture", [str(text), *_]:
            return PICTURE, (text,)
        case "_.picture_plural", [str(one), str(many), *_]:
            return PICTURE, (one, many)
    return None


def _comment_above(lines: Sequence[str], line: int) -> str | None:
    """Return the comment for translators that ends just above a line."""
    found = re.search(r"# Translators: (.*(?:\n *#.*)*)\Z", "\n".join(lines[max(0, line - 6) : line - 1]))
    return re.sub(r"\n *#", "", found[1]) if found else None


def texts_in(source: str) -> list[Text]:
    """Return the texts of one module, in order."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    roles = {call.args[0]: ROLES.get(ast.unparse(call.func)) for call in calls if call.args}
    lines = source.splitlines()
    found = []
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if asked := _asked_for(call):
            role = roles.get(call)
            notes = [_comment_above(lines, call.lineno), NOTES.get(asked[0] or "")]
            notes.append(f"{role[0]}. Keep it short for a phone. At most {role[1]} characters." if role else None)
            found.append(Text(call.lineno, *asked, [note for note in notes if note]))
    return found


def extract(
    file: IO[bytes], *_keywords_and_tags: object, options: object = None
) -> Iterator[tuple[int, str, tuple[str, ...], list[str]]]:
    """Yield a module's texts as Babel wants them, each as a call of gettext's. The commands' go with app.py."""
    found = texts_in(file.read().decode())
    if Path(file.name).name == "app.py":
        found.append(Text(1, LANGUAGE_NAME, ("English",), ["Your language's name for itself."]))
        found += [Text(1, context, (text,), [note]) for context, text, note in _command_texts()]
    for line, context, forms, notes in found:
        function = ("n" if len(forms) > 1 else "") + ("pgettext" if context else "gettext")
        yield line, function, (context, *forms) if context else forms, notes


def template() -> Catalog:
    """Return an entry for each text, with the files that use it and any notes for translators."""
    catalogue = Catalog(project="sorrybot", version="2", creation_date=BEGAN, fuzzy=False, charset="utf-8")
    catalogue.header_comment = "# The texts of sorrybot. docs/translating.md says how to translate them."
    for file, _line, message, notes, context in extract_from_dir(PACKAGE, [("**.py", f"{__name__}:extract")]):
        # Without line numbers, which would change every catalogue whenever the code does.
        place: Any = (f"bot/{Path(file).as_posix()}", None)
        catalogue.add(message, None, [place], auto_comments=notes, context=context)
    return catalogue
