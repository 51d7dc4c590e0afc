"""Bring a database up to this version's schema, with the numbered files in migrations/."""

import re
from collections.abc import Sequence
from importlib.resources import files

from bot.store.database import Database, Sql, StoreError


def shipped_migrations() -> list[str]:
    """Return each migration's SQL, in order. The first is number 1."""
    scripts = sorted((files("bot.store") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


async def _version(sql: Sql | Database, latest: int) -> int:
    version = int((await sql.fetch("SELECT coalesce(max(version), 0) FROM migrations"))[0][0])
    if version > latest:
        raise StoreError(
            f"the database is from a newer sorrybot (schema {version}; this one knows {latest}): upgrade sorrybot"
        )
    return version


async def check_schema(database: Database, latest: int | None = None) -> int:
    """Return the number of the database's schema, or 0 if it has none. Raise `StoreError` for a newer one."""
    if not await database.has_table("migrations"):
        return 0
    return await _version(database, latest or len(shipped_migrations()))


async def migrate(database: Database, migrations: Sequence[str] | None = None) -> None:
    """Apply what is missing, all or nothing. A newer database is refused before anything is written."""
    migrations = shipped_migrations() if migrations is None else migrations
    await check_schema(database, len(migrations))
    async with database.schema_change() as sql:
        await sql.execute("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
        await sql.execute("UPDATE migrations SET version = version")  # finds a read-only database now
        done = await _version(sql, len(migrations))
        for number, script in enumerate(migrations[done:], done + 1):
            without_comments = re.sub(r"--.*", "", script)
            for statement in filter(str.strip, without_comments.split(";")):
                await sql.execute(statement)
            await sql.execute("INSERT INTO migrations VALUES (?)", number)
