"""When each shard was up, and each server unavailable, so that downtime never counts against a player."""

from collections.abc import Mapping

from bot.store.database import Database, Write


async def record(database: Database, shards: int, began: Mapping[int, float], now: float) -> None:
    """Each shard in `began` has been up from that time until now."""
    query = """INSERT INTO uptime VALUES (?, ?, ?, ?) ON CONFLICT (shards, shard, began)
               DO UPDATE SET seen = excluded.seen"""
    await database.commit([Write(query, (shards, shard, since, now)) for shard, since in began.items()])


async def record_outages(database: Database, began: Mapping[int, float], now: float) -> None:
    query = "INSERT INTO outages VALUES (?, ?, ?) ON CONFLICT (guild, began) DO UPDATE SET seen = excluded.seen"
    await database.commit([Write(query, (guild, since, now)) for guild, since in began.items()])


async def since(database: Database, guild: int, time: float) -> list[tuple[float, float]]:
    """When a server's shard was up, under whatever number of shards there were at the time."""
    query = "SELECT began, seen FROM uptime WHERE seen > ? AND CAST(? AS BIGINT) % shards = shard"
    return [(began, seen) for began, seen in await database.fetch(query, time, guild >> 22)]


async def outages(database: Database, guild: int, time: float) -> list[tuple[float, float]]:
    query = "SELECT began, seen FROM outages WHERE guild = ? AND seen > ?"
    return [(began, seen) for began, seen in await database.fetch(query, guild, time)]


async def last_seen(database: Database) -> float:
    return float((await database.fetch("SELECT coalesce(max(seen), 0) FROM uptime"))[0][0])


async def prune(database: Database, before: float) -> None:
    await database.commit([Write(f"DELETE FROM {table} WHERE seen < ?", (before,)) for table in ("uptime", "outages")])
