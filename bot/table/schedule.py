"""The one loop that serves whatever is due. The database says what that is, so a restart needs no more."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.store import games
from bot.store.database import StoreError
from bot.table.privacy import tidy_up
from bot.table.refusals import Refusal
from bot.table.tables import Tables

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
AT_ONCE = 32
BROKEN_RETRY = 60.0
TIDY_SECONDS = 3600
SLEPT_SECONDS = 30  # a pause this long between two looks means that the process was not running


class Schedule:
    def __init__(self, tables: Tables, serve: Callable[[int, int], Awaitable[None]], shards: games.Shards) -> None:
        """`serve` is given a game's id and channel."""
        self._tables, self._serve, self._shards = tables, serve, shards
        self._serving: dict[int, asyncio.Task[None]] = {}
        self._wake, self._planned, self._stopping = asyncio.Event(), 0.0, False
        self._tidied, self._store_down = 0.0, False
        self.last_look = 0.0
        tables.on_due = self._note_due

    def _note_due(self, due: float) -> None:
        if due < self._planned:
            self._wake.set()

    async def _serve_one(self, game: int, channel: int) -> None:
        try:
            await self._serve(game, channel)
        except Refusal:
            pass  # it has been deleted, or set aside
        except StoreError as error:
            log.warning("game %d waits for the database: %s", game, error)
            self._store_down = True
            await asyncio.sleep(POLL_SECONDS)
        except Exception:
            log.exception("game %d failed, and will be tried again", game)
            try:
                await games.postpone(self._tables.database, game, self._tables.now() + BROKEN_RETRY)
            except StoreError:
                await asyncio.sleep(POLL_SECONDS)
        finally:
            del self._serving[game]
            self._wake.set()

    async def _look(self) -> float:
        """Start on what is due. Gives the time at which to look again."""
        tables = self._tables
        now = tables.now()
        if self._store_down:
            tables.uptime.interrupted(now)
            self._store_down = False
        await tables.uptime.beat(now)
        if now - self._tidied >= TIDY_SECONDS:
            await tidy_up(tables.database, now)
            self._tidied = now
        soon = await games.due_by(tables.database, now + POLL_SECONDS, self._shards, 2 * AT_ONCE)
        self.last_look = now
        for game, channel, due in soon:
            if due > now:
                return due
            if game not in self._serving and len(self._serving) < AT_ONCE:
                self._serving[game] = asyncio.create_task(self._serve_one(game, channel))
        return now + POLL_SECONDS

    async def tick(self) -> int:
        """Serve what is due now, and wait for it. Gives the number of games served."""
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
                log.warning("cannot see what is due: %s", error, exc_info=not isinstance(error, StoreError))
                self._store_down = True
                await asyncio.sleep(POLL_SECONDS)
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(self._planned - self._tables.now()):
                    await self._wake.wait()
            if time.time() - began > SLEPT_SECONDS:
                self._tables.uptime.interrupted(self._tables.now())
        await asyncio.gather(*self._serving.values())

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()
