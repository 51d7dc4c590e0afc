"""The stored forms of a game's state and of a turn."""

from typing import Annotated, TypedDict

from bot.store import form_1
from bot.store.codec import StoredForm
from bot.table.marks import StoredAs
from bot.table.state import Table, Turn


class State(TypedDict):
    """The fields of `games.StoredGame` that are kept in a game's `state` column."""

    board_version: Annotated[int, StoredAs("face")]
    table: Table


StateForm = StoredForm(State, form_1.state)
TurnForm = StoredForm(Turn, form_1.turn)
