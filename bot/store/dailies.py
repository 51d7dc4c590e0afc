"""Each server's daily post."""

from collections.abc import Callable, Sequence

from bot.store.database import Database, Row, Shards, Sql
from bot.table.daily import Daily, Streak


async def find(sql: Sql | Database, guild: int) -> Daily:
    query = "SELECT channel, posted, until, locale, played, streak FROM dailies WHERE guild = ?"
    for channel, posted, until, locale, *streak in await sql.fetch(query, guild):
        return Daily(guild, channel, posted, until, locale, Streak(*streak))
    return Daily(guild)


async def change(database: Database, guild: int, amend: Callable[[Daily], Daily]) -> Daily:
    """Gives it as it was before, so that of two callers who make the same change, one knows that it came first."""
    hold = "INSERT INTO dailies VALUES (?, NULL, 0, 0, '', 0, 0, NULL) ON CONFLICT (guild) DO UPDATE SET due = NULL"
    update = """UPDATE dailies SET channel = ?, posted = ?, until = ?, locale = ?, played = ?, streak = ?, due = ?
                WHERE guild = ?"""
    async with database.transaction() as sql:
        await sql.execute(hold, guild)
        new = amend(old := await find(sql, guild))
        await sql.execute(update, new.channel, new.posted, new.until, new.locale, *new.streak, new.due, guild)
    return old


async def due_by(database: Database, time: float, shards: Shards, limit: int) -> Sequence[Row]:
    query = f"SELECT guild, due FROM dailies WHERE due <= ? AND {shards.filter('guild')} ORDER BY due LIMIT ?"
    return await database.fetch(query, time, limit)
