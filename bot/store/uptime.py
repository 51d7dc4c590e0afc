"""When each shard was up, and each server unavailable, so that downtime never counts against a player."""

from collections.abc import Mapping

from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, Expiry
from bot.table.alarms import GAME_LIFE
from bot.table.playable import Span

TABLES = (
    DeclaredTable("uptime", "Downtime", expiry=Expiry("seen", 12 * GAME_LIFE)),
    DeclaredTable("outages", "Downtime", server="guild", expiry=Expiry("seen", 12 * GAME_LIFE)),
)


async def record(database: Database, shards: int, began: Mapping[int, float], now: float) -> None:
    """Store that each shard in `began` has been up from its time there until now."""
    query = """INSERT INTO uptime VALUES (?, ?, ?, ?) ON CONFLICT (shards, shard, began)
               DO UPDATE SET seen = excluded.seen"""
    await database.commit([Write(query, (shards, shard, since, now)) for shard, since in began.items()])


async def record_outages(database: Database, began: Mapping[int, float], now: float) -> None:
    """Store that each server in `began` has been unavailable from its time there until now."""
    query = "INSERT INTO outages VALUES (?, ?, ?) ON CONFLICT (guild, began) DO UPDATE SET seen = excluded.seen"
    await database.commit([Write(query, (guild, since, now)) for guild, since in began.items()])


async def uptime_since(database: Database, guild: int, time: float) -> list[Span]:
    """Return when a server's shard was up after a time, and the last span before it, under any number of shards."""
    its_shard = "SELECT began, seen FROM uptime WHERE CAST(? AS BIGINT) % shards = shard"
    later = await database.fetch(f"{its_shard} AND seen > ?", guild >> 22, time)
    earlier = await database.fetch(f"{its_shard} AND seen <= ? ORDER BY seen DESC LIMIT 1", guild >> 22, time)
    return [Span(*row) for row in (*earlier, *later)]


async def outages_since(database: Database, guild: int, time: float) -> list[Span]:
    """Return a server's outages that ended after a time."""
    query = "SELECT began, seen FROM outages WHERE guild = ? AND seen > ?"
    return [Span(*row) for row in await database.fetch(query, guild, time)]


async def last_seen(database: Database) -> float:
    """Return the latest time at which any shard was recorded as up, or 0."""
    return float((await database.fetch("SELECT coalesce(max(seen), 0) FROM uptime"))[0][0])
