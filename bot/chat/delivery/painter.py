"""Draw the pictures of messages, with the slow parts kept off the event loop."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.chat.screens.message import Message, Part, Picture, Upload
from bot.words.language import Language
from render.board import Scene, paint
from render.png import encode_png

log = logging.getLogger(__name__)

BOARDS_AT_ONCE = 8  # more at once is a little faster, but each holds 1 MB and the event loop for a millisecond


class Painter:
    def __init__(self) -> None:
        self._boards = ThreadPoolExecutor(1, "boards")
        self._others = ThreadPoolExecutor(1, "pictures")  # slower, so they do not queue with the boards
        self._easels, self._warm = asyncio.Semaphore(BOARDS_AT_ONCE), False

    async def _board(self, scene: Scene) -> bytes:
        """The first board draws the background, on the thread. After it, only compressing is worth a thread.

        Stamping is a hundred tiny numpy calls, and beside a busy event loop each would hand the GIL to and fro.
        """
        run = asyncio.get_running_loop().run_in_executor
        async with self._easels:
            canvas, self._warm = paint(scene) if self._warm else await run(self._boards, paint, scene), True
            return await run(self._boards, encode_png, canvas.pixels)

    async def _drawn(self, picture: Picture) -> Part:
        try:
            if isinstance(picture.source, Scene):
                data = await self._board(picture.source)
            else:
                data = await asyncio.get_running_loop().run_in_executor(self._others, picture.source)
        except Exception:  # a turn must go out even when its image cannot
            log.exception("drawing failed")
            return picture.instead
        return Upload(picture.name, data, picture.alt)

    async def finish(self, _: Language, message: Message) -> Message:
        parts = [await self._drawn(part) if isinstance(part, Picture) else part for part in message.parts]
        excuse = _(
            "-# Discord refused the full message, so this is a plain one. The fault is the bot’s, and is logged."
        )
        return Message(*parts, plain=message.plain, excuse=excuse)

    def close(self) -> None:
        self._boards.shutdown(wait=False)
        self._others.shutdown(wait=False)
