"""SQLite, through aiosqlite: one connection that writes, and one that reads beside it."""

import asyncio
import logging
import os
import sqlite3
import stat
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from itertools import zip_longest
from pathlib import Path

import aiosqlite
import filelock

from bot.store.database import Conflict, Row, Shards, Sql, StoreError, Write

log = logging.getLogger(__name__)

PRIVATE_MODE = 0o600  # a database holds the seeds of open games, and live tokens
LOCK_SUFFIX = ".lock"
SIDE_SUFFIXES = ("-wal", "-shm", "-journal", LOCK_SUFFIX)
BUSY_SECONDS = 1.0  # how long to wait for another process's write
QUEUE_SECONDS = 10.0  # how long to wait for this process's other writes
START_UP_TRIES = 30
SMALL_FILE = 32 * 1024 * 1024  # bytes, which can be rebuilt while someone waits for an answer


@contextmanager
def _translate_errors(path: Path) -> Iterator[None]:
    """Turn SQLite's errors into `Conflict` or `StoreError`."""
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise Conflict(str(error)) from error
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"cannot use the database {path}: {str(error) or 'it is too busy'}") from error


def _tighten(file: Path) -> None:
    """Take away other accounts' rights to a file, if it exists. If that is not allowed, log a warning."""
    try:
        mode = file.stat().st_mode
        if stat.S_ISREG(mode) and mode & (stat.S_IRWXG | stat.S_IRWXO):
            file.chmod(mode & PRIVATE_MODE)
    except FileNotFoundError:
        pass
    except OSError as error:
        log.warning("other accounts can use %s, and its mode cannot be changed: %s", file, error.strerror)


def _make_private(path: Path) -> None:
    """Create a database's file for its owner alone, or tighten the one that exists and the files beside it.

    SQLite gives the side files that it creates later the mode of the database.
    """
    path = Path(os.path.realpath(path))  # side files lie beside the target of a link
    # An existing file is never opened here: closing it would drop the locks that SQLite holds on it in this process.
    with suppress(FileExistsError):
        path.touch(PRIVATE_MODE, exist_ok=False)
    for suffix in ("", *SIDE_SUFFIXES):
        _tighten(Path(f"{path}{suffix}"))


def _batches(group: Sequence[Sequence[Write]]) -> Iterator[list[Write]]:
    """Yield several callers' writes in batches that share a statement, keeping each caller's in order.

    A batch takes only one trip to SQLite's thread.
    """
    for writes in zip_longest(*group):
        alike = defaultdict(list)
        for write in filter(None, writes):
            alike[write.sql].append(write)
        yield from alike.values()


class _Connection:
    """One aiosqlite connection, as an `Sql`."""

    def __init__(self, connection: aiosqlite.Connection, path: Path) -> None:
        self.raw = connection
        self.path = path

    @classmethod
    async def open(cls, path: Path) -> "_Connection":
        uri = f"{path.absolute().as_uri()}?mode=rw"
        with _translate_errors(path):
            sqlite3.connect(uri, uri=True).close()  # fails here, not in a thread that outlives the loop
            return cls(await aiosqlite.connect(uri, uri=True, isolation_level=None, timeout=BUSY_SECONDS), path)

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        with _translate_errors(self.path):
            return list(await self.raw.execute_fetchall(sql, values))

    async def execute(self, sql: str, *values: object) -> int:
        with _translate_errors(self.path):
            return (await self.raw.execute(sql, values)).rowcount

    async def execute_many(self, sql: str, rows: Sequence[Row]) -> None:
        with _translate_errors(self.path):
            await self.raw.executemany(sql, rows)

    async def _write_all(self, alike: Sequence[Write]) -> None:
        """Run writes that share a statement, and check that each changed a row if it has to.

        Comparing the total is enough, because a write that is checked changes one row at most.
        """
        with _translate_errors(self.path):
            changed = (await self.raw.executemany(alike[0].sql, [write.values for write in alike])).rowcount
        if changed < len(alike):
            alike[0].check(rows_changed=0)

    async def commit_together(self, group: Sequence[Sequence[Write]]) -> list[Exception | None]:
        """Commit several callers' writes with one wait for the disk. Return each caller's error, or None."""
        several = sum(map(len, group)) > 1  # a single statement commits by itself, and needs no transaction
        try:
            async with self.transaction() if several else nullcontext():
                for alike in _batches(group):
                    await self._write_all(alike)
        except Exception as error:
            if len(group) == 1 or isinstance(error, StoreError):
                return [error] * len(group)
            half = len(group) // 2  # try each half again, so that only the caller at fault gets the error
            return await self.commit_together(group[:half]) + await self.commit_together(group[half:])
        return [None] * len(group)

    async def empty_log(self) -> bool:
        """Move the write-ahead log into the file, and cut it to nothing. Return False if a reader still needs it."""
        return not (await self.fetch("PRAGMA wal_checkpoint(TRUNCATE)"))[0][0]

    async def run_when_unlocked(self, sql: str) -> None:
        """Run a statement, retrying while the database is locked by another process that is starting too."""
        for tries_left in reversed(range(START_UP_TRIES)):
            try:
                await self.fetch(sql)
                return
            except StoreError as error:
                if not tries_left or "locked" not in str(error):
                    raise
                await asyncio.sleep(0.1)

    @asynccontextmanager
    async def until_commit(self) -> AsyncIterator[Sql]:
        """Commit when the block ends, or roll back on any exception. The block itself begins the transaction."""
        try:
            yield self
            await self.execute("COMMIT")
        except BaseException:
            with suppress(sqlite3.Error):
                await self.raw.rollback()
            raise

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Sql]:
        async with self.until_commit():
            await self.execute("BEGIN IMMEDIATE")
            yield self


class Sqlite:
    """A `Database` in a SQLite file."""

    def __init__(self, writer: _Connection, reader: _Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._lock = asyncio.Lock()  # held by whoever is using the writer
        self._waiting: dict[asyncio.Future[None], Sequence[Write]] = {}
        self._committing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path, create: bool) -> "Sqlite":
        if not create and not path.exists():
            raise StoreError(f"there is no database at {path}")
        if not path.parent.is_dir():
            raise StoreError(f"cannot use the database {path}: the folder {path.parent} does not exist")
        if create:
            with _translate_errors(path):
                _make_private(path)
        database = cls(await _Connection.open(path), await _Connection.open(path))
        try:
            for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
                await database._writer.run_when_unlocked(f"PRAGMA {pragma}")
        except BaseException:
            await database.aclose()
            raise
        return database

    @asynccontextmanager
    async def _writing(self) -> AsyncIterator[_Connection]:
        """Borrow the writing connection, waiting up to `QUEUE_SECONDS` for it."""
        with _translate_errors(self._writer.path):
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._lock.acquire()
        try:
            yield self._writer
        finally:
            self._lock.release()

    async def fetch(self, sql: str, *values: object) -> Sequence[Row]:
        return await self._reader.fetch(sql, *values)

    async def execute(self, sql: str, *values: object) -> int:
        async with self._writing() as writer:
            return await writer.execute(sql, *values)

    async def commit(self, writes: Sequence[Write]) -> None:
        """Make these writes, all or none.

        Whatever arrives during one commit shares the next, so a busy bot waits for the disk less often.
        """
        done = asyncio.get_running_loop().create_future()
        self._waiting[done] = writes
        if self._committing is None:
            self._committing = asyncio.create_task(self._commit_waiting())
        await done

    async def _commit_waiting(self) -> None:
        """Commit the waiting writes in groups until none are left, and tell each caller how theirs went."""
        try:
            while group := self._waiting:
                self._waiting = {}
                try:
                    async with self._writing() as writer:
                        errors = await writer.commit_together(list(group.values()))
                except Exception as failure:
                    errors = [failure] * len(group)
                for done, error in zip(group, errors, strict=True):
                    if done.cancelled():
                        continue
                    if error:
                        done.set_exception(error)
                    else:
                        done.set_result(None)
        finally:
            for done in (*group, *self._waiting):  # there are none unless this task was cancelled
                done.cancel()
            self._waiting = {}
            self._committing = None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Sql]:
        async with self._writing() as writer, writer.transaction():
            yield writer

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Sql]:
        connection = await _Connection.open(self._reader.path)
        try:
            await connection.execute("BEGIN")
            yield connection
        finally:
            await connection.raw.close()

    @asynccontextmanager
    async def schema_change(self) -> AsyncIterator[Sql]:
        async with self._writing() as writer, writer.until_commit():
            await writer.run_when_unlocked("PRAGMA journal_mode = WAL")
            await writer.run_when_unlocked("BEGIN IMMEDIATE")
            yield writer

    @asynccontextmanager
    async def claim(self, shards: Shards) -> AsyncIterator[None]:
        path = self._writer.path
        lock = filelock.FileLock(f"{path.resolve()}{LOCK_SUFFIX}", mode=PRIVATE_MODE)
        with _translate_errors(path):
            try:
                lock.acquire(blocking=False)
            except filelock.Timeout:
                raise StoreError(f"another sorrybot is already running on {path}: stop that one first") from None
        try:
            yield
        finally:
            lock.release()

    async def has_table(self, name: str) -> bool:
        await self._reader.run_when_unlocked("SELECT count(*) FROM sqlite_master")
        return bool(await self.fetch("SELECT 1 FROM sqlite_master WHERE name = ?", name))

    async def empty_log(self) -> None:
        async with self._writing() as writer:
            await writer.empty_log()

    async def is_quick_to_wipe(self) -> bool:
        ((size,),) = await self.fetch("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return bool(size <= SMALL_FILE)

    async def wipe(self) -> bool:
        """Rebuild the file, and empty the log.

        `secure_delete` zeroes a deleted row, but not the copies of its keys that were left behind in unused parts of
        index pages when those were split. Only a rebuild removes those.
        """
        async with self._writing() as writer:
            if not await writer.empty_log():  # beside a reader, a rebuild would only add a whole copy to the log
                return False
            await writer.execute("VACUUM")
            return await writer.empty_log()

    async def copy_to(self, path: Path) -> None:
        await self._reader.execute("VACUUM INTO ?", str(path))

    async def aclose(self) -> None:
        if self._committing:
            await asyncio.wait([self._committing])  # which returns even if that was cancelled
        await self._reader.raw.close()
        await self._writer.raw.close()
