"""PostgreSQL, through a pool of asyncpg connections."""

import asyncio
import errno
import itertools
import logging
import re
import socket
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, contextmanager, suppress
from functools import lru_cache
from typing import Any

import asyncpg

from bot.store.database import (
    ALL_SHARDS,
    Conflict,
    NoNetwork,
    Row,
    Shards,
    Sql,
    StoreError,
    UnconfirmedCommit,
    Write,
    apply,
)

log = logging.getLogger(__name__)

POOL_SIZE = 10
CONNECT_SECONDS = 5.0
COMMAND_SECONDS = 10.0
SCHEMA_LOCK = 0x534F525259  # any number that other programs are unlikely to pick
SHARD_LOCKS, EVERY_SHARD = 0x534F5252, -1
RECLAIM_SECONDS = 2.0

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
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", url: str) -> None:
        self._pool, self._url = pool, url
        self._turns = asyncio.Semaphore(POOL_SIZE)  # the pool lets newcomers pass those who wait, which can starve one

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
            except OSError as error:
                if isinstance(error, socket.gaierror | TimeoutError) or error.errno in (
                    errno.ENETUNREACH,
                    errno.EHOSTUNREACH,
                ):
                    raise NoNetwork(f"cannot reach PostgreSQL: {str(error) or 'it did not answer in time'}") from error
                raise
            except (ValueError, OverflowError):  # their messages can quote a piece of the password
                raise StoreError(
                    "DATABASE_URL is not a valid PostgreSQL address (percent-encode signs in the password)"
                ) from None
        return cls(pool, url)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[_Connection]:
        async with AsyncExitStack() as held:
            with _translated():
                async with asyncio.timeout(COMMAND_SECONDS):
                    await held.enter_async_context(self._turns)
                    connection = await self._pool.acquire()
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

    async def _lock(self, shards: Shards) -> Any:
        """Advisory locks last as long as their connection, so it is not one of the pool's."""
        whole = shards == ALL_SHARDS
        wanted = [("" if whole else "_shared", EVERY_SHARD), *(("", shard) for shard in shards.ids)]
        with _translated():
            holder = await asyncpg.connect(self._url, timeout=CONNECT_SECONDS, command_timeout=COMMAND_SECONDS)
            try:
                # If this machine loses power, the server notices and lets go within a minute.
                await holder.execute("SET tcp_keepalives_idle = 20; SET tcp_keepalives_interval = 4")
                for kind, key in wanted:
                    if not await holder.fetchval(f"SELECT pg_try_advisory_lock{kind}($1, $2)", SHARD_LOCKS, key):
                        which = "" if key == EVERY_SHARD else f"shard {key} of "
                        cure = "stop that one first, or give each its own SHARD_IDS"
                        raise StoreError(f"another sorrybot is already running on {which}this database: {cure}")
            except BaseException:
                holder.terminate()
                raise
        return holder

    async def _hold(self, holder: Any, shards: Shards) -> None:
        """A restart of the server drops the locks."""
        try:
            while True:
                await asyncio.sleep(RECLAIM_SECONDS)
                try:
                    with suppress(*_FAILURES):
                        await holder.execute("SELECT 1")
                    holder = await self._lock(shards) if holder.is_closed() else holder
                except StoreError as error:
                    log.warning("cannot claim this process's shards again: %s", error)
        finally:
            holder.terminate()

    @asynccontextmanager
    async def claim(self, shards: Shards) -> AsyncIterator[None]:
        holding = asyncio.create_task(self._hold(await self._lock(shards), shards))
        try:
            await asyncio.sleep(0)  # a task that is cancelled before it starts never runs its `finally`
            yield
        finally:
            holding.cancel()
            await asyncio.wait([holding])

    async def has_table(self, name: str) -> bool:
        return bool((await self.fetch("SELECT to_regclass(?) IS NOT NULL", name))[0][0])

    async def empty_log(self) -> None:
        """Do nothing: the server looks after its own files, and autovacuum reclaims deleted rows."""

    async def is_quick_to_wipe(self) -> bool:
        return True

    async def wipe(self) -> bool:
        """Do nothing, as `empty_log` does."""
        return True

    async def aclose(self) -> None:
        self._pool.terminate()
