"""Read a command that was typed out in full and sent, as Discord's app does."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
SUBCOMMAND = 1


def _is_named(spec: Json, word: str) -> bool:
    """Return whether a word is the name of a command, an option or a choice, in any language."""
    return word.lower() in (name.lower() for name in (spec["name"], *(spec.get("name_localizations") or {}).values()))


def _find(specs: Iterable[Json], word: str) -> Json | None:
    return next((spec for spec in specs if _is_named(spec, word)), None)


def read_command(text: str, commands: Iterable[Json]) -> tuple[str, list[tuple[Json, str]]] | None:
    """Return a typed command's full name, and each option with what was typed for it; or None if it is no command.

    Words with no option's `name:` before them go to the first option. Any other colon is part of a value.
    """
    path: list[str] = []
    specs = list(commands)
    rest = text.strip().removeprefix("/")
    while not path or (specs and specs[0]["type"] == SUBCOMMAND):
        word, _, rest = rest.strip().partition(" ")
        spec = _find(specs, word)
        if spec is None:
            return None
        path.append(spec["name"])
        specs = spec.get("options") or []
    names = [found for found in re.finditer(r"(?:^|(?<=\s))([^\W\d]+):", rest) if _find(specs, found[1])]
    starts = [found.start() for found in names] + [len(rest)]
    unnamed = rest[: starts[0]].strip()
    options = [(specs[0], unnamed)] if specs and unnamed else []
    for found, end in zip(names, starts[1:], strict=True):
        options.append((next(spec for spec in specs if _is_named(spec, found[1])), rest[found.end() : end].strip()))
    return " ".join(path), options


def choice(option: Json, typed: str) -> str:
    """Return the value of the choice that was typed by its label. Any other text is returned as it is."""
    found = _find(option.get("choices") or (), typed)
    return typed if found is None else str(found["value"])
