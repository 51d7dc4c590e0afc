"""The threads that the bot has made, and when each is free."""

from collections.abc import Collection

from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, OnForget
from bot.store.jobs import JobTable
from bot.table.marks import blurred

QUIET_SECONDS = 10 * 60  # how long a thread is free before it is archived

TABLES = (DeclaredTable("threads", "Threads", people={"owner": OnForget.BLUR}, server="guild"),)
ARCHIVING = JobTable("thread", "threads")


async def free_for(database: Database, owner: int, parent: int) -> list[int]:
    """Return those of an owner's threads in a channel that have no open game, oldest first."""
    query = "SELECT id FROM threads WHERE owner = ? AND parent = ? AND free IS NOT NULL ORDER BY id"
    return [thread for (thread,) in await database.fetch(query, owner, parent)]


async def held_by(database: Database, person: int, parent: int) -> list[int]:
    """Return a person's threads in a channel that they cannot use again yet, or ever, and that are not archived."""
    query = """SELECT id FROM threads WHERE parent = ? AND owner IN (?, ?)
               AND (free IS NULL OR (owner < 0 AND due IS NOT NULL)) ORDER BY id"""
    return [thread for (thread,) in await database.fetch(query, parent, person, blurred(person))]


async def is_known(database: Database, thread: int) -> bool:
    return bool(await database.fetch("SELECT 1 FROM threads WHERE id = ?", thread))


async def add(database: Database, thread: int, guild: int, parent: int, owner: int, now: float) -> None:
    """Store a thread that the bot has made, as free from now."""
    query = """INSERT INTO threads VALUES (?, ?, ?, ?, ?, ?)
               ON CONFLICT (id) DO UPDATE SET free = excluded.free, due = excluded.due"""
    await database.execute(query, thread, guild, parent, now, now + QUIET_SECONDS, owner)


def set_free(thread: int, free: float | None) -> Write:
    """Note from when a thread is free, or with None that it is in use. A thread that someone else made is ignored."""
    due = None if free is None else free + QUIET_SECONDS
    return Write("UPDATE threads SET free = ?, due = ? WHERE id = ?", (free, due, thread))


def retire_unless_owned_by(thread: int, people: Collection[int], host: int) -> Write:
    """Keep a thread from being handed out again if others have opened a game in it, since it would return to them too.

    Until it is archived, it counts among their host's tables.
    """
    places = ", ".join("?" * len(people))
    query = f"UPDATE threads SET owner = ? WHERE id = ? AND owner NOT IN ({places})"
    return Write(query, (blurred(host), thread, *sorted(people)))


async def needs_archiving(database: Database, thread: int, now: float) -> bool:
    """Return whether a thread is still quiet, on a server that still has the bot."""
    removed = "SELECT 1 FROM guilds WHERE guilds.id = threads.guild AND removed IS NOT NULL"
    query = f"SELECT 1 FROM threads WHERE id = ? AND due <= ? AND free IS NOT NULL AND NOT EXISTS ({removed})"
    return bool(await database.fetch(query, thread, now))


async def mark_archived(database: Database, thread: int, now: float) -> None:
    """Note that a thread needs no archiving, unless it has been handed out again since it came due."""
    await database.execute("UPDATE threads SET due = NULL WHERE id = ? AND due <= ?", thread, now)


async def remove(database: Database, thread: int) -> None:
    """Forget a thread, or all the threads of a channel."""
    await database.execute("DELETE FROM threads WHERE id = ? OR parent = ?", thread, thread)
