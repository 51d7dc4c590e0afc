"""Copy a whole database: to a backup file, or into another database."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.database import Conflict, Database, Sql, StoreError
from bot.store.declared import Declarations
from bot.store.migrate import check_schema, shipped_migrations
from bot.store.opener import open_database
from bot.store.sqlite import PRIVATE_MODE, Sqlite

CHUNK = 2000


async def backup(database: Database, path: Path) -> None:
    """Write a consistent copy of a SQLite database. The file appears only once it is whole."""
    if not isinstance(database, Sqlite):
        raise StoreError("backup copies SQLite databases; for PostgreSQL use pg_dump")
    if path.exists():
        raise StoreError(f"{path} already exists; choose a new name")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        partial.touch(PRIVATE_MODE)
        await database.copy_to(partial)
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise StoreError(f"cannot write {path}: {error.strerror}") from error
    finally:
        partial.unlink(missing_ok=True)


@asynccontextmanager
async def _at_latest_schema(source: Database) -> AsyncIterator[Database]:
    """Yield the database itself or, if its schema is older, an upgraded temporary copy. The source is not changed."""
    if await check_schema(source) == len(shipped_migrations()):
        yield source
        return
    with TemporaryDirectory(prefix="sorrybot-") as folder:
        copy = Path(folder) / "upgraded.db"
        await backup(source, copy)
        async with open_database(str(copy)) as upgraded:
            yield upgraded


async def _copy_table(old: Sql, new: Sql, table: str) -> None:
    last = -1
    while rows := await old.fetch(f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {CHUNK}", last):
        marks = ", ".join("?" * (len(rows[0]) - 1))
        await new.execute_many(f"INSERT INTO {table} VALUES ({marks})", [row[1:] for row in rows])
        last = rows[-1][0]


async def copy_all(source: Database, target: Database, declared: Declarations) -> int:
    """Copy a SQLite database into an empty one, all or nothing. Return the number of games.

    The target may have rows that expire, such as those of a bot that was only started on it, unless they clash.
    """
    declared = [table for table in declared if table.copied]
    not_empty = StoreError("the target database already holds data; copy into an empty one")
    async with _at_latest_schema(source) as latest, latest.snapshot() as old, target.transaction() as new:
        for table in declared:
            if table.expiry is None and await new.fetch(f"SELECT 1 FROM {table.name} LIMIT 1"):
                raise not_empty
        try:
            for table in declared:
                await _copy_table(old, new, table.name)
        except Conflict as error:
            raise not_empty from error
        return int((await new.fetch("SELECT count(*) FROM games"))[0][0])
