"""Each server's settings, and the end of its data once the bot has been removed."""

from bot.store.database import Database, Sql, Write
from bot.store.games import Shards


async def settings(sql: Sql | Database, guild: int) -> str:
    rows = await sql.fetch("SELECT settings FROM guilds WHERE id = ?", guild)
    return str(rows[0][0]) if rows else "{}"


async def set_settings(sql: Sql, guild: int, text: str) -> None:
    await sql.execute("UPDATE guilds SET settings = ? WHERE id = ?", text, guild)


def mark_present(guild: int) -> Write:
    return Write("INSERT INTO guilds (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET removed = NULL", (guild,))


async def mark_removed(database: Database, guild: int, now: float) -> None:
    await database.execute("UPDATE guilds SET removed = ? WHERE id = ? AND removed IS NULL", now, guild)


async def known(database: Database, shards: Shards) -> dict[int, bool]:
    """The stored servers of these shards, and whether the bot is thought to be in each."""
    rows = await database.fetch(f"SELECT id, removed FROM guilds WHERE {shards.filter('id')}")
    return {guild: removed is None for guild, removed in rows}


async def purge_removed(database: Database, before: float) -> int:
    """Delete all data of the servers that removed the bot before a time. Gives their number."""
    rows = await database.fetch("SELECT id FROM guilds WHERE removed < ?", before)
    for (guild,) in rows:
        async with database.transaction() as sql:
            if await sql.execute("DELETE FROM guilds WHERE id = ? AND removed < ?", guild, before):
                for table in ("games", "players", "bumps"):
                    await sql.execute(f"DELETE FROM {table} WHERE guild = ?", guild)
    return len(rows)
