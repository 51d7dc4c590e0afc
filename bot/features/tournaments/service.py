"""Run tournaments: open each round's tables, end those that overrun, and keep the channel's message current."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol, TypeAlias

from bot.features.tournaments import lifecycle, store, words
from bot.features.tournaments.calendar import timing, weekly
from bot.features.tournaments.games import table_for, with_round_end
from bot.features.tournaments.state import Amend, Stage, Tournament
from bot.features.tournaments.store import StoredTournament, TournamentPosts
from bot.services.commits import SHOW_WITHIN
from bot.services.delivery import DeliveryResult, ThreadWish
from bot.services.locks import Locks
from bot.services.schedule import JobKind
from bot.services.tables import OFFLINE_RETRY, Tables
from bot.store import games, guilds, jobs
from bot.store.database import Conflict, Shards
from bot.store.games import StoredGame
from bot.table import clock, endings
from bot.table.backoff import Backoff
from bot.table.clock import DAY, MINUTE
from bot.table.playable import Span
from bot.table.refusals import Refusal, Why
from bot.table.state import Change, Table

LOOK_SECONDS = 15  # between checks of who leads at each table, and of whether chat has buried the message
SLOW_LOOK_SECONDS = 10 * MINUTE
LONGEST_THREAD_RETRY = MINUTE  # short, as the round's time is running and Discord never says when a thread is free


class Progress(NamedTuple):
    """All that a tournament's message shows."""

    tournament: Tournament
    playing: Mapping[int, Table] = {}  # the games still in play, by the index of their heat
    thread_error: Why | None = None  # why a table has no thread yet


# Shows a tournament in its channel. It notes in the `TournamentPosts` what it showed, and never changes the tournament.
Show: TypeAlias = Callable[[Progress, TournamentPosts], Awaitable[DeliveryResult]]


class ThreadSource(Protocol):
    """The provider of threads for a round's tables."""

    parent_locks: Locks

    def lacks_permission(self, parent: int) -> bool: ...

    async def obtain(self, wish: ThreadWish, exclude: Collection[int] = ()) -> int: ...


class ServerRules(Protocol):
    """What a server's admins have ruled out."""

    async def barred(self, server: int, people: Collection[int]) -> set[int]: ...

    async def allows_games_in(self, server: int, channel: int) -> bool: ...


class Tournaments:
    """The service that stores and shows each change to a tournament, and runs the job that moves it on."""

    def __init__(self, tables: Tables, shards: Shards, threads: ThreadSource, rules: ServerRules, show: Show) -> None:
        self._tables = tables
        self._database = tables.database
        self._now = tables.now
        self._shards = shards
        self._threads = threads
        self._rules = rules
        self._show_in_channel = show
        self._tournament_locks = Locks()
        self._last_id = 0
        self.jobs = JobKind(store.RUNNING, self._serve, prompt=True)

    async def open(self, tournament: Tournament, show: Show) -> bool:
        """Store a new tournament and show it. Return False if the channel has one already."""
        async with self._tournament_locks[tournament.id]:
            with suppress(Refusal):  # a damaged one is set aside by being read, which frees the channel
                await store.open_in(self._database, tournament.channel)
            try:
                writes = store.insert(tournament, self._now() + SHOW_WITHIN)
                await self._database.commit([*writes, guilds.mark_present(tournament.server)])
            except Conflict:
                return False
            await self._show(await store.find(self._database, tournament.id), show)
        return True

    async def change(self, tournament_id: int, change: Amend, show: Show | None = None) -> Tournament:
        """Change a tournament and show it. The tournament's job then does whatever follows from the change."""
        async with self._tournament_locks[tournament_id]:
            await store.find(self._database, tournament_id)  # outside a transaction, so that a damaged one is set aside
            stored = await self._amend(tournament_id, change)
            await self._show(stored, show or self._show_in_channel, served=False)
            return stored.tournament

    async def show_again(self, tournament_id: int) -> None:
        """Show a tournament even if it has not changed, in case its message has been deleted."""
        async with self._tournament_locks[tournament_id]:
            stored = await store.find(self._database, tournament_id)
            stored.posts.message.digest = 0
            stored.posts.wake()
            await self._show(stored, self._show_in_channel, served=False)

    async def try_again(self, server: int) -> None:
        """Have a server's tournaments retry all that was refused, because the bot's access to it has changed."""
        for tournament_id in await store.unfinished_on(self._database, server):
            async with self._tournament_locks[tournament_id]:
                with suppress(Refusal):
                    stored = await store.find(self._database, tournament_id)
                    stored.posts.wake()
                    await store.set_posts(self._database, stored, self._now())

    async def _amend(self, tournament_id: int, change: Amend) -> StoredTournament:
        async with self._database.transaction() as sql:
            return await store.amend(sql, tournament_id, change, self._now())

    async def _games_of_round(self, tournament: Tournament) -> dict[int, StoredGame]:
        """Return the games of the present round that have opened and can be read, by heat."""
        found = {}
        for index, heat in enumerate(tournament.heats):
            if tournament.stage is Stage.ROUND and heat.round == tournament.round and heat.thread and heat.game:
                with suppress(Refusal):
                    found[index] = await games.find(self._database, heat.thread, heat.game)
        return found

    async def progress(self, tournament: Tournament) -> Progress:
        """Return a tournament together with its games that are still in play."""
        found = await self._games_of_round(tournament)
        return Progress(tournament, {index: found[index].table for index in tournament.unfinished if index in found})

    def _next_due(self, stored: StoredTournament) -> float | None:
        """Return when a tournament's job should next run, or None if it has nothing left to do."""
        tournament = stored.tournament
        times = stored.posts.retries
        if tournament.open:
            times.append(tournament.deadline)
        if tournament.open and tournament.heats:
            times.append(self._now() + (SLOW_LOOK_SECONDS if tournament.is_league else LOOK_SECONDS))
        if tournament.awaits_its_time and not tournament.imminent:
            times.append(timing.reminder_time(tournament))
        if (tournament.unattended_from or 0) > self._now():  # so that any downtime is made up for by then
            times.append(tournament.unattended_from or 0)
        return min(times, default=None)

    async def _show(self, stored: StoredTournament, show: Show, served: bool = True) -> None:
        """Show a tournament, and store when its job is next due: at once, unless the job has just `served` it."""
        posts = stored.posts
        progress = (await self.progress(stored.tournament))._replace(thread_error=posts.thread_error)
        if await show(progress, posts) is DeliveryResult.GONE:
            stored = (await self._amend(stored.tournament.id, lifecycle.close))._replace(posts=posts)
        due = self._next_due(stored) if served else self._now()
        await store.set_posts(self._database, stored, due)
        if due is not None:
            self._tables.on_due(due)

    def _new_id(self, after: int) -> int:
        """Return a game id that no other process can choose: its remainder is this process's first shard."""
        shard_count, own_shards = self._shards
        self._last_id = (max(self._last_id, after) // shard_count + 1) * shard_count + min(own_shards)
        return self._last_id

    async def _open_tables(self, tournament: Tournament) -> Why | None:
        """Open each waiting table as soon as it has a thread. Return the reason if some must go on waiting."""
        # Ids are ordered by time, so a new game's must be above every game's so far, and below its own messages'.
        newest = max(tournament.id, await games.newest_id(self._database))
        barred = await self._rules.barred(tournament.server, tournament.people)
        taken: list[int] = []
        opening = []
        async with self._threads.parent_locks[tournament.channel]:
            try:
                for index in tournament.unopened:
                    wish = ThreadWish(
                        tournament.server, tournament.channel, tournament.id, words.thread_name(tournament, index)
                    )
                    thread = await self._threads.obtain(wish, taken)
                    taken.append(thread)
                    table = table_for(tournament, index, self._new_id(newest), thread, self._now(), barred)
                    opening.append(asyncio.create_task(self._tables.open(table)))
            except Refusal as error:
                return Why(error.why)
            finally:
                outcomes = await asyncio.gather(*opening, return_exceptions=True)
        for outcome in outcomes:
            if isinstance(outcome, BaseException) and not isinstance(outcome, Refusal):
                raise outcome
        thread_was_taken = any(isinstance(outcome, Refusal) for outcome in outcomes)
        return Why.THREAD_LATE if thread_was_taken else None

    async def _try_to_open_tables(self, tournament: Tournament, posts: TournamentPosts) -> None:
        """Open the waiting tables unless it is too soon after a failure, and note in `posts` how that went."""
        if tournament.unopened and not posts.threads.allows_a_try(self._now()):
            return
        began = self._now()
        posts.thread_error = await self._open_tables(tournament) if tournament.unopened else None
        if posts.thread_error is None:
            posts.threads = Backoff()
        elif posts.thread_error is Why.THREAD_REFUSED and not self._threads.lacks_permission(tournament.channel):
            posts.threads = posts.threads.refused(self._now())
        else:
            posts.threads = posts.threads.failed(self._now(), LONGEST_THREAD_RETRY)
        if posts.thread_error is Why.THREAD_LATE:
            posts.thread_outages = posts.thread_outages.failing(began)
        else:
            posts.thread_outages = posts.thread_outages.recovered(began)

    def _change_for_games(self, tournament: Tournament, now: float) -> Change:
        """Return the change that holds a game to its round's deadline, or frees it once the tournament is over."""

        def change(table: Table) -> Table:
            if not tournament.open:
                return replace(table, tournament_slot=None) if table.open else table
            deserted = not table.attended and now - clock.idle_from(table) >= clock.TURN_TIME[table.options.pace]
            if deserted or now >= tournament.deadline:
                return endings.time_up(table)
            return with_round_end(table, tournament, now)

        return change

    async def _gaps(self, stored: StoredTournament, now: float) -> list[Span]:
        """Return the gaps in playable time: the bot's own, and the outages of the messages that this stage needs."""
        gaps = await self._tables.uptime.gaps(stored.tournament.server, stored.tournament.since, now)
        if stored.tournament.stage is not Stage.ROUND:
            return [*gaps, *stored.posts.message.outages.until(now)]
        for game in (await self._games_of_round(stored.tournament)).values():
            for outages in (game.posts.outages, game.table.clock.shut_out):
                gaps += outages.until(now) if game.table.open else outages.past
        return [*gaps, *stored.posts.thread_outages.until(now)]

    async def _serve(self, tournament_id: int) -> None:
        """Run the job of a tournament that has come due."""
        async with self._tournament_locks[tournament_id]:
            with suppress(Refusal):  # it has been deleted, or set aside
                stored = await store.find(self._database, tournament_id)
                if stored.tournament.follows and stored.posts.message.id is None:
                    await self._serve(stored.tournament.follows)  # so that last week's podium comes first
                await self._advance(stored)

    async def _held_to_the_servers_rules(self, stored: StoredTournament) -> Tournament:
        """Take out anyone whose bar a crash kept from it, and end a series whose channel is no longer allowed."""
        tournament = stored.tournament
        for person in await self._rules.barred(tournament.server, tournament.active if tournament.open else ()):
            tournament = (await self._amend(tournament.id, partial(lifecycle.without_barred, person=person))).tournament
        is_new_week = tournament.follows and tournament.awaits_its_time and stored.posts.message.id is None
        if is_new_week and not await self._rules.allows_games_in(tournament.server, tournament.channel):
            tournament = (await self._amend(tournament.id, partial(weekly.close_for_good, now=self._now()))).tournament
        return tournament

    async def _advance(self, stored: StoredTournament) -> None:
        """Make up for downtime, apply the deadline, open any waiting tables, and show the result."""
        tournament_id = stored.tournament.id
        now = self._now()
        removed = self._tables.uptime.is_removed(stored.tournament.server)
        if removed or not self._tables.uptime.serves(stored.tournament.server):
            # Nobody can play, so the tournament waits. If the bot is added back, `try_again` wakes it sooner.
            await self._database.commit(
                [jobs.set_due(store.RUNNING, tournament_id, now + (DAY if removed else OFFLINE_RETRY))]
            )
            return
        tournament = await self._held_to_the_servers_rules(stored)
        gaps = await self._gaps(stored, now)
        if tournament.awaits_its_time:
            credit = partial(timing.put_off, since=tournament.since, gaps=gaps, reminded=stored.posts.reminder_done)
        else:
            credit = partial(lifecycle.credited, since=tournament.since, gaps=gaps)
        if credit(tournament) != tournament:
            tournament = (await self._amend(tournament_id, credit)).tournament
        change = self._change_for_games(tournament, now)
        for heat in tournament.unfinished.values():
            if heat.thread and heat.game:
                with suppress(Refusal):  # the game is damaged
                    await self._change_game(heat.thread, heat.game, change)
        tournament = (await self._amend(tournament_id, partial(timing.apply_time, now=now))).tournament
        await self._try_to_open_tables(tournament, stored.posts)
        latest = await store.find(self._database, tournament_id)
        await self._show(latest._replace(posts=stored.posts), self._show_in_channel)

    async def _change_game(self, thread: int, game: int, change: Change) -> None:
        """Apply a change to a game, without waiting for its lock if there is nothing to do."""
        table = (await games.find(self._database, thread, game)).table
        if change(table) != table:
            await self._tables.change(thread, game, change)
