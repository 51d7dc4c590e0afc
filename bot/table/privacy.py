"""Deleting what should not be kept: a person who asks, a server that has gone, and old bookkeeping."""

from collections.abc import Collection
from functools import partial

from bot.store import games, guilds, players, uptime
from bot.store.database import Database
from bot.table import seating
from bot.table.clock import DAY, GAME_LIFE
from bot.table.state import Actor
from bot.table.stored import read_row
from bot.table.tables import Tables

GUILD_DAYS = 30  # how long a server's data outlives the bot's removal


async def forget(tables: Tables, person: int) -> None:
    """Other people's games stay whole. A game in the person's DMs is theirs alone, and goes."""
    for row in await games.of_person(tables.database, person, only_open=False):
        async with tables.lock(row.channel):
            try:
                stored = read_row(row)
            except ValueError:
                stored = None  # an id cannot be picked out of a damaged game
            if stored is None or (not row.guild and any(person in (s.user, s.entrant) for s in stored.table.seats)):
                await games.delete(tables.database, row.id)
            else:
                await tables.change(stored, partial(seating.forget, actor=Actor(person, tables.now())))
    await players.forget(tables.database, person)
    await tables.database.wipe_deleted()


async def check_guilds(tables: Tables, shards: games.Shards, joined: Collection[int]) -> None:
    """Catch up with the servers that removed the bot, or took it back, while it was offline."""
    for guild, present in (await guilds.known(tables.database, shards)).items():
        if present and guild not in joined:
            await guilds.mark_removed(tables.database, guild, tables.now())
        elif not present and guild in joined:
            await tables.database.commit([guilds.mark_present(guild)])


async def tidy_up(database: Database, now: float) -> None:
    await games.prune_receipts(database, now - DAY)
    await uptime.prune(database, now - 12 * GAME_LIFE)
    if await guilds.purge_removed(database, now - GUILD_DAYS * DAY):
        await database.wipe_deleted()
