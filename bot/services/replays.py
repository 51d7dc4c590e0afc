"""Replays, each made in a low-priority process of its own, so that it delays no game."""

import asyncio
import os
import pickle
import sys

from bot.errors import TooBusy
from engine.records import Record
from render.captions import Captions

MAX_ANIMATIONS = 4  # one being made, and the rest waiting
ANIMATION_SECONDS = 180


class Animator:
    def __init__(self) -> None:
        self._lock, self._animations = asyncio.Lock(), 0

    def check_room(self) -> None:
        if self._animations >= MAX_ANIMATIONS:
            raise TooBusy

    async def animation(self, record: Record, captions: Captions) -> bytes:
        self.check_room()
        self._animations += 1
        try:
            async with self._lock:
                return await _run_replay(record, captions)
        finally:
            self._animations -= 1


async def _run_replay(record: Record, captions: Captions) -> bytes:
    pipe, job = asyncio.subprocess.PIPE, pickle.dumps((record, captions))
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-Pm", __name__, stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        gif, errors = await asyncio.wait_for(process.communicate(job), ANIMATION_SECONDS)
    finally:
        if process.returncode is None:
            process.kill()
    if process.returncode:
        raise RuntimeError(f"the replay failed: {errors.decode(errors='replace')[-500:]}")
    return gif


def lower_priority() -> None:
    if hasattr(os, "nice"):
        os.nice(10)


if __name__ == "__main__":
    lower_priority()
    from render.replay import draw_replay

    sys.stdout.buffer.write(draw_replay(*pickle.load(sys.stdin.buffer)))
