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
    """Turns the pictures in a message into uploads, with one thread for boards and one for the rest."""

    def __init__(self) -> None:
        self._boards = ThreadPoolExecutor(1, "boards")
        self._others = ThreadPoolExecutor(1, "pictures")  # slower, so they do not queue with the boards
        self._board_slots = asyncio.Semaphore(BOARDS_AT_ONCE)
        self._has_background = False

    async def _draw_board(self, scene: Scene) -> bytes:
        """Draw a board as a PNG.

        The first board also draws the background, so it is painted on the thread. Later ones are only compressed there:
        painting is a hundred tiny numpy calls, and each would trade the GIL with a busy event loop.
        """
        run = asyncio.get_running_loop().run_in_executor
        async with self._board_slots:
            canvas = paint(scene) if self._has_background else await run(self._boards, paint, scene)
            self._has_background = True
            return await run(self._boards, encode_png, canvas.pixels)

    async def _draw(self, picture: Picture) -> Part:
        """Return a picture as an upload, or its stand-in text if drawing fails."""
        try:
            if isinstance(picture.source, Scene):
                data = await self._draw_board(picture.source)
            else:
                data = await asyncio.get_running_loop().run_in_executor(self._others, picture.source)
        except Exception:  # a turn must go out even when its image cannot
            log.exception("drawing failed")
            return picture.instead
        return Upload(picture.name, data, picture.alt)

    async def draw_pictures(self, _: Language, message: Message) -> Message:
        """Return a message ready to send: its pictures drawn, and a note in this language for its fallback form."""
        parts = [await self._draw(part) if isinstance(part, Picture) else part for part in message.parts]
        fallback_note = _(
            "-# Discord refused the full message, so this is a plain one. The fault is the bot’s, and is logged."
        )
        return Message(*parts, ping=message.ping, plain=message.plain, fallback_note=fallback_note)

    def close(self) -> None:
        self._boards.shutdown(wait=False)
        self._others.shutdown(wait=False)
