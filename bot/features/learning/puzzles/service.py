"""The daily puzzle: find each day's set once, take first answers, and have each server's post made once."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple, TypeAlias

from bot.features.learning.puzzles import post_store, store
from bot.features.learning.puzzles.days import Daily, Streak, day_of, is_open
from bot.features.learning.puzzles.store import PuzzleAnswer, Share
from bot.services.delivery import DeliveryResult
from bot.services.locks import Locks
from bot.services.schedule import JobKind
from bot.services.uptime import Uptime
from bot.services.worker import WorkerProcess
from bot.store import guilds, jobs
from bot.store.database import Database
from bot.store.posts import LiveMessage
from bot.table.backoff import Backoff
from bot.table.clock import DAY, HOUR
from bot.table.playable import Span
from engine.computer.puzzles import HARDNESS, find_puzzles
from engine.notation import Position


class DailyPost(NamedTuple):
    """What one server's post says on one day."""

    channel: int
    language: str
    day: int
    yesterday: Sequence[Share]
    streak: int
    owed_for: int  # the day whose post it is, which is yesterday if it is late


SendPost: TypeAlias = Callable[[DailyPost, LiveMessage], Awaitable[DeliveryResult]]


class Puzzles:
    """The service that finds puzzles, keeps answers and streaks, and runs the job that makes daily posts."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        uptime: Uptime,
        send_post: SendPost,
        chosen_locale: Callable[[int], str | None],
    ) -> None:
        self._database = database
        self._now = now
        self._uptime = uptime
        self._send_post = send_post
        self._chosen_locale = chosen_locale  # of a server, if it has one and Discord has sent it
        self._worker = WorkerProcess()
        self._searching = asyncio.Lock()
        self.person_locks = Locks()
        self.jobs = JobKind(post_store.POSTING, self._post)

    async def of_day(self, day: int) -> list[Position]:
        """Return a day's puzzles, searching for them if need be. The seed is secret, or anyone could work them out."""
        if found := await store.of_day(self._database, day):
            return found
        async with self._searching:
            if not await store.of_day(self._database, day):
                positions = await self._worker.run(partial(find_puzzles, secrets.token_hex()))
                await store.add_day(self._database, day, positions)
        return await store.of_day(self._database, day)

    async def _gaps_after(self, streak: Streak, server: int | None) -> list[Span]:
        """Return the gaps in playable time that could excuse a break in a streak."""
        return await self._uptime.gaps(server, min(streak.at, self._now()), self._now()) if streak.days else []

    async def streak(self, person: int, server: int | None) -> int:
        """Return the length of a person's streak."""
        streak = await store.streak(self._database, person)
        return streak.length(self._now(), await self._gaps_after(streak, server))

    async def answer(
        self, person: int, server: int | None, day: int, number: int, answer: PuzzleAnswer
    ) -> list[PuzzleAnswer]:
        """Store an answer, and return the person's answers so far. One out of turn, or not their first, is ignored."""
        gaps = await self._gaps_after(await store.streak(self._database, person), server)
        async with self._database.transaction() as sql:
            if number == len(await store.answers(sql, person, day)):
                await store.add_answer(sql, person, day, number, answer)
            given = await store.answers(sql, person, day)
            if len(given) == len(HARDNESS) and is_open(day, self._now()):
                streak = await store.streak(sql, person)
                await store.set_streak(sql, person, streak.with_day(day, self._now(), gaps))
        return given

    async def played_on(self, server: int | None, day: int) -> None:
        """Note that someone played on a server, which keeps its post and its streak going."""
        if not (server and is_open(day, self._now())):
            return
        daily = await post_store.find(self._database, server)
        if daily.channel and daily.streak.day < day:
            gaps = await self._gaps_after(daily.streak, server)
            await self.change_post(server, partial(Daily.played, day=day, now=self._now(), gaps=gaps))

    async def change_post(self, server: int, amend: Callable[[Daily], Daily]) -> None:
        await post_store.change(self._database, server, self._now(), amend)

    async def plan_again(self, server: int) -> None:
        """Work out afresh when a server's post is due, if it has one."""
        if (await post_store.find(self._database, server)).channel:
            await self.change_post(server, lambda daily: daily)

    async def try_again(self, server: int) -> None:
        """Retry a post that was refused, because the bot's access to the server has changed."""
        if (await post_store.find(self._database, server)).backoff.troubled:
            await self.change_post(server, lambda daily: replace(daily, backoff=daily.backoff.woken()))

    async def _todays_post(self, daily: Daily, channel: int, owed_for: int) -> DailyPost:
        day = day_of(self._now())
        settings = await guilds.settings(self._database, daily.server)
        yesterday = await store.shares(self._database, daily.server, day - 1)
        streak = daily.streak.length(self._now(), await self._gaps_after(daily.streak, daily.server))
        locale = settings.language or self._chosen_locale(daily.server) or daily.locale
        return DailyPost(channel, locale, day, yesterday, streak, owed_for)

    async def _post(self, server: int) -> None:
        """Send a server's post for today if one is owed, and store how that went."""
        daily = await post_store.find(self._database, server)
        day = daily.next_day(self._now())
        if not (daily.channel and (daily.due(self._now()) or inf) <= self._now()):
            await self.change_post(server, lambda daily: daily)  # storing it corrects its due time
            return
        if self._uptime.is_removed(server):
            await self._database.commit([jobs.set_due(post_store.POSTING, server, self._now() + HOUR)])
            return
        gaps = await self._uptime.gaps(server, daily.posted * DAY, self._now())
        live = LiveMessage(backoff=daily.backoff)
        result = await self._send_post(await self._todays_post(daily, daily.channel, day), live)

        def note_result(current: Daily) -> Daily:
            if result is DeliveryResult.DONE:
                return current.went_out(day, gaps)
            if current.channel != daily.channel:  # it has been moved meanwhile
                return current
            if result is DeliveryResult.GONE:
                return replace(current, channel=None, backoff=Backoff())
            return replace(current, backoff=live.backoff)

        await self.change_post(server, note_result)
