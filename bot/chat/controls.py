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

Step: TypeAlias = int  # of the table, so that an old button plays nothing
Stakes: TypeAlias = str  # what a confirmation asked about
Opponent: TypeAlias = int | None  # in a challenge


class Cost(IntEnum):
    """What a command or a control takes from a person's budget."""

    FREE = 0
    LOOK = 1  # a private look: the log, chances, a hint, a preview, stats
    POST = 2  # a new public board or lobby
    EXPORT = 10
    REPLAY = 25


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ":".join(map(_text, value))
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


class Control(Generic[*Arguments]):
    __orig_class__: Any

    def __init__(self, verb: str, cost: Cost = Cost.FREE) -> None:
        self.verb, self.cost = verb, cost

    def id(self, game: int, *arguments: *Arguments) -> ControlId:
        return ControlId(_text((PREFIX, self.verb, game, *arguments)))

    @cached_property
    def _types(self) -> list[tuple[TypeAdapter[Any], int]]:
        """Each argument's reader, and for a named tuple, its number of fields."""
        return [(TypeAdapter(kind), len(getattr(kind, "_fields", ()))) for kind in get_args(self.__orig_class__)]

    def read(self, texts: list[str]) -> tuple[*Arguments]:
        """Raises `ValueError` if they do not fit. Any further text only tells two buttons apart."""
        given = chain((text or None for text in texts), repeat(None))
        read = tuple(kind.validate_python(list(islice(given, n)) if n else next(given)) for kind, n in self._types)
        return cast("tuple[*Arguments]", read)
