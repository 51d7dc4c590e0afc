"""Keep the record of when this process could serve its games, and find the gaps in playable time from it."""

from bot.store import uptime as stored
from bot.store.database import Database, shard_of
from bot.table import playable
from bot.table.playable import Span

BEAT_SECONDS = 10
SLACK_SECONDS = 1


class Uptime:
    """The record of which shards are connected and which servers are unavailable, stored every few seconds."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._shard_count = 1
        self._shard_up_since: dict[int, float] = {}
        self._server_unavailable_since: dict[int, float] = {}
        self._server_back_at: dict[int, float] = {}
        self.removed: set[int] = set()  # the servers that have removed the bot
        self._last_beat: float | None = None
        self._beat_wanted = False

    def connected(self, shard: int, shard_count: int, now: float) -> None:
        """Note that a shard is up, from now unless it already was."""
        self._shard_count = shard_count
        self._shard_up_since.setdefault(shard, now)

    def disconnected(self, shard: int) -> None:
        self._shard_up_since.pop(shard, None)

    def unavailable(self, server: int, now: float) -> None:
        """Note that Discord has reported an outage of one server."""
        self._server_unavailable_since.setdefault(server, now)

    async def available(self, server: int, now: float) -> None:
        """Note that a server is back, and store its outage if it had one."""
        if server in self._server_unavailable_since:
            try:
                await self.note_outage(server, Span(self._server_unavailable_since[server], now))
            finally:
                self._server_unavailable_since.pop(server, None)

    async def note_outage(self, server: int, outage: Span) -> None:
        """Record a time, now over, in which a server's members could not reach the bot."""
        self._server_back_at[server] = outage.ended
        await stored.record_outages(self._database, {server: outage.began}, outage.ended)

    def interrupted(self, now: float) -> None:
        """Count nothing since the last beat as uptime: the database was away, or the machine slept."""
        self._shard_up_since = dict.fromkeys(self._shard_up_since, now)

    def _up_since(self, server: int | None) -> float | None:
        """Return since when a server's shard has been up, or None if it is down."""
        return self._shard_up_since.get(shard_of(server, self._shard_count))

    def serves(self, server: int | None) -> bool:
        """Return whether a server's members can reach the bot now. None stands for DMs."""
        reachable = server not in self._server_unavailable_since and not self.is_removed(server)
        return reachable and self._up_since(server) is not None

    def is_removed(self, server: int | None) -> bool:
        return server in self.removed

    @property
    def shards_up(self) -> int:
        return len(self._shard_up_since)

    def beat_soon(self) -> None:
        """Have the next `beat` write to the database, however recent the last one was."""
        self._beat_wanted = True

    async def beat(self, now: float) -> float | None:
        """Store that the bot is still up, if it is time to. If the clock has been set back, return from what time."""
        last = await stored.last_seen(self._database) if self._last_beat is None else self._last_beat
        set_back = now < last - SLACK_SECONDS
        if set_back:
            self.interrupted(now)
        if set_back or self._beat_wanted or self._last_beat is None or now - last >= BEAT_SECONDS:
            if self._shard_up_since:
                await stored.record(self._database, self._shard_count, dict(self._shard_up_since), now)
            if self._server_unavailable_since:
                await stored.record_outages(self._database, dict(self._server_unavailable_since), now)
            self._last_beat = now
            self._beat_wanted = False
        return last if set_back else None

    async def gaps(self, server: int | None, since: float, now: float) -> list[Span]:
        """Return the times after `since` in which a server's members could not reach the bot. None stands for DMs."""
        up_since = self._up_since(server)
        server = server or 0
        unavailable_since = self._server_unavailable_since.get(server)
        going_on = [] if unavailable_since is None else [Span(unavailable_since, now)]
        if up_since is not None and max(up_since, self._server_back_at.get(server, 0)) <= since:
            return going_on  # the usual case, which needs no query
        uptime = await stored.uptime_since(self._database, server, since)
        if up_since is not None:
            uptime.append(Span(up_since, now))
        outages = await stored.outages_since(self._database, server, since)
        return playable.gaps_between(uptime, since, now) + outages + going_on
