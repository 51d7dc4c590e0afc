"""What the rest of the store needs from a database."""

from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, NamedTuple, Protocol, TypeAlias

Row: TypeAlias = Sequence[Any]


class StoreError(Exception):
    """Raised when the database could not be used, and nothing was changed. The message holds no password."""


class UnconfirmedCommit(StoreError):
    """Raised when the connection failed during a commit, which may or may not have taken effect."""


class NoNetwork(StoreError):
    """Raised when there is no route to the database's machine, as may be so for a while after a boot."""


class Conflict(Exception):
    """Raised when a write breaks a constraint or finds a newer version, because another write came first."""


def shard_of(server: int | None, total: int) -> int:
    """Return a server's shard, by Discord's formula. None stands for DMs."""
    return ((server or 0) >> 22) % total


class Shards(NamedTuple):
    """The shards that a process serves."""

    total: int
    ids: tuple[int, ...]

    def filter(self, column: str) -> str:
        """Return the SQL condition that the server id in a column belongs to one of these shards."""
        return f"({column} >> 22) % {self.total:d} IN ({', '.join(f'{shard:d}' for shard in self.ids)})"

    def serves(self, server: int | None) -> bool:
        """Return whether a server belongs to one of these shards. None stands for DMs."""
        return shard_of(server, self.total) in self.ids

    @classmethod
    def of(cls, total: int | None, ids: tuple[int, ...] | None) -> "Shards":
        """Return the shards that the settings name, or `ALL_SHARDS` if they name none."""
        return cls(total, ids) if total and ids else ALL_SHARDS


ALL_SHARDS = Shards(1, (0,))


class Write(NamedTuple):
    """A statement whose result is not needed, so that several can go to the database together."""

    sql: str
    values: Row
    if_no_row: type[Exception] | None = None  # raised, and all undone, if it changes nothing

    def check(self, rows_changed: int) -> None:
        """Raise `if_no_row`, if there is one and the statement changed nothing."""
        if self.if_no_row and not rows_changed:
            raise self.if_no_row


class Sql(Protocol):
    """A runner of statements whose parameters are written `?`. A broken unique index raises `Conflict`."""

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]: ...

    async def execute(self, sql: str, *values: object) -> int:
        """Run a statement, and return the number of rows changed."""

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None: ...


class Database(Protocol):
    """A connection to SQLite or to PostgreSQL."""

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]: ...

    async def execute(self, sql: str, *values: object) -> int: ...

    async def commit(self, writes: Sequence[Write]) -> None:
        """Make these writes, all or none. It is the quick form of a transaction that reads nothing.

        Cancelling the wait does not take them back.
        """

    def transaction(self) -> AbstractAsyncContextManager[Sql]:
        """Open a transaction, which commits when its block ends and rolls back on an exception."""

    def snapshot(self) -> AbstractAsyncContextManager[Sql]:
        """Open a view whose reads all see one moment, while others go on writing."""

    def schema_change(self) -> AbstractAsyncContextManager[Sql]:
        """Open a transaction that waits for any other process's schema change."""

    def claim(self, shards: Shards) -> AbstractAsyncContextManager[None]:
        """Lock these shards for this process, or raise `StoreError` if another serves them.

        Two processes would each take the other's boards for old ones.
        """

    async def has_table(self, name: str) -> bool: ...

    async def empty_log(self) -> None:
        """Remove the copies of deleted rows that are cheap to remove, if nothing is still reading them."""

    async def is_quick_to_wipe(self) -> bool:
        """Return whether `wipe` is quick enough for someone to wait for it."""

    async def wipe(self) -> bool:
        """Remove every trace of deleted rows from the files. Return False if a reader still needs them."""

    async def aclose(self) -> None: ...


async def apply(sql: Sql, writes: Sequence[Write]) -> None:
    """Make writes inside a transaction."""
    for write in writes:
        write.check(await sql.execute(write.sql, *write.values))
