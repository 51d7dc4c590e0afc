"""PostgreSQL, through a pool of asyncpg connections."""

import itertools
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from typing import Any

import asyncpg

from bot.store.database import Conflict, Row, Sql, StoreError, UnconfirmedCommit, Write, apply

POOL_SIZE = 10
CONNECT_SECONDS = 5.0
COMMAND_SECONDS = 10.0
SCHEMA_LOCK = 0x534F525259  # any number that other programs are unlikely to pick

_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


@lru_cache(maxsize=256)
def _numbered(sql: str) -> str:
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


@contextmanager
def _translated(failure: type[StoreError] = StoreError) -> Iterator[None]:
    try:
        yield
    except asyncpg.IntegrityConstraintViolationError as error:
        raise Conflict(str(error)) from error
    except _FAILURES as error:
        raise failure(f"cannot use PostgreSQL: {str(error) or 'it did not answer in time'}") from error


class _Connection:
    def __init__(self, connection: Any) -> None:
        self.raw = connection

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        with _translated():
            return [tuple(row) for row in await self.raw.fetch(_numbered(sql), *values)]

    async def execute(self, sql: str, *values: object) -> int:
        with _translated():
            count = (await self.raw.execute(_numbered(sql), *values)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        with _translated():
            await self.raw.executemany(_numbered(sql), rows)


async def _keep_session(connection: object) -> None:
    """Nothing here outlives a transaction, so a released connection needs no round trip to reset it."""


class Postgres:
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool

    @classmethod
    async def open(cls, url: str) -> "Postgres":
        with _translated():
            try:
                pool = await asyncpg.create_pool(
                    url,
                    min_size=1,
                    max_size=POOL_SIZE,
                    timeout=CONNECT_SECONDS,
                    command_timeout=COMMAND_SECONDS,
                    reset=_keep_session,
                )
            except (ValueError, OverflowError):  # their messages can quote a piece of the password
                raise StoreError(
                    "DATABASE_URL is not a valid PostgreSQL address (percent-encode signs in the password)"
                ) from None
        return cls(pool)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[_Connection]:
        with _translated():
            connection = await self._pool.acquire(timeout=COMMAND_SECONDS)
        try:
            yield _Connection(connection)
        finally:
            with suppress(*_FAILURES):  # the pool drops such a connection, and its work is done or reported
                await self._pool.release(connection, timeout=CONNECT_SECONDS)

    @asynccontextmanager
    async def _begun(self, begin: str) -> AsyncIterator[Sql]:
        async with self._connection() as connection:
            await connection.execute(begin)
            try:
                yield connection
            except BaseException:
                with suppress(StoreError):  # a lost connection rolls back by itself
                    await connection.execute("ROLLBACK")
                raise
            with _translated(UnconfirmedCommit):
                await connection.raw.execute("COMMIT")

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        async with self._connection() as connection:
            return await connection.fetch(sql, *values)

    async def execute(self, sql: str, *values: object) -> int:
        async with self._connection() as connection:
            return await connection.execute(sql, *values)

    async def commit(self, writes: Sequence[Write]) -> None:
        alone = len(writes) == 1  # and so its own commit
        async with self._connection() if alone else self.transaction() as sql:
            try:
                await apply(sql, writes)
            except StoreError as error:
                raise (UnconfirmedCommit(*error.args) if alone else error) from None

    def transaction(self) -> AbstractAsyncContextManager[Sql]:
        return self._begun("BEGIN")

    def snapshot(self) -> AbstractAsyncContextManager[Sql]:
        return self._begun("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def schema_change(self) -> AbstractAsyncContextManager[Sql]:
        return self._begun(f"BEGIN; SELECT pg_advisory_xact_lock({SCHEMA_LOCK})")

    async def has_table(self, name: str) -> bool:
        return bool((await self.fetch("SELECT to_regclass(?) IS NOT NULL", name))[0][0])

    async def wipe_deleted(self) -> None:
        """Autovacuum reclaims deleted rows."""

    async def aclose(self) -> None:
        self._pool.terminate()
