"""Keep the record of when this process could serve its games."""

from dataclasses import replace

from bot.store import games, stretches
from bot.store.database import Database
from bot.table.clock import HOUR, downtime
from bot.table.state import Table

BEAT_SECONDS = 10
SLACK_SECONDS = 1


class Uptime:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._shards = 1
        self._began: dict[int, float] = {}  # by shard
        self._unavailable: dict[int, float] = {}  # by server, since when
        self._back: dict[int, float] = {}  # and when those that were came back
        self._recorded: float | None = None

    def connected(self, shard: int, shards: int, now: float) -> None:
        self._shards = shards
        self._began.setdefault(shard, now)

    def disconnected(self, shard: int) -> None:
        self._began.pop(shard, None)

    def unavailable(self, server: int, now: float) -> None:
        self._unavailable.setdefault(server, now)

    async def available(self, server: int, now: float) -> None:
        if server in self._unavailable:
            try:
                await stretches.record_outages(self._database, {server: self._unavailable[server]}, now)
            finally:
                self._back[server] = now
                self._unavailable.pop(server, None)

    def interrupted(self, now: float) -> None:
        """Nothing since the last beat counts as uptime: the database was away, or the machine slept."""
        self._began = dict.fromkeys(self._began, now)

    def _shard_up_since(self, server: int) -> float | None:
        return self._began.get((server >> 22) % self._shards)

    def serves(self, server: int | None) -> bool:
        return self._shard_up_since(server or 0) is not None and server not in self._unavailable

    @property
    def shards_up(self) -> int:
        return len(self._began)

    async def beat(self, now: float) -> None:
        last = await stretches.last_seen(self._database) if self._recorded is None else self._recorded
        set_back = now < last - SLACK_SECONDS
        if set_back:  # what was about to be due by the system's clock would wait until that had caught up
            await games.hasten(self._database, now, last + HOUR)
            self.interrupted(now)
        if set_back or self._recorded is None or now - last >= BEAT_SECONDS:
            if self._began:
                await stretches.record(self._database, self._shards, dict(self._began), now)
            if self._unavailable:
                await stretches.record_outages(self._database, dict(self._unavailable), now)
            self._recorded = now

    async def down_since(self, server: int, since: float, now: float) -> float:
        """For how long a server's players could not reach the bot."""
        began = self._shard_up_since(server)
        if began is None or max(began, self._back.get(server, 0)) <= since:
            return 0
        down = downtime(since, now, [*await stretches.since(self._database, server, since), (began, now)])
        available = downtime(since, now, await stretches.outages(self._database, server, since))
        return min(down + now - since - available, now - since)

    async def credited(self, table: Table, now: float) -> Table:
        """With its clock put back by the downtime."""
        clock = table.clock
        if not table.open:
            return table
        if clock.since > now + SLACK_SECONDS:  # the system's clock has been set back
            return replace(table, clock=replace(clock, since=now, downtime=0))
        down = await self.down_since(table.venue.server or 0, clock.since, now)
        return replace(table, clock=replace(clock, downtime=down)) if down > clock.downtime + SLACK_SECONDS else table
