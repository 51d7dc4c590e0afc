"""Each server's settings, and the end of its data once the bot has been removed."""

from collections.abc import Callable

from bot.store.codec import StoredForm
from bot.store.database import Database, Shards, Sql, Write, apply
from bot.store.declared import Declarations, DeclaredTable, server_deletions
from bot.table.server import ServerSettings

GUILD_DAYS = 30  # how long a server's data outlives the bot's removal

_SettingsForm = StoredForm(ServerSettings)

TABLES = (DeclaredTable("guilds", "Servers", server="id", forms={"settings": _SettingsForm}),)


async def settings(sql: Sql | Database, guild: int | None) -> ServerSettings:
    """Return a server's settings, or the defaults if it has stored none."""
    rows = await sql.fetch("SELECT settings FROM guilds WHERE id = ? AND settings <> '{}'", guild)
    return _SettingsForm.read(rows[0][0]) if rows else ServerSettings()


async def change_settings(
    database: Database, guild: int, change: Callable[[ServerSettings], ServerSettings]
) -> ServerSettings:
    """Change a server's settings in one transaction, and return the new ones."""
    async with database.transaction() as sql:
        await apply(sql, [mark_present(guild)])
        changed = change(await settings(sql, guild))
        await sql.execute("UPDATE guilds SET settings = ? WHERE id = ?", _SettingsForm.write(changed), guild)
    return changed


def mark_present(guild: int) -> Write:
    """Return the write that notes that the bot is in a server, which cancels any purge."""
    return Write("INSERT INTO guilds (id) VALUES (?) ON CONFLICT (id) DO UPDATE SET removed = NULL", (guild,))


async def mark_removed(database: Database, guild: int, now: float) -> None:
    """Start the wait for a server's purge, also if it has had no game and no settings."""
    query = """INSERT INTO guilds (id, removed) VALUES (?, ?)
               ON CONFLICT (id) DO UPDATE SET removed = coalesce(guilds.removed, excluded.removed)"""
    await database.execute(query, guild, now)


async def note_use(database: Database, guild: int, now: float) -> None:
    """Put off the purge of a server that lacks the bot, because people still use its commands there."""
    await database.execute("UPDATE guilds SET used = ? WHERE id = ?", now, guild)


async def removed_at(database: Database, guild: int) -> float | None:
    """Return when a server removed the bot, or None if the bot is thought to be in it."""
    rows = await database.fetch("SELECT removed FROM guilds WHERE id = ?", guild)
    return rows[0][0] if rows else None


async def known(database: Database, shards: Shards) -> dict[int, bool]:
    """Return the stored servers of these shards, each with whether the bot is thought to be in it."""
    rows = await database.fetch(f"SELECT id, removed FROM guilds WHERE {shards.filter('id')}")
    return {guild: removed is None for guild, removed in rows}


async def removed_before(database: Database, shards: Shards, time: float) -> list[int]:
    """Return the servers of these shards that removed the bot, and last used its commands, before a time."""
    query = f"SELECT id FROM guilds WHERE removed < ? AND used < ? AND {shards.filter('id')}"
    return [guild for (guild,) in await database.fetch(query, time, time)]


async def purge(database: Database, declared: Declarations, guild: int, before: float) -> None:
    """Delete all of a server's data, if it is still one of those `removed_before` a time."""
    async with database.transaction() as sql:
        if await sql.execute("DELETE FROM guilds WHERE id = ? AND removed < ? AND used < ?", guild, before, before):
            await apply(sql, server_deletions(declared, guild))
