"""Store the state of each server's daily post."""

from collections.abc import Callable
from dataclasses import astuple

from bot.features.learning.puzzles.days import Daily, Streak
from bot.store import guilds
from bot.store.database import Database, Sql
from bot.store.declared import DeclaredTable
from bot.store.jobs import JobTable
from bot.table.backoff import Backoff

TABLES = (DeclaredTable("dailies", "Servers", server="guild"),)
POSTING = JobTable("daily post", "dailies", key="guild")


async def find(sql: Sql | Database, guild: int) -> Daily:
    """Return a server's daily post, which has no channel if it was never set up."""
    query = """SELECT channel, posted, until, locale, played, streak, played_at, hour, failures, refusals, retry_at
               FROM dailies WHERE guild = ?"""
    rows = await sql.fetch(query, guild)
    if not rows:
        return Daily(guild)
    channel, posted, until, locale, played, streak, played_at, hour, *backoff = rows[0]
    zone = (await guilds.settings(sql, guild)).time_zone or "UTC"
    return Daily(
        guild, channel, posted, until, locale, Streak(played, streak, played_at), Backoff(*backoff), hour, zone
    )


async def change(database: Database, guild: int, now: float, amend: Callable[[Daily], Daily]) -> None:
    """Change a server's daily post, holding its row from the read to the write."""
    lock_row = """INSERT INTO dailies (guild, posted, until, locale, played, streak) VALUES (?, 0, 0, '', 0, 0)
              ON CONFLICT (guild) DO UPDATE SET due = NULL"""
    update = """UPDATE dailies SET channel = ?, posted = ?, until = ?, locale = ?, played = ?, streak = ?,
                played_at = ?, hour = ?, failures = ?, refusals = ?, retry_at = ?, due = ? WHERE guild = ?"""
    async with database.transaction() as sql:
        await sql.execute(lock_row, guild)
        new = amend(await find(sql, guild))
        row = (
            new.channel,
            new.posted,
            new.until,
            new.locale,
            *new.streak,
            new.hour,
            *astuple(new.backoff),
            new.due(now),
        )
        await sql.execute(update, *row, guild)
