"""Take on only as much work as can be answered in time, however fast or slow the machine is."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.errors import TooBusy

AT_ONCE = 48  # interactions being worked on. The rest wait, in order, and cost nothing meanwhile
LONGEST_WAIT = 1.0  # seconds, of the three that Discord allows for an answer
LONGEST_HOLD = 1.5  # after this, one that is waiting for Discord or for a worker gives up its place


class Admission:
    """The queue in front of the handlers."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_ONCE)

    @asynccontextmanager
    async def place(self) -> AsyncIterator[None]:
        """Wait for a place and hold it for a block, or raise `TooBusy` once the wait has been too long."""
        try:
            async with asyncio.timeout(LONGEST_WAIT):
                await self._places.acquire()
        except TimeoutError:
            raise TooBusy from None

        def give_up_place() -> None:
            if not timer.cancelled():
                timer.cancel()
                self._places.release()

        timer = asyncio.get_running_loop().call_later(LONGEST_HOLD, give_up_place)
        try:
            yield
        finally:
            give_up_place()
