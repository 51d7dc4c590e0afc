"""The one loop that serves whatever is due, of any kind. The database says what, so a restart loses nothing."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from bot.services.uptime import Uptime
from bot.store.database import StoreError

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
AT_ONCE = 32
SLEPT_SECONDS = 30  # a pause this long between two looks means that the process was not running


def back_off(failures: int, first: float = 2) -> float:
    """Seconds until the next try. They double, up to a quarter of an hour."""
    return min(first * 2.0 ** min(failures - 1, 16), 15 * 60)


class Due(NamedTuple):
    at: float
    name: str  # nothing is served twice at once
    serve: Callable[[], Awaitable[None]]  # it stays due until this says otherwise


# Lists the things of one kind that are due by a time: the earliest, up to a number.
Source: TypeAlias = Callable[[float, int], Awaitable[Sequence[Due]]]


class Schedule:
    def __init__(
        self, now: Callable[[], float], uptime: Uptime, prompt: Sequence[Source], unhurried: Sequence[Source]
    ) -> None:
        """A busy bot looks many times a second, and asks the `unhurried` sources only once in that time."""
        self._now, self._uptime, self._prompt, self._unhurried = now, uptime, prompt, unhurried
        self._asked_all = 0.0
        self._serving: dict[str, asyncio.Task[None]] = {}
        self._wake, self._planned, self._stopping, self._store_down = asyncio.Event(), 0.0, False, False
        self.last_look = 0.0

    def note_due(self, due: float) -> None:
        if due < self._planned:
            self._wake.set()

    async def _failed(self, what: str, error: Exception) -> None:
        log.warning("%s has to wait: %s", what, error, exc_info=not isinstance(error, StoreError))
        self._store_down = True
        await asyncio.sleep(POLL_SECONDS)

    async def _serve(self, due: Due) -> None:
        try:
            await due.serve()
        except Exception as error:
            await self._failed(due.name, error)
        finally:
            del self._serving[due.name]
            self._wake.set()

    async def _look(self) -> float:
        """Start on what is due. Gives the time at which to look again."""
        now = self._now()
        if self._store_down:
            self._uptime.interrupted(now)
            self._store_down = False
        await self._uptime.beat(now)
        sources = [*self._prompt]
        if abs(now - self._asked_all) >= POLL_SECONDS:
            sources, self._asked_all = [*sources, *self._unhurried], now
        soon = [due for source in sources for due in await source(now + POLL_SECONDS, 2 * AT_ONCE)]
        self.last_look = now
        for due in sorted(soon, key=lambda due: due.at):
            if due.at > now:
                return min(due.at, now + POLL_SECONDS)
            if due.name not in self._serving and len(self._serving) < AT_ONCE:
                self._serving[due.name] = asyncio.create_task(self._serve(due))
        return now + POLL_SECONDS

    async def tick(self) -> int:
        """Serve what is due now, and wait for it. Gives the number of things served."""
        self._asked_all = 0.0
        await self._look()
        return len(await asyncio.gather(*self._serving.values()))

    async def run(self) -> None:
        """Until `stop`, after which the work in hand is finished."""
        while not self._stopping:
            self._wake.clear()
            began, self._planned = time.time(), float("inf")
            try:
                self._planned = await self._look()
            except Exception as error:
                await self._failed("all that is due", error)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(min(self._planned - self._now(), POLL_SECONDS)):
                    await self._wake.wait()
            if time.time() - began > SLEPT_SECONDS:
                self._uptime.interrupted(self._now())
        await asyncio.gather(*self._serving.values())

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()
