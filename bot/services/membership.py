"""Keep track of which servers have the bot, and tell their games when its access changes."""

from collections.abc import Collection
from contextlib import suppress

from bot.services.tables import Tables
from bot.store import games, guilds
from bot.store.database import Shards
from bot.table.playable import Span
from bot.table.refusals import Refusal


async def load_removed(tables: Tables, shards: Shards) -> None:
    """Recall which servers have removed the bot, before any of their deadlines is served."""
    known = await guilds.known(tables.database, shards)
    tables.uptime.removed |= {guild for guild, present in known.items() if not present}


async def catch_up(tables: Tables, shards: Shards, joined: Collection[int]) -> None:
    """Note the servers that removed the bot, or took it back, while it was offline."""
    for guild, present in (await guilds.known(tables.database, shards)).items():
        if present and guild not in joined:
            await note_removal(tables, guild)
        elif not present and guild in joined:
            await note_return(tables, guild)


async def note_removal(tables: Tables, guild: int) -> None:
    """Stop a server's clocks and posts, and start the wait for its purge."""
    tables.uptime.removed.add(guild)
    await guilds.mark_removed(tables.database, guild, tables.now())
    for channel in await games.busy_channels(tables.database, guild):
        with suppress(Refusal):
            await tables.access_changed(channel, permitted=False)


async def note_return(tables: Tables, guild: int) -> None:
    """Note that the bot is in a server. Any time for which it had been removed was not playable there."""
    removed = await guilds.removed_at(tables.database, guild)
    if removed is not None:
        await tables.uptime.note_outage(guild, Span(removed, tables.now()))
    await tables.database.commit([guilds.mark_present(guild)])
    if tables.uptime.is_removed(guild):
        tables.uptime.removed.discard(guild)
        for channel in await games.busy_channels(tables.database, guild):
            with suppress(Refusal):
                await tables.change(channel, None)  # which sets its next alarm again
