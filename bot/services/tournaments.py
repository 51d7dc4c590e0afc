"""Run tournaments: open each round's tables, end those that overrun, and have the channel shown how it stands."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol, TypeAlias

from bot.services.commits import SHOW_WITHIN
from bot.services.delivery import DeliveryResult
from bot.services.locks import Locks
from bot.services.schedule import JobKind
from bot.services.tables import OFFLINE_RETRY, Tables
from bot.store import games, guilds, jobs, tournaments
from bot.store.database import Conflict, Shards
from bot.store.games import Stored
from bot.store.tournaments import StoredTournament, TournamentPosts
from bot.table import clock, endings, tournament
from bot.table.backoff import Backoff
from bot.table.clock import DAY, MINUTE
from bot.table.playable import Span
from bot.table.refusals import Refusal, Why
from bot.table.state import Change, Pace, Table
from bot.table.tournament import Amend, Stage, Tournament

LOOK_SECONDS = 15  # between looks at who is leading
SLOW_LOOK_SECONDS = 10 * MINUTE
LONGEST_THREAD_RETRY = MINUTE  # a round's time is running, and no event tells that a server has room for a thread


class Progress(NamedTuple):
    event: Tournament
    playing: Mapping[int, Table] = {}  # by heat
    thread_error: Why | None = None  # why a table has no thread yet


# It notes in the bulletin what it has shown, and never changes the tournament.
Show: TypeAlias = Callable[[Progress, TournamentPosts], Awaitable[DeliveryResult]]


class ThreadSource(Protocol):
    parent_locks: Locks

    def lacks_permission(self, parent: int) -> bool: ...

    async def obtain(
        self, language: str, server: int, parent: int, own: Collection[int] = (), but: Collection[int] = ()
    ) -> int: ...


class Tournaments:
    def __init__(self, tables: Tables, shards: Shards, threads: ThreadSource, show: Show) -> None:
        self._tables = tables
        self._database = tables.database
        self._now = tables.now
        self._shards = shards
        self._threads = threads
        self._show_unasked = show
        self._tournament_locks = Locks()
        self._last_id = 0
        self.jobs = JobKind(tournaments.RUNNING, self._serve, prompt=True)

    async def open(self, event: Tournament, show: Show) -> bool:
        """Store a new tournament and show it. Return False if the channel has one already."""
        async with self._tournament_locks[event.id]:
            with suppress(Refusal):  # a damaged one is set aside by being read, which frees the channel
                await tournaments.open_in(self._database, event.channel)
            try:
                writes = tournaments.insert(event, self._now() + SHOW_WITHIN)
                await self._database.commit([*writes, guilds.mark_present(event.server)])
            except Conflict:
                return False
            await self._show(await tournaments.find(self._database, event.id), show)
        return True

    async def change(self, event: int, change: Amend, show: Show | None = None) -> Tournament:
        """Change a tournament and show it. The loop does whatever follows from the change."""
        async with self._tournament_locks[event]:
            await tournaments.find(self._database, event)  # outside a transaction, so that a damaged one is set aside
            kept = await self._amend(event, change)
            await self._show(kept, show or self._show_unasked, served=False)
            return kept.event

    async def show_again(self, event: int) -> None:
        """Show a tournament even if it has not changed, in case its message has been deleted."""
        async with self._tournament_locks[event]:
            kept = await tournaments.find(self._database, event)
            kept.bulletin.message.digest = 0
            kept.bulletin.wake()
            await self._show(kept, self._show_unasked, served=False)

    async def try_again(self, server: int) -> None:
        """Have the loop retry all that a server has refused, because the bot's access to it has changed."""
        for event in await tournaments.unfinished_on(self._database, server):
            async with self._tournament_locks[event]:
                with suppress(Refusal):
                    kept = await tournaments.find(self._database, event)
                    kept.bulletin.wake()
                    await tournaments.set_bulletin(self._database, kept, self._now())

    async def _amend(self, event: int, change: Amend) -> StoredTournament:
        async with self._database.transaction() as sql:
            return await tournaments.amend(sql, event, change, self._now())

    async def _games_of_round(self, event: Tournament) -> dict[int, Stored]:
        """Return the games of the present round that have opened and can be read, by heat."""
        found = {}
        for index, heat in enumerate(event.heats):
            if event.stage is Stage.ROUND and heat.round == event.round and heat.thread and heat.game:
                with suppress(Refusal):
                    found[index] = await games.find(self._database, heat.thread, heat.game)
        return found

    async def progress(self, event: Tournament) -> Progress:
        stored = await self._games_of_round(event)
        return Progress(event, {index: stored[index].table for index in event.unfinished if index in stored})

    def _next_due(self, kept: StoredTournament) -> float | None:
        event = kept.event
        times = kept.bulletin.retries
        if event.open:
            times.append(event.deadline)
        if event.stage is Stage.ROUND:
            times.append(self._now() + (SLOW_LOOK_SECONDS if event.options.pace is Pace.SLOW else LOOK_SECONDS))
        return min(times, default=None)

    async def _show(self, kept: StoredTournament, show: Show, served: bool = True) -> None:
        """Show a tournament, and store when it is next due: at once, unless the loop has just `served` it."""
        bulletin = kept.bulletin
        progress = (await self.progress(kept.event))._replace(thread_error=bulletin.thread_error)
        if await show(progress, bulletin) is DeliveryResult.GONE:
            kept = (await self._amend(kept.event.id, tournament.close))._replace(bulletin=bulletin)
        due = self._next_due(kept) if served else self._now()
        await tournaments.set_bulletin(self._database, kept, due)
        if due is not None:
            self._tables.on_due(due)

    def _new_id(self, after: int) -> int:
        """Return a game id that no other process can choose: its remainder is this process's first shard."""
        total, own = self._shards
        self._last_id = (max(self._last_id, after) // total + 1) * total + min(own)
        return self._last_id

    async def _open_tables(self, event: Tournament) -> Why | None:
        """Open each waiting table as soon as it has a thread. Return the reason if some must go on waiting."""
        # Ids go by time, so these come after every game so far, and before their own messages.
        newest = max(event.id, await games.newest_id(self._database))
        own = [heat.thread for heat in event.heats if heat.thread]
        taken: list[int] = []
        opening = []
        async with self._threads.parent_locks[event.channel]:
            try:
                for index in event.unopened:
                    thread = await self._threads.obtain(event.options.language, event.server, event.channel, own, taken)
                    taken.append(thread)
                    table = tournament.table_for(event, index, self._new_id(newest), thread, self._now())
                    opening.append(asyncio.create_task(self._tables.open(table)))
            except Refusal as error:
                return error.why
            finally:
                outcomes = await asyncio.gather(*opening, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, BaseException) and not isinstance(outcome, Refusal):
                raise outcome
        thread_was_taken = any(isinstance(outcome, Refusal) for outcome in outcomes)
        return Why.THREAD_LATE if thread_was_taken else None

    async def _try_to_open_tables(self, event: Tournament, bulletin: TournamentPosts) -> None:
        if event.unopened and not bulletin.threads.allows_a_try(self._now()):
            return
        began = self._now()
        bulletin.thread_error = await self._open_tables(event) if event.unopened else None
        if bulletin.thread_error is None:
            bulletin.threads = Backoff()
        elif bulletin.thread_error is Why.THREAD_REFUSED and not self._threads.lacks_permission(event.channel):
            bulletin.threads = bulletin.threads.refused(self._now())
        else:
            bulletin.threads = bulletin.threads.failed(self._now(), LONGEST_THREAD_RETRY)
        outages = bulletin.thread_outages
        bulletin.thread_outages = (outages.failing if bulletin.thread_error is Why.THREAD_LATE else outages.recovered)(
            began
        )

    def _for_its_games(self, event: Tournament, now: float) -> Change:
        """Return the change that ends a game that overruns or is deserted, or frees it once the tournament is over."""

        def change(table: Table) -> Table:
            if not event.open:
                return replace(table, tournament_slot=None) if table.open else table
            deserted = not table.attended and now - clock.idle_from(table) >= clock.TURN_TIME[table.options.pace]
            return endings.time_up(table) if deserted or now >= event.deadline else table

        return change

    async def _gaps(self, kept: StoredTournament, now: float) -> list[Span]:
        """Return the gaps in playable time: the bot's own, and those of the messages that this stage is played by."""
        gaps = await self._tables.uptime.gaps(kept.event.server, kept.event.since, now)
        if kept.event.stage is not Stage.ROUND:
            return [*gaps, *kept.bulletin.message.outages.until(now)]
        for stored in (await self._games_of_round(kept.event)).values():
            gaps += stored.posts.outages.until(now) if stored.table.open else stored.posts.outages.past
        return [*gaps, *kept.bulletin.thread_outages.until(now)]

    async def _serve(self, number: int) -> None:
        async with self._tournament_locks[number]:
            with suppress(Refusal):  # it has been deleted, or set aside
                await self._move_on(await tournaments.find(self._database, number))

    async def _move_on(self, kept: StoredTournament) -> None:
        number = kept.event.id
        now = self._now()
        removed = await guilds.removed_at(self._database, kept.event.server) is not None
        if removed or not self._tables.uptime.serves(kept.event.server):
            # It stands still. The bot's return to a server wakes its tournaments.
            await self._database.commit(
                [jobs.set_due(tournaments.RUNNING, number, now + (DAY if removed else OFFLINE_RETRY))]
            )
            return
        credit = partial(tournament.credited, since=kept.event.since, gaps=await self._gaps(kept, now))
        event = kept.event if credit(kept.event) == kept.event else (await self._amend(number, credit)).event
        change = self._for_its_games(event, now)
        for heat in event.unfinished.values():
            if heat.thread and heat.game:
                with suppress(Refusal):  # it is damaged
                    await self._change_game(heat.thread, heat.game, change)
        event = (await self._amend(number, partial(tournament.in_time, now=now))).event
        await self._try_to_open_tables(event, kept.bulletin)
        latest = await tournaments.find(self._database, number)
        await self._show(latest._replace(bulletin=kept.bulletin), self._show_unasked)

    async def _change_game(self, thread: int, game: int, change: Change) -> None:
        """Apply a change to a game, without waiting for its lock if there is nothing to do."""
        table = (await games.find(self._database, thread, game)).table
        if change(table) != table:
            await self._tables.change(thread, game, change)
