"""PostgreSQL, through a pool of asyncpg connections."""

import asyncio
import errno
import itertools
import logging
import re
import socket
import ssl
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
from bot.store.postgres_address import NEEDS_SESSION, NOT_AN_ADDRESS, Address, parse_address

log = logging.getLogger(__name__)

POOL_SIZE = 10
RELEASE_SECONDS = 5.0
COMMAND_SECONDS = 10.0
SCHEMA_LOCK = 0x534F525259  # any number that other programs are unlikely to pick
SHARD_LOCKS = 0x534F5252  # the first key of every shard's advisory lock; the second is the shard
EVERY_SHARD = -1  # the second key of the lock that an unsharded process holds alone, and sharded ones share
RECLAIM_SECONDS = 2.0
POOLER_CHECK_ROUNDS = 12

_FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


@lru_cache(maxsize=256)
def _number_parameters(sql: str) -> str:
    """Return a statement with each `?` replaced by PostgreSQL's $1, $2 and so on."""
    numbers = itertools.count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


@contextmanager
def _translate_errors(failure: type[StoreError] = StoreError) -> Iterator[None]:
    """Turn asyncpg's errors into `Conflict`, or into `failure`."""
    try:
        yield
    except asyncpg.IntegrityConstraintViolationError as error:
        raise Conflict(str(error)) from error
    except _FAILURES as error:
        raise failure(f"cannot use PostgreSQL: {str(error) or 'it did not answer in time'}") from error


@contextmanager
def _explain_start_up_errors() -> Iterator[None]:
    """Turn errors of the first connections into `NoNetwork`, or into a `StoreError` that says what to change."""
    try:
        yield
    except ssl.SSLCertVerificationError as error:
        cure = "check the host's name, and set sslrootcert in DATABASE_URL to your provider's CA certificate"
        raise StoreError(f"cannot trust PostgreSQL's certificate ({error.verify_message}): {cure}") from error
    except OSError as error:
        no_route = error.errno in (errno.ENETUNREACH, errno.EHOSTUNREACH)
        if no_route or isinstance(error, socket.gaierror | TimeoutError):
            raise NoNetwork(f"cannot reach PostgreSQL: {str(error) or 'it did not answer in time'}") from error
        raise
    except asyncpg.UndefinedObjectError as error:  # a parameter that neither asyncpg nor the server knows
        raise StoreError(f"cannot use PostgreSQL: {error}: remove it from DATABASE_URL") from error
    except (ValueError, OverflowError) as error:  # their messages can quote a piece of the password
        if str(error).startswith("root certificate file"):
            cure = "add sslrootcert=system to DATABASE_URL (or, for system, the path of your provider's CA certificate)"
            raise StoreError(f"cannot check PostgreSQL's certificate: {cure}") from None
        raise StoreError(NOT_AN_ADDRESS) from None


def _keep_alive(connection: Any, options: dict[int, int]) -> None:
    """Turn on TCP keepalives for an asyncpg connection, with these values by TCP option."""
    raw = connection._transport.get_extra_info("socket")  # asyncpg has no public way to its socket
    if raw.family not in (socket.AF_INET, socket.AF_INET6):
        return
    try:
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for option, value in options.items():
            raw.setsockopt(socket.IPPROTO_TCP, option, value)
    except OSError as error:
        connection.terminate()
        raise StoreError(f"cannot set the keepalives that DATABASE_URL asks for: {error.strerror}") from error


async def _connect(address: Address, **options: Any) -> "asyncpg.Connection[asyncpg.Record]":
    """Open one connection as the address asks. `options` are passed on to asyncpg."""
    connection: asyncpg.Connection[asyncpg.Record] = await asyncpg.connect(
        address.url,
        timeout=address.connect_seconds,
        command_timeout=COMMAND_SECONDS,
        ssl=True if address.trust_system else None,  # None leaves it to the address's sslmode
        **options,
    )
    if address.keepalives is not None:
        _keep_alive(connection, address.keepalives)
    return connection


async def _shares_sessions(address: Address) -> bool:
    """Return whether the address leads to a pooler that lends a server's session for one transaction at a time.

    Behind one, prepared statements go missing and the shards' locks outlive the bot. No pooler tells its mode, so
    this asks two connections which process serves them. With sessions of their own, each always names the same
    one, and never the other's. Nothing is left behind, since the statements are not cached.
    """
    which_process = "SELECT pg_backend_pid()"
    async with AsyncExitStack() as opened:
        first = await _connect(address, statement_cache_size=0)
        opened.push_async_callback(first.close, timeout=RELEASE_SECONDS)
        process = await first.fetchval(which_process)
        if process == first.get_server_pid():  # a pooler greets its clients with a number that it makes up
            return False
        second = await _connect(address, statement_cache_size=0)
        opened.push_async_callback(second.close, timeout=RELEASE_SECONDS)
        for _ in range(POOLER_CHECK_ROUNDS):  # a busy pooler can pass one round by chance
            if await first.fetchval(which_process) != process or await second.fetchval(which_process) == process:
                return True
    return False


class _Connection:
    """One asyncpg connection, as an `Sql`."""

    def __init__(self, connection: Any) -> None:
        self.raw = connection

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        with _translate_errors():
            return [tuple(row) for row in await self.raw.fetch(_number_parameters(sql), *values)]

    async def execute(self, sql: str, *values: object) -> int:
        with _translate_errors():
            count = (await self.raw.execute(_number_parameters(sql), *values)).rpartition(" ")[2]
        return int(count) if count.isdigit() else 0

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        with _translate_errors():
            await self.raw.executemany(_number_parameters(sql), rows)


async def _skip_reset(connection: object) -> None:
    """Skip the pool's reset of a released connection, to save a round trip. Nothing here outlives a transaction."""


class Postgres:
    """A `Database` on a PostgreSQL server."""

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", address: Address) -> None:
        self._pool = pool
        self._address = address
        self._turns = asyncio.Semaphore(POOL_SIZE)  # the pool lets newcomers pass those who wait, which can starve one

    @classmethod
    async def open(cls, url: str) -> "Postgres":
        address = parse_address(url)

        async def connect(*_no_url: object, **options: Any) -> "asyncpg.Connection[asyncpg.Record]":
            return await _connect(address, **options)

        with _translate_errors(), _explain_start_up_errors():
            if await _shares_sessions(address):
                raise StoreError(NEEDS_SESSION)
            pool = await asyncpg.create_pool(connect=connect, min_size=1, max_size=POOL_SIZE, reset=_skip_reset)
        return cls(pool, address)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[_Connection]:
        """Borrow a connection from the pool, in order of arrival."""
        async with AsyncExitStack() as held:
            with _translate_errors():
                async with asyncio.timeout(COMMAND_SECONDS):
                    await held.enter_async_context(self._turns)
                    connection = await self._pool.acquire()
            try:
                yield _Connection(connection)
            finally:
                with suppress(*_FAILURES):  # the pool drops such a connection, and its work is done or reported
                    await self._pool.release(connection, timeout=RELEASE_SECONDS)

    @asynccontextmanager
    async def _transaction(self, begin: str) -> AsyncIterator[Sql]:
        """Run a transaction that starts with the statement `begin`. Commit it, or roll it back on any exception."""
        async with self._connection() as connection:
            await connection.execute(begin)
            try:
                yield connection
            except BaseException:
                with suppress(StoreError):  # a lost connection rolls back by itself
                    await connection.execute("ROLLBACK")
                raise
            with _translate_errors(UnconfirmedCommit):
                await connection.raw.execute("COMMIT")

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        async with self._connection() as connection:
            return await connection.fetch(sql, *values)

    async def execute(self, sql: str, *values: object) -> int:
        async with self._connection() as connection:
            return await connection.execute(sql, *values)

    async def commit(self, writes: Sequence[Write]) -> None:
        alone = len(writes) == 1  # a single statement commits by itself, and needs no transaction
        async with self._connection() if alone else self.transaction() as sql:
            try:
                await apply(sql, writes)
            except StoreError as error:
                if alone:
                    raise UnconfirmedCommit(*error.args) from None
                raise error from None

    def transaction(self) -> AbstractAsyncContextManager[Sql]:
        return self._transaction("BEGIN")

    def snapshot(self) -> AbstractAsyncContextManager[Sql]:
        return self._transaction("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")

    def schema_change(self) -> AbstractAsyncContextManager[Sql]:
        return self._transaction(f"BEGIN; SELECT pg_advisory_xact_lock({SCHEMA_LOCK})")

    async def _lock_shards(self, shards: Shards) -> Any:
        """Take these shards' advisory locks, and return the connection that holds them.

        The locks last as long as their connection, so it is not one of the pool's.
        """
        whole = shards == ALL_SHARDS
        wanted = [("" if whole else "_shared", EVERY_SHARD), *(("", shard) for shard in shards.ids)]
        with _translate_errors():
            holder = await _connect(self._address)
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

    async def _keep_shards_locked(self, holder: Any, shards: Shards) -> None:
        """Keep the shards' locks until cancelled, taking them again if a restart of the server drops them."""
        try:
            while True:
                await asyncio.sleep(RECLAIM_SECONDS)
                try:
                    with suppress(*_FAILURES):
                        await holder.execute("SELECT 1")
                    if holder.is_closed():
                        holder = await self._lock_shards(shards)
                except StoreError as error:
                    log.warning("cannot claim this process's shards again: %s", error)
        finally:
            holder.terminate()

    @asynccontextmanager
    async def claim(self, shards: Shards) -> AsyncIterator[None]:
        holding = asyncio.create_task(self._keep_shards_locked(await self._lock_shards(shards), shards))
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
