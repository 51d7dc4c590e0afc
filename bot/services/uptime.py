"""Keep the record of when this process could serve its games."""

from dataclasses import replace

from bot.store import stretches
from bot.store.database import Database
from bot.table.clock import downtime
from bot.table.state import Table
from bot.table.venue import Venue

BEAT_SECONDS = 10


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._shards = 1
        self._began: dict[int, float] = {}
        self._recorded = 0.0

    def connected(self, shard: int, shards: int, now: float) -> None:
        self._shards = shards
        self._began.setdefault(shard, now)

    def disconnected(self, shard: int) -> None:
        self._began.pop(shard, None)

    def interrupted(self, now: float) -> None:
        """Nothing since the last beat counts as uptime: the database was away, or the machine slept."""
        self._began = dict.fromkeys(self._began, now)

    def _up_since(self, venue: Venue) -> float | None:
        return self._began.get(((venue.server or 0) >> 22) % self._shards)

    def serves(self, venue: Venue) -> bool:
        return self._up_since(venue) is not None

    @property
    def shards_up(self) -> int:
        return len(self._began)

    async def beat(self, now: float) -> None:
        if self._began and now - self._recorded >= BEAT_SECONDS:
            await stretches.record(self._database, self._shards, dict(self._began), now)
            self._recorded = now

    async def credited(self, table: Table, now: float) -> Table:
        """With its clock put back by the time for which its players could not reach the bot."""
        began, clock = self._up_since(table.venue), table.clock
        if began is None or began <= clock.since or not table.open:
            return table
        earlier = await stretches.since(self._database, table.venue.server or 0, clock.since)
        down = downtime(clock.since, now, [*earlier, (began, now)])
        return replace(table, clock=replace(clock, downtime=down)) if down > clock.downtime + 1 else table
