"""The threads that the bot has made, and when each is free."""

from bot.store.database import Database, Shards, Write


async def of_channel(database: Database, parent: int) -> dict[int, float | None]:
    """Oldest first, each with the time from which it is free."""
    rows = await database.fetch("SELECT id, free FROM threads WHERE parent = ? ORDER BY id", parent)
    return {row[0]: row[1] for row in rows}


async def add(database: Database, thread: int, guild: int, parent: int, now: float) -> None:
    query = """INSERT INTO threads VALUES (?, ?, ?, ?, 0)
               ON CONFLICT (id) DO UPDATE SET free = excluded.free, archived = 0"""
    await database.execute(query, thread, guild, parent, now)


def set_free(thread: int, free: float | None) -> Write:
    """It does nothing to a thread that someone else made."""
    return Write("UPDATE threads SET free = ?, archived = 0 WHERE id = ?", (free, thread))


async def free_since(database: Database, time: float, shards: Shards, limit: int) -> list[tuple[int, float]]:
    query = f"SELECT id, free FROM threads WHERE archived = 0 AND free <= ? AND {shards.filter('guild')} LIMIT ?"
    return [(row[0], row[1]) for row in await database.fetch(query, time, limit)]


async def mark_archived(database: Database, thread: int, free_by: float) -> bool:
    """False if it has been put to use meanwhile."""
    return bool(await database.execute("UPDATE threads SET archived = 1 WHERE id = ? AND free <= ?", thread, free_by))


async def remove(database: Database, thread: int) -> None:
    await database.execute("DELETE FROM threads WHERE id = ? OR parent = ?", thread, thread)
