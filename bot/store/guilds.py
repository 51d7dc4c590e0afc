"""Each server's settings, and the end of its data once the bot has been removed."""

from collections.abc import Callable

from bot.store.codec import Form
from bot.store.database import Database, Shards, Sql, Write, apply
from bot.table.server import ServerSettings
from bot.table.state import Pace

_BY_SERVER = ("games", "players", "bumps", "names", "outages", "threads", "tournaments", "versus", "shares", "dailies")


class _SettingsForm(Form):
    makes = ServerSettings
    edition: str
    pace: Pace
    language: str | None
    hints: bool
    rated: bool
    keep_boards: bool
    threads: bool = False
    channels: list[int]


async def settings(sql: Sql | Database, guild: int | None) -> ServerSettings:
    rows = await sql.fetch("SELECT settings FROM guilds WHERE id = ? AND settings <> '{}'", guild)
    found: ServerSettings = _SettingsForm.read(rows[0][0]) if rows else ServerSettings()
    return found


async def change_settings(
    database: Database, guild: int, change: Callable[[ServerSettings], ServerSettings]
) -> ServerSettings:
    async with database.transaction() as sql:
        await apply(sql, [mark_present(guild)])
        changed = change(await settings(sql, guild))
        await sql.execute("UPDATE guilds SET settings = ? WHERE id = ?", _SettingsForm.write(changed), guild)
    return changed


def mark_present(guild: int) -> Write:
    return Write("INSERT INTO guilds (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET removed = NULL", (guild,))


async def mark_removed(database: Database, guild: int, now: float) -> None:
    await database.execute("UPDATE guilds SET removed = ? WHERE id = ? AND removed IS NULL", now, guild)


async def removed_at(database: Database, guild: int) -> float | None:
    """Return when a server removed the bot, or None if the bot is thought to be in it."""
    return next(
        (removed for (removed,) in await database.fetch("SELECT removed FROM guilds WHERE id = ?", guild)), None
    )


async def known(database: Database, shards: Shards) -> dict[int, bool]:
    """The stored servers of these shards, and whether the bot is thought to be in each."""
    rows = await database.fetch(f"SELECT id, removed FROM guilds WHERE {shards.filter('id')}")
    return {guild: removed is None for guild, removed in rows}


async def purge_removed(database: Database, before: float) -> None:
    """Delete all data of the servers that removed the bot before a time."""
    rows = await database.fetch("SELECT id FROM guilds WHERE removed < ?", before)
    for (guild,) in rows:
        async with database.transaction() as sql:
            if await sql.execute("DELETE FROM guilds WHERE id = ? AND removed < ?", guild, before):
                for table in _BY_SERVER:
                    await sql.execute(f"DELETE FROM {table} WHERE guild = ?", guild)
