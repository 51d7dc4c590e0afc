"""How a SQL table declares whom and what it names, and how long its rows live.

Forgetting a person, purging a server, housekeeping and copying all work from a list of these declarations, and tests
hold the schema and docs/privacy.md against that list.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Protocol, TypeAlias

from bot.store.codec import Form, StoredForm
from bot.store.database import Database, Write
from bot.table.clock import DAY
from bot.table.marks import blurred
from bot.table.state import Change


class OnForget(Enum):
    """What forgetting a person does to a row that has their id in a column."""

    DELETE_ROW = auto()
    BLUR = auto()  # the id becomes its `blurred` form
    KEEP = auto()  # it is a server's decision about them, which they must not be able to undo
    BY_SCRUB = auto()  # the column mirrors a stored form, so the `scrub` of this table or of a parent clears it


class RunningGames(Protocol):
    """What a scrub needs of the running bot, so that it changes a game by the same path as a player does."""

    @property
    def database(self) -> Database: ...

    @property
    def now(self) -> Callable[[], float]: ...

    def lock(self, channel: int) -> AbstractAsyncContextManager[object]: ...

    async def change(self, channel: int, game: int, change: Change, *, leave_to_loop: bool) -> object: ...


# Takes a person out of the stored forms in one table, and deletes any of their rows that cannot be read.
Scrub: TypeAlias = Callable[[RunningGames, int], Awaitable[None]]


@dataclass(frozen=True, slots=True)
class Expiry:
    """How long a row lives, counted from the time in one of its columns. That column needs an index."""

    column: str
    seconds: float
    in_days: bool = False  # the column counts days since 1970, and the time runs from the end of that day
    # Deletes the rows from before a time, where more has to go with them than a cascade takes.
    delete: Callable[[Database, float], Awaitable[None]] | None = None


@dataclass(frozen=True, slots=True)
class DeclaredTable:
    """One SQL table. Without an `expiry`, a row lives until its person, its server or its parent goes."""

    name: str
    privacy_row: str  # the title of the row of docs/privacy.md that tells of it
    people: Mapping[str, OnForget] = field(default_factory=dict)  # each column that names a person
    server: str | None = None  # the column that names a server, which needs an index
    parent: str | None = None  # the table whose deletions cascade to this one
    expiry: Expiry | None = None
    forms: Mapping[str, StoredForm[Any] | type[Form]] = field(default_factory=dict)  # by column
    scrub: Scrub | None = None  # needed if a form holds a `Person`
    copied: bool = True  # False if its rows mean nothing in another database


# Every table of a database, each after those that it depends on.
Declarations: TypeAlias = Sequence[DeclaredTable]


async def forget_person(running: RunningGames, declared: Declarations, person: int) -> None:
    """Take a person out of every table. Later tables go first, so that no feature seats them in a game again."""
    writes = []
    for table in reversed(declared):
        if table.scrub:
            await table.scrub(running, person)
        for column, action in table.people.items():
            if action is OnForget.DELETE_ROW:
                writes.append(Write(f"DELETE FROM {table.name} WHERE {column} = ?", (person,)))
            elif action is OnForget.BLUR:
                writes.append(
                    Write(f"UPDATE {table.name} SET {column} = ? WHERE {column} = ?", (blurred(person), person))
                )
    await running.database.commit(writes)


async def is_kept(database: Database, declared: Declarations, person: int) -> bool:
    """Return whether a person's id is in any column that forgetting leaves alone."""
    for table in declared:
        for column, action in table.people.items():
            query = f"SELECT 1 FROM {table.name} WHERE {column} = ? LIMIT 1"
            if action is OnForget.KEEP and await database.fetch(query, person):
                return True
    return False


def server_deletions(declared: Declarations, server: int) -> list[Write]:
    """Return the writes that delete all of one server's rows."""
    by_server = (table for table in reversed(declared) if table.server)
    return [Write(f"DELETE FROM {table.name} WHERE {table.server} = ?", (server,)) for table in by_server]


async def delete_expired(database: Database, table: DeclaredTable, now: float) -> None:
    """Delete the rows of one table whose time is up."""
    expiry = table.expiry
    if expiry is None:
        return
    before = now - expiry.seconds
    if expiry.in_days:
        before = int(before // DAY)
    if expiry.delete:
        await expiry.delete(database, before)
    else:
        await database.execute(f"DELETE FROM {table.name} WHERE {expiry.column} < ?", before)
