"""The shape of every stored form: its keys, their types and the values of its enums.

After a change that is meant, rewrite the snapshot with `python -m tests.store.stored_shape`. Its diff may add optional
keys and enum values. Any other difference needs a new form number, as bot/store/codec.py says.
"""

import inspect
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, NamedTuple, Union, get_args, get_origin, is_typeddict

from pydantic import BaseModel

from bot.app import ALL_TABLES
from bot.store.codec import OPENING, StoredForm, has_fields, stored_fields
from bot.table.marks import is_person
from engine.rules import Rules

SNAPSHOT = Path(__file__).with_suffix(".txt")
HEADING = f"""\
# Written by `python -m tests.store.stored_shape`. Every form opens with {OPENING}
# In a path, [] is each item of a list, [0] a place in one, and {{}} each value of a map.
"""
PLAIN_TYPES = {int: "int", float: "float", bool: "bool", str: "str", bytes: "hex"}


class Part(NamedTuple):
    """One value inside a stored form. It is named by stored keys, so a rename in Python does not change it."""

    path: str
    type: str
    notes: tuple[str, ...] = ()


def _enum_text(kind):
    """A number says nothing by itself, so it is listed with its name."""
    values = (each.value if isinstance(each.value, str) else f"{each.value}={each.name}" for each in kind)
    return f"one of {' '.join(values)}"


def _has_default(kind, name):
    if kind is Rules or is_typeddict(kind):
        return False
    if issubclass(kind, BaseModel):
        return not kind.model_fields[name].is_required()
    return inspect.signature(kind).parameters[name].default is not inspect.Parameter.empty


def parts_of(hint, path, notes=()):
    """Yield a value of this type and everything inside it."""
    origin = get_origin(hint)
    arguments = get_args(hint)
    if is_person(hint):
        yield Part(path, "person", notes)
    elif origin is Annotated:
        yield from parts_of(arguments[0], path, notes)
    elif origin in (Union, UnionType) and arguments[1:] == (NoneType,):
        yield from parts_of(arguments[0], path, (*notes, "or null"))
    elif origin is list or (origin is tuple and arguments[-1] is ...):
        yield Part(path, "list", notes)
        yield from parts_of(arguments[0], f"{path}[]")
    elif origin is tuple:
        yield Part(path, "list", notes)
        for place, item in enumerate(arguments):
            yield from parts_of(item, f"{path}[{place}]")
    elif origin is dict:
        yield Part(path, "map", notes)
        yield from parts_of(arguments[0], f"{path}{{key}}")
        yield from parts_of(arguments[1], f"{path}{{}}")
    elif has_fields(hint):
        yield Part(path, "object", notes)
        for field in sorted(stored_fields(hint), key=lambda field: field.key):
            optional = ("optional",) if _has_default(hint, field.name) else ()
            yield from parts_of(field.hint, f"{path}.{field.key}", optional)
    elif isinstance(hint, type) and issubclass(hint, Enum):
        yield Part(path, _enum_text(hint), notes)
    elif hint in PLAIN_TYPES:
        yield Part(path, PLAIN_TYPES[hint], notes)
    else:
        raise TypeError(f"{path} has a type whose stored shape is not known: {hint}")


def parts_in(table):
    """Yield every part of every form in a declared table."""
    for column, form in sorted(table.forms.items()):
        yield from parts_of(form.kind if isinstance(form, StoredForm) else form, f"{table.name}.{column}")


def shape_text():
    parts = (part for table in sorted(ALL_TABLES, key=lambda table: table.name) for part in parts_in(table))
    return HEADING + "".join(f"{part.path}: {', '.join((part.type, *part.notes))}\n" for part in parts)


if __name__ == "__main__":
    SNAPSHOT.write_text(shape_text(), "utf-8", newline="\n")
