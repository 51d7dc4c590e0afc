"""Run tournaments: open each round's tables, end those that overrun, and have the channel shown how it stands."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol, TypeAlias

from bot.services.commits import SHOW_WITHIN
from bot.services.schedule import Due, back_off
from bot.services.tables import BROKEN_RETRY, Fate, Tables
from bot.store import games, guilds, tournaments
from bot.store.database import Conflict, Shards, StoreError
from bot.store.tournaments import Bulletin, Kept
from bot.table import clock, endings, tournament
from bot.table.refusals import Refusal, Why
from bot.table.state import Change, Pace, Table
from bot.table.tournament import Amend, Stage, Tournament

log = logging.getLogger(__name__)

LOOK_SECONDS, SLOW_LOOK_SECONDS = 15, 10 * 60  # between looks at who is leading
FIRST_RETRY, LAST_TRY = 5, 12
LOOKS_A_RETRY = 4  # at most, while a round's time is running


class Progress(NamedTuple):
    event: Tournament
    playing: Mapping[int, Table] = {}  # by heat
    hitch: Why | None = None  # why a table has no thread yet


# It notes in the bulletin what it has shown, and never changes the tournament.
Show: TypeAlias = Callable[[Progress, Bulletin], Awaitable[Fate]]


class Obtain(Protocol):
    async def __call__(
        self, language: str, server: int, parent: int, own: Collection[int] = (), but: Collection[int] = ()
    ) -> int: ...


class Tournaments:
    def __init__(self, tables: Tables, shards: Shards, obtain: Obtain, show: Show) -> None:
        self._tables, self._database, self._now = tables, tables.database, tables.now
        self._shards, self._obtain, self._unasked = shards, obtain, show
        self._last_id = 0

    async def open(self, event: Tournament, show: Show) -> bool:
        """False if the channel has one already."""
        async with self._tables.lock(event.id):
            try:
                writes = tournaments.insert(event, self._now() + SHOW_WITHIN)
                await self._database.commit([*writes, guilds.mark_present(event.server)])
            except Conflict:
                return False
            await self._show(await tournaments.find(self._database, event.id), show)
        return True

    async def change(self, event: int, change: Amend, show: Show | None = None) -> Tournament:
        """The loop does whatever follows from it."""
        async with self._tables.lock(event):
            kept = await self._amend(event, change)
            await self._show(kept, show or self._unasked, served=False)
            return kept.event

    async def show_again(self, event: int) -> None:
        """In case its message has been deleted."""
        async with self._tables.lock(event):
            kept = await tournaments.find(self._database, event)
            kept.bulletin.digest = 0
            await self._show(kept, self._unasked, served=False)

    async def _amend(self, event: int, change: Amend) -> Kept:
        async with self._database.transaction() as sql:
            return await tournaments.amend(sql, event, change, self._now())

    async def progress(self, event: Tournament) -> Progress:
        playing = {}
        for index, heat in event.unfinished.items():
            with suppress(Refusal):  # it is damaged, or has yet to open
                playing[index] = (await games.find(self._database, heat.thread or 0, heat.game or -1)).table
        return Progress(event, playing)

    def _next_due(self, kept: Kept) -> float | None:
        event, failures, now = kept.event, kept.bulletin.failures, self._now()
        times = [event.deadline] if event.open else []
        if failures and (event.open or failures <= LAST_TRY):
            times.append(now + back_off(failures, FIRST_RETRY))
        if event.stage is Stage.ROUND:
            look = SLOW_LOOK_SECONDS if event.options.pace is Pace.SLOW else LOOK_SECONDS
            times.append(now + look * (LOOKS_A_RETRY if failures else 1))
        return min(times, default=None)

    async def _show(self, kept: Kept, show: Show, hitch: Why | None = None, served: bool = True) -> None:
        fate = await show((await self.progress(kept.event))._replace(hitch=hitch), kept.bulletin)
        failed = hitch or fate in (Fate.FAILED, Fate.REFUSED)
        kept.bulletin.failures = kept.bulletin.failures + 1 if failed else 0
        if fate is Fate.GONE:
            await self._amend(kept.event.id, tournament.close)
        await tournaments.set_bulletin(self._database, kept, due := self._next_due(kept) if served else self._now())
        if due is not None:
            self._tables.on_due(due)

    def _new_id(self, after: int) -> int:
        """No other process can choose it too, since it leaves this one's first shard as its remainder."""
        total, own = self._shards
        self._last_id = (max(self._last_id, after) // total + 1) * total + min(own)
        return self._last_id

    async def _open_tables(self, event: Tournament) -> Why | None:
        """Each opens as soon as it has a thread. Gives the reason if some must wait."""
        waiting = [n for n, heat in event.unfinished.items() if heat.game is None and max(heat.people) > 0]
        if not waiting:
            return None
        # Ids go by time, so these come after every game so far, and before their own messages.
        newest = max(event.id, await games.newest_id(self._database))
        own, taken, opening = [heat.thread for heat in event.heats if heat.thread], list[int](), []
        async with self._tables.lock(-event.channel):
            try:
                for index in waiting:
                    taken.append(await self._obtain(event.options.language, event.server, event.channel, own, taken))
                    table = tournament.table_for(event, index, self._new_id(newest), taken[-1], self._now())
                    opening.append(asyncio.create_task(self._tables.open(table)))
            except Refusal as error:
                return error.why
            finally:
                outcomes = await asyncio.gather(*opening, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, BaseException) and not isinstance(outcome, Refusal):
                raise outcome
        return Why.THREAD_LATE if any(isinstance(outcome, Refusal) for outcome in outcomes) else None  # it was taken

    def _for_its_games(self, event: Tournament, now: float) -> Change:
        """Once it is over, they are their players' own. Before that, one that overruns or is deserted ends."""

        def change(table: Table) -> Table:
            deserted = not table.attended and now - clock.idle_from(table) >= clock.TURN_TIME[table.options.pace]
            if not event.open:
                return replace(table, fixture=None) if table.open else table
            return endings.time_up(table) if deserted or now >= event.deadline else table

        return change

    async def _serve(self, number: int) -> None:
        try:
            await self._move_on(number)
        except StoreError:
            raise
        except Exception:
            log.exception("tournament %d failed, and will be tried again", number)
            await tournaments.postpone(self._database, number, self._now() + BROKEN_RETRY)

    async def _move_on(self, number: int) -> None:
        async with self._tables.lock(number):
            kept, now, uptime = await tournaments.find(self._database, number), self._now(), self._tables.uptime
            if not uptime.serves(kept.event.server):
                await tournaments.postpone(self._database, number, now + FIRST_RETRY)
                return
            since, down = kept.event.since, await uptime.down_since(kept.event.server, kept.event.since, now)
            if kept.event.stage is Stage.ROUND and down > kept.event.downtime + 1:
                kept = await self._amend(number, lambda e: replace(e, downtime=down) if e.since == since else e)
            change = self._for_its_games(kept.event, now)
            for table in (await self.progress(kept.event)).playing.values():
                if change(table) != table:
                    await self._tables.change(table.venue.channel, table.id, change)
            event = (await self._amend(number, partial(tournament.in_time, now=now))).event
            hitch = await self._open_tables(event) if event.stage is Stage.ROUND else None
            await self._show(await tournaments.find(self._database, number), self._unasked, hitch)

    async def due(self, by: float, limit: int) -> list[Due]:
        rows = await tournaments.due_by(self._database, by, self._shards, limit)
        return [Due(at, f"tournament {event}", partial(self._serve, event)) for event, at in rows]
