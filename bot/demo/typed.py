"""Read a command that was typed out in full and sent, as Discord's app does."""

import re
from collections.abc import Iterable
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]
SUBCOMMAND = 1


def _goes_by(spec: Json, word: str) -> bool:
    return word.lower() in (name.lower() for name in (spec["name"], *(spec.get("name_localizations") or {}).values()))


def read_command(text: str, commands: Iterable[Json]) -> tuple[str, list[tuple[Json, str]]] | None:
    """Its full name, and each option with what was typed for it. Words with no `name:` go to the first option."""
    path: list[str] = []
    specs, rest = list(commands), text.strip().removeprefix("/")
    while not path or (specs and specs[0]["type"] == SUBCOMMAND):
        word, _, rest = rest.strip().partition(" ")
        if (spec := next((each for each in specs if _goes_by(each, word)), None)) is None:
            return None
        path, specs = [*path, spec["name"]], spec.get("options") or []
    loose, *named = re.split(r"(?:^|\s)([^\W\d]+):", rest)
    options = [(specs[0], loose.strip())] if specs and loose.strip() else []
    for name, value in zip(named[::2], named[1::2], strict=True):
        if (spec := next((each for each in specs if _goes_by(each, name)), None)) is None:
            return None
        options.append((spec, value.strip()))
    return " ".join(path), options


def choice(option: Json, typed: str) -> str:
    """The value of the choice that is typed by its value or its label."""
    return next((str(each["value"]) for each in option.get("choices") or () if _goes_by(each, typed)), typed)
