"""Images for messages, with the slow parts of making them kept off the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from bot.chat.screens.message import Upload
from render.board import Scene, paint
from render.png import encode_png

T = TypeVar("T")
log = logging.getLogger(__name__)

BOARDS_AT_ONCE = 16  # more at once is a little faster, but each holds 1 MB and the event loop for a millisecond
SLICE_SECONDS, REST_SECONDS = 0.002, 0.01  # a press needs about ten passes of the loop, and gets them in one rest


class Painter:
    def __init__(self) -> None:
        self._boards = ThreadPoolExecutor(1, "boards")
        self._charts = ThreadPoolExecutor(1, "charts")  # slower, so they do not queue with the boards
        self._easels, self._warm = asyncio.Semaphore(BOARDS_AT_ONCE), False

    async def attempt(self, work: Callable[[], T], *, slow: bool = False) -> T | None:
        """None if the work fails: a turn must go out even when its image cannot."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._charts if slow else self._boards, work)
        except Exception:
            log.exception("drawing failed")
            return None

    async def in_steps(self, steps: Iterator[T | None]) -> T | None:
        """Long work in Python, on the event loop between other things. On a thread it would hold up every board."""
        rested = time.perf_counter()
        try:
            for result in steps:
                if result is not None:
                    return result
                if time.perf_counter() - rested > SLICE_SECONDS:
                    await asyncio.sleep(REST_SECONDS)
                    rested = time.perf_counter()
        except Exception:
            log.exception("working out a picture failed")
        return None

    async def image(self, name: str, draw: Callable[[], bytes], alt: str, *, slow: bool = False) -> Upload | None:
        data = await self.attempt(draw, slow=slow)
        return None if data is None else Upload(name, data, alt)

    async def board(self, scene: Scene, alt: str) -> Upload | None:
        """The first board draws the background, on the thread. After it, only compressing is worth a thread.

        Stamping is a hundred tiny numpy calls, and beside a busy event loop each would hand the GIL to and fro.
        """
        async with self._easels:
            if not self._warm:
                self._warm = await self.attempt(partial(paint, scene)) is not None
            try:
                pixels = paint(scene).pixels
            except Exception:
                log.exception("drawing failed")
                return None
            return await self.image("board.png", partial(encode_png, pixels), alt)

    def close(self) -> None:
        self._boards.shutdown(wait=False)
        self._charts.shutdown(wait=False)
