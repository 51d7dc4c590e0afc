"""Copy a whole database: to a backup file, or into another database."""

import os
from pathlib import Path

from bot.store.database import Database, StoreError
from bot.store.sqlite import Sqlite

TABLES = (
    *("games", "turns", "members", "receipts", "players", "bumps", "guilds", "uptime", "names", "outages", "habits"),
    *("threads", "challenges", "unchallenged", "visits", "tournaments", "entrants"),
    *("reviews", "mistakes", "versus", "puzzles", "answers", "streaks", "shares", "dailies", "retries", "chores"),
)
CHUNK = 2000


async def backup(database: Database, path: Path) -> None:
    """Write a consistent copy of a SQLite database. The file appears only once it is whole."""
    if not isinstance(database, Sqlite):
        raise StoreError("backup copies SQLite databases; for PostgreSQL use pg_dump")
    if path.exists():
        raise StoreError(f"{path} already exists; choose a new name")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        partial.touch(0o600)  # it holds the seeds of games in progress
        await database.copy_to(partial)
        with partial.open("rb+") as file:
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise StoreError(f"cannot write {path}: {error.strerror}") from error
    finally:
        partial.unlink(missing_ok=True)


async def copy_all(source: Database, target: Database) -> int:
    """Copy a SQLite database into an empty one, all or nothing. Gives the number of games."""
    tables = [table for table in TABLES if await source.has_table(table)]  # an older release had fewer
    async with source.snapshot() as old, target.transaction() as new:
        for table in ("games", "players", "guilds", "puzzles"):
            if await new.fetch(f"SELECT 1 FROM {table} LIMIT 1"):
                raise StoreError("the target database already holds data; copy into an empty one")
        for table in tables:
            last = -1
            query = f"SELECT rowid, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT {CHUNK}"
            while rows := await old.fetch(query, last):
                marks = ", ".join("?" * (len(rows[0]) - 1))
                await new.execute_many(f"INSERT INTO {table} VALUES ({marks})", [row[1:] for row in rows])
                last = rows[-1][0]
        return int((await new.fetch("SELECT count(*) FROM games"))[0][0])
