"""The daily puzzle: find each day's set once, take first answers, and have each server's post made once."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bot.services.schedule import Due
from bot.services.tables import Fate
from bot.services.workshop import Workshop
from bot.store import dailies, puzzles
from bot.store.database import Database, Shards
from bot.store.puzzles import Answer, Share
from bot.table.daily import Daily, day_of
from engine.computer.puzzles import HARDNESS, find_puzzles
from engine.notation import Position

# Posts a day's message, given yesterday's shared results.
Post: TypeAlias = Callable[[Daily, int, Sequence[Share]], Awaitable[Fate]]


class Puzzles:
    def __init__(self, database: Database, now: Callable[[], float], shards: Shards, post: Post) -> None:
        self._database, self._now, self._shards, self._post = database, now, shards, post
        self._workshop, self._searching = Workshop(), asyncio.Lock()

    async def of_day(self, day: int) -> list[Position]:
        """The seed is secret, or anyone with the code could work out tomorrow's."""
        if found := await puzzles.of_day(self._database, day):
            return found
        async with self._searching:
            if not await puzzles.of_day(self._database, day):
                positions = await self._workshop.run(partial(find_puzzles, secrets.token_hex()))
                await puzzles.offer(self._database, day, positions)
        return await puzzles.of_day(self._database, day)

    async def answer(self, person: int, day: int, number: int, answer: Answer) -> list[Answer]:
        """Gives the person's answers so far. One that is out of turn, or not their first, changes nothing."""
        async with self._database.transaction() as sql:
            if number == len(await puzzles.answers(sql, person, day)):
                await puzzles.add_answer(sql, person, day, number, answer)
            if len(given := await puzzles.answers(sql, person, day)) == len(HARDNESS):
                await puzzles.set_streak(sql, person, (await puzzles.streak(sql, person)).with_day(day))
        return given

    async def played_on(self, server: int | None, day: int) -> None:
        if server and (daily := await dailies.find(self._database, server)).channel and daily.streak.day < day:
            await dailies.change(self._database, server, partial(Daily.played, day=day))

    async def _serve(self, server: int) -> None:
        """The day is claimed before it is posted: a crash between the two costs one post, and never makes two."""
        day = day_of(self._now())
        daily = await dailies.change(self._database, server, lambda old: replace(old, posted=max(old.posted, day)))
        if daily.channel and daily.posted < day <= daily.until:
            fate = await self._post(daily, day, await puzzles.shares(self._database, server, day - 1))
            if fate is Fate.GONE:
                await dailies.change(self._database, server, lambda old: replace(old, channel=None))

    async def due(self, by: float, limit: int) -> list[Due]:
        rows = await dailies.due_by(self._database, by, self._shards, limit)
        return [Due(at, f"daily post {server}", partial(self._serve, server)) for server, at in rows]
