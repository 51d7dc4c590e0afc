"""What the rest of the store needs from a database, and how to open one."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypeAlias

Row: TypeAlias = Sequence[Any]
POSTGRES = ("postgresql://", "postgres://")


class StoreError(Exception):
    """The database could not be used, and nothing was changed. The message holds no password."""


class UnconfirmedCommit(StoreError):
    """The connection failed during a commit, which may or may not have taken effect."""


class Conflict(Exception):
    """Someone else got there first."""


class Write(NamedTuple):
    """A statement whose result is not needed, so that several can go to the database together."""

    sql: str
    values: Row
    if_no_row: type[Exception] | None = None  # raised, and all undone, if it changes nothing

    def check(self, rows_changed: int) -> None:
        if self.if_no_row and not rows_changed:
            raise self.if_no_row


class Sql(Protocol):
    """Runs statements whose parameters are written `?`. A broken unique index raises `Conflict`."""

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]: ...

    async def execute(self, sql: str, *values: object) -> int:
        """Gives the number of rows changed."""

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None: ...


class Database(Protocol):
    async def fetch(self, sql: str, *values: object) -> Sequence[Row]: ...

    async def execute(self, sql: str, *values: object) -> int: ...

    async def commit(self, writes: Sequence[Write]) -> None:
        """Make these writes, all or none. It is the quick form of a transaction that reads nothing.

        Cancelling the wait does not take them back.
        """

    def transaction(self) -> AbstractAsyncContextManager[Sql]: ...

    def snapshot(self) -> AbstractAsyncContextManager[Sql]:
        """Reads that all see one moment, while others go on writing."""

    def schema_change(self) -> AbstractAsyncContextManager[Sql]:
        """A transaction that waits for any other process's schema change."""

    async def has_table(self, name: str) -> bool: ...

    async def wipe_deleted(self) -> None:
        """Remove what traces of deleted rows can be removed."""

    async def close(self) -> None: ...


async def apply(sql: Sql, writes: Sequence[Write]) -> None:
    """Make writes inside a transaction."""
    for write in writes:
        write.check(await sql.execute(write.sql, *write.values))


def sqlite_path(url: str) -> Path | None:
    """The file that a DATABASE_URL names, or None for PostgreSQL."""
    return None if url.startswith(POSTGRES) else Path(url.removeprefix("sqlite:///")).expanduser()


async def _connect(url: str, create: bool) -> Database:
    if (path := sqlite_path(url)) is not None:
        from bot.store.sqlite import Sqlite

        return await Sqlite.open(path, create)
    try:
        from bot.store.postgres import Postgres
    except ModuleNotFoundError:
        raise StoreError('PostgreSQL needs the postgres extra: pip install ".[postgres]"') from None
    return await Postgres.open(url)


@asynccontextmanager
async def open_database(url: str, *, write: bool = True, any_age: bool = False) -> AsyncIterator[Database]:
    """To write, the database is created or migrated as needed. To read, it is left as it is.

    A reader needs this version's schema, unless it can do with one of `any_age`, or none yet.
    """
    from bot.store.migrate import check_schema, migrate

    database = await _connect(url, write)
    try:
        await (migrate(database) if write else check_schema(database, any_age))
        yield database
    finally:
        await database.close()
