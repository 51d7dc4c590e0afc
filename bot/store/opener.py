"""Open the database that DATABASE_URL names."""

from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager

from bot.config import sqlite_path
from bot.store.database import Database, StoreError
from bot.store.migrate import check_schema, migrate
from bot.store.sqlite import Sqlite


async def _connect(url: str, create: bool) -> Database:
    path = sqlite_path(url)
    if path is not None:
        return await Sqlite.open(path, create)
    try:
        from bot.store.postgres import Postgres
    except ModuleNotFoundError:
        raise StoreError('PostgreSQL needs the postgres extra: pip install ".[postgres]"') from None
    return await Postgres.open(url)


@asynccontextmanager
async def open_database(url: str, *, write: bool = True, maybe_empty: bool = False) -> AsyncIterator[Database]:
    """Open a database for the length of a block.

    To write, it is created or migrated as needed. To read, it is left as it is, however old, and an empty one is
    refused unless `maybe_empty`.
    """
    async with aclosing(await _connect(url, write)) as database:
        if write:
            await migrate(database)
        elif not await check_schema(database) and not maybe_empty:
            raise StoreError("the database is empty: start the bot once to set it up")
        yield database
