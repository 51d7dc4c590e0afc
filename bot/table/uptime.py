"""Keep the record of when this process could serve its games."""

from bot.store import uptime
from bot.store.database import Database
from bot.table.clock import downtime
from bot.table.state import Table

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

    def _up_since(self, guild: int) -> float | None:
        return self._began.get((guild >> 22) % self._shards)

    def serves(self, guild: int) -> bool:
        return self._up_since(guild) is not None

    @property
    def shards_up(self) -> int:
        return len(self._began)

    async def beat(self, now: float) -> None:
        if self._began and now - self._recorded >= BEAT_SECONDS:
            await uptime.record(self._database, self._shards, dict(self._began), now)
            self._recorded = now

    async def downtime(self, table: Table, now: float) -> float:
        """How long the table's players could not reach the bot while the table has been waiting."""
        stretches = await uptime.stretches(self._database, table.guild, table.since)
        if (began := self._up_since(table.guild)) is not None:
            stretches.append((began, now))
        return downtime(table.since, now, stretches)
