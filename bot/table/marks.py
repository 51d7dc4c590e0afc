"""Marks for the fields of stored values: which hold a person's id, and which are stored under another name."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, is_dataclass
from functools import cache
from types import EllipsisType
from typing import Annotated, Any, TypeAlias, get_args, get_origin, get_type_hints

# A person's Discord id. Zero and below stand in for people who asked to be forgotten.
Person: TypeAlias = Annotated[int, "a person's id"]

# The way from a value to something inside it. Each step is a field's name, a place in a tuple, or ... for every item.
Path: TypeAlias = tuple[str | int | EllipsisType, ...]


@dataclass(frozen=True, slots=True)
class StoredAs:
    """The key under which a renamed field stays stored: `board_version: Annotated[int, StoredAs("face")]`."""

    key: str
    from_older_form: Callable[[object], object] | None = None  # makes what a release stored there fit today's type


def blurred(person: int) -> int:
    """Return one of about 4,000 negative numbers for a person.

    A great many accounts share each, so it identifies nobody. But it still lets a limit follow someone who comes back.
    """
    return -1 - (person >> 22) % 4093


def with_blurred(people: Iterable[int], person: int) -> tuple[int, ...]:
    """Return the people, with one person's id blurred."""
    return tuple(blurred(each) if each == person else each for each in people)


def is_among(person: int, people: Collection[int]) -> bool:
    """Return whether a person is one of these people, by their id or by its blurred form."""
    return person in people or blurred(person) in people


def is_person(hint: Any) -> bool:
    """Return whether a type is `Person`, with or without other marks."""
    return get_origin(hint) is Annotated and get_args(Person)[1] in get_args(hint)[1:]


def _paths(hint: Any) -> Iterator[Path]:
    """Yield the path to each `Person` inside a type."""
    arguments = get_args(hint)
    if is_person(hint):
        yield ()
    elif get_origin(hint) is tuple and arguments[-1] is not ...:
        for place, item in enumerate(arguments):
            yield from ((place, *path) for path in _paths(item))
    elif get_origin(hint) in (tuple, list):
        yield from ((..., *path) for path in _paths(arguments[0]))
    elif get_origin(hint) is dict:
        if any(True for argument in arguments for _ in _paths(argument)):
            raise TypeError("keep people in a tuple of pairs: a dict is not searched for them")
    elif get_origin(hint) is Annotated:
        yield from _paths(arguments[0])
    elif arguments:  # a union
        for option in arguments:
            yield from _paths(option)
    elif is_dataclass(hint) or hasattr(hint, "_fields"):
        for name, field in get_type_hints(hint, include_extras=True).items():
            yield from ((name, *path) for path in _paths(field))


@cache
def person_paths(kind: type) -> tuple[Path, ...]:
    """Return the path to each `Person` in a dataclass or a named tuple, however deep it lies."""
    return tuple(_paths(kind))


def values_at(value: object, path: Path) -> list[Any]:
    """Return every value at the end of a path. A None on the way gives nothing."""
    reached: list[Any] = [value]
    for step in path:
        if isinstance(step, str):
            found = [getattr(each, step) for each in reached]
        elif isinstance(step, int):
            found = [each[step] for each in reached]
        else:
            found = [item for each in reached for item in each]
        reached = [each for each in found if each is not None]
        if not reached:
            break
    return reached


def people_in(value: object, *, except_field: str | None = None) -> set[int]:
    """Return every real person's id that a value holds."""
    kind: type = type(value)
    paths = (path for path in person_paths(kind) if path[0] != except_field)
    return {person for path in paths for person in values_at(value, path) if person > 0}
