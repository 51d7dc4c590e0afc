"""How a button or a menu is declared, with its arguments and its cost. Each is declared beside its screen.

A control carries all its state in its id, `sorry:VERB:GAME:ARGUMENT…`, where GAME is 0 if it needs none.
"""

from enum import IntEnum
from functools import cached_property
from itertools import chain, islice, repeat
from typing import Any, Generic, NewType, TypeAlias, TypeVarTuple, cast, get_args

from pydantic import TypeAdapter

Arguments = TypeVarTuple("Arguments")
ControlId = NewType("ControlId", str)
PREFIX = "sorry"

Step: TypeAlias = int  # the table's step when the button was made, so that an old button plays nothing
Stakes: TypeAlias = str  # a digest of the outcome that a confirmation described; see `endings.stakes`
Opponent: TypeAlias = int | None  # the person who is challenged, if any


class Cost(IntEnum):
    """What a command or a control takes from a person's budget."""

    FREE = 0
    LOOK = 1  # a private look: the log, chances, a hint, a preview, stats
    POST = 2  # a new public board or lobby
    EXPORT = 10
    REPLAY = 25


def _encode(value: object) -> str:
    """Return a value as it is written in an id. A tuple's fields are joined by colons, and None is empty."""
    if isinstance(value, tuple):
        return ":".join(map(_encode, value))
    if value is None:
        return ""
    if isinstance(value, int):  # which a bool and a card are too
        return str(int(value))
    return str(value)


class Control(Generic[*Arguments]):
    """A kind of button or menu. Its type arguments are the values that its id carries to its handler.

    One that is `for_anyone` also serves a person who is barred.
    """

    __orig_class__: Any  # set by `typing` to the subscripted class, such as `Control[int, str]`

    def __init__(self, verb: str, cost: Cost = Cost.FREE, *, for_anyone: bool = False) -> None:
        self.verb = verb
        self.cost = cost
        self.for_anyone = for_anyone

    def id(self, game: int, *arguments: *Arguments) -> ControlId:
        """Return the custom id for a button or a menu of this kind."""
        return ControlId(_encode((PREFIX, self.verb, game, *arguments)))

    @cached_property
    def _validators(self) -> list[tuple[TypeAdapter[Any], int]]:
        """Each argument's validator, with its number of fields if it is a named tuple, and otherwise 0."""
        return [(TypeAdapter(kind), len(getattr(kind, "_fields", ()))) for kind in get_args(self.__orig_class__)]

    def read(self, texts: list[str]) -> tuple[*Arguments]:
        """Parse the arguments from an id's fields, or raise `ValueError` if they do not fit.

        Missing fields are read as None. Extra ones are ignored: they only keep two buttons' ids distinct.
        """
        given = chain((text or None for text in texts), repeat(None))
        arguments = []
        for adapter, field_count in self._validators:
            raw = list(islice(given, field_count)) if field_count else next(given)
            arguments.append(adapter.validate_python(raw))
        return cast("tuple[*Arguments]", tuple(arguments))
