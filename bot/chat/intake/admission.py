"""Take on only as much work as can be answered in time, however fast or slow the machine is."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.errors import TooBusy

AT_ONCE = 24  # interactions whose answers are being prepared. The rest wait, in order, and cost nothing meanwhile
LONGEST_WAIT = 1.0  # seconds, of the three that Discord allows for an answer
GRACE = 0.4  # seconds more that one stays queued, to be turned away in its turn. It ends before `Reply` would defer
REFUSAL_SECONDS = 0.002  # what it takes to turn one away, on a slow machine
# After this, one that is stuck behind a lock or a worker gives up its place, in time for whoever is waiting for it.
LONGEST_HOLD = 0.75 * LONGEST_WAIT


class Admission:
    """The queue in front of the handlers."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)
        self._queued = 0

    async def _wait_for_place(self) -> None:
        """Take a place, or raise `TooBusy` if that took too long.

        One that has waited too long is turned away when its turn comes, and not by a timer. So refusals go out a few
        at a time and ahead of new work. Hundreds at once would hold up the event loop until other answers were late.
        The longer the queue, the sooner that starts, to leave time for an answer to the last in it.
        """
        now = asyncio.get_running_loop().time
        too_late = now() + LONGEST_WAIT
        self._queued += 1
        try:
            async with asyncio.timeout_at(too_late + GRACE):
                await self._places.acquire()
        except TimeoutError:
            raise TooBusy from None
        finally:
            self._queued -= 1
        if now() + self._queued * REFUSAL_SECONDS > too_late:
            self._places.release()
            raise TooBusy

    @asynccontextmanager
    async def place(self) -> AsyncIterator[Callable[[], None]]:
        """Wait for a place and hold it for a block, or raise `TooBusy` once the wait has been too long.

        The block is given a function that gives up the place early, for when only waiting for Discord is left.
        """
        await self._wait_for_place()

        def give_up_place() -> None:
            if not timer.cancelled():
                timer.cancel()
                self._places.release()

        timer = asyncio.get_running_loop().call_later(LONGEST_HOLD, give_up_place)
        try:
            yield give_up_place
        finally:
            give_up_place()
