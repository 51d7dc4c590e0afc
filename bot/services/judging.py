"""Judge finished games, in a process of its own."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

from bot.errors import TooBusy
from bot.services.records import record_of
from bot.services.worker import WorkerProcess
from bot.table import attribution
from bot.table.state import Player, Table, Turn
from engine.computer.judge import losses
from engine.computer.recap import Recap, recap

log = logging.getLogger(__name__)

MAX_JOBS = 64  # each takes some tens of milliseconds


class Judge:
    """The service that works out recaps, and what people's choices cost."""

    def __init__(self) -> None:
        self._worker = WorkerProcess(MAX_JOBS, stays=True, niceness=5)
        self._recaps: dict[int, asyncio.Task[Recap | None]] = {}  # by game, until they are collected

    async def losses_by_player(self, table: Table, turns: Sequence[Turn]) -> dict[Player, dict[int, float]]:
        """Return what each person's choices cost, by the turn's number."""
        lost = await self._worker.run(partial(losses, table.rules, [turn.move for turn in turns]))
        return attribution.by_player(table, turns, lost)

    async def _work_out_recap(self, table: Table, turns: Sequence[Turn]) -> Recap | None:
        try:
            return await self._worker.run(partial(recap, record_of(table, turns)))
        except TooBusy:
            return None
        except Exception:  # a result must go out even when its recap cannot
            log.exception("working out the recap failed")
            return None

    async def recap(self, table: Table, turns: Sequence[Turn], seconds: float) -> Recap | None:
        """Return a game's recap if it is ready within so many seconds. If not, work on it goes on for a later call."""
        task = self._recaps.pop(table.id, None) or asyncio.create_task(self._work_out_recap(table, turns))
        await asyncio.wait([task], timeout=seconds)
        if task.done():
            return task.result()
        self._recaps[table.id] = task
        if len(self._recaps) > 2 * MAX_JOBS:  # the oldest is done, and its game may have been deleted
            del self._recaps[next(iter(self._recaps))]
        return None

    async def close(self) -> None:
        for task in self._recaps.values():
            task.cancel()
        await self._worker.close()
