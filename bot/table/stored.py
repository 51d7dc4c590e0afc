"""A table as it is kept in the database, with the note of what its channel has been shown."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import ConfigDict, TypeAdapter

from bot.store.games import GameRow
from bot.table.state import Table, Turn

_HEX = ConfigDict(ser_json_bytes="hex", val_json_bytes="hex", hide_input_in_errors=True)


@dataclass(frozen=True, slots=True)
class Screen:
    """The bot's messages for a table. It changes after the table does, and never decides a play."""

    face: int = -1  # of the table, when it was last shown
    turns: int = 0
    message: int | None = None  # the live board
    pinged: int = -1  # the step for which a slow game's player has been pinged
    nudge: int | None = None  # a reminder's message
    trash: tuple[int, ...] = ()  # messages still to delete
    # The interaction that made the last change, until its answer is known: its id and its token.
    pending: tuple[int, str] | None = None
    # The token that can edit the live board without any permission, and when it was issued.
    hook: tuple[str, float] | None = None
    failures: int = 0


class Stored(NamedTuple):
    table: Table
    screen: Screen

    @property
    def shown(self) -> bool:
        return self.screen.face == self.table.face


# A dataclass takes its JSON settings from whatever holds it, so the table goes in a tuple of one.
_TABLE = TypeAdapter(tuple[Table], config=_HEX)
_TURN = TypeAdapter(tuple[Turn], config=_HEX)
_SCREEN = TypeAdapter(tuple[Screen], config=_HEX)


def read_row(row: GameRow) -> Stored:
    """Raises `ValueError` for a damaged row."""
    return Stored(_TABLE.validate_json(f"[{row.state}]")[0], _SCREEN.validate_json(f"[{row.screen}]")[0])


def write_row(table: Table, screen: Screen | None, due: float | None) -> GameRow:
    state, shown = _TABLE.dump_json((table,)).decode()[1:-1], write_screen(screen) if screen else None
    return GameRow(table.id, table.channel, table.guild, table.status.value, table.version, state, shown, due)


def write_screen(screen: Screen) -> str:
    return _SCREEN.dump_json((screen,)).decode()[1:-1]


def read_turn(text: str) -> Turn:
    return _TURN.validate_json(f"[{text}]")[0]


def write_turn(turn: Turn) -> str:
    return _TURN.dump_json((turn,)).decode()[1:-1]
