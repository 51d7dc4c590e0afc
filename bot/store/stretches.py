"""When each shard was up, so that downtime never counts against a player."""

from collections.abc import Mapping

from bot.store.database import Database


async def record(database: Database, shards: int, began: Mapping[int, float], now: float) -> None:
    """Each shard in `began` has been up from that time until now."""
    query = """INSERT INTO uptime VALUES (?, ?, ?, ?) ON CONFLICT (shards, shard, began)
               DO UPDATE SET seen = excluded.seen"""
    async with database.transaction() as sql:
        await sql.execute_many(query, [(shards, shard, since, now) for shard, since in began.items()])


async def since(database: Database, guild: int, time: float) -> list[tuple[float, float]]:
    """When a server was being served, under whatever number of shards there were at the time."""
    query = "SELECT began, seen FROM uptime WHERE seen > ? AND CAST(? AS BIGINT) % shards = shard"
    return [(began, seen) for began, seen in await database.fetch(query, time, guild >> 22)]


async def prune(database: Database, before: float) -> None:
    await database.execute("DELETE FROM uptime WHERE seen < ?", before)
