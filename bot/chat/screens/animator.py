"""Replays, each made in a low-priority process of its own, so that it delays no game."""

import asyncio
import sys
import tempfile
from pathlib import Path

MAX_ANIMATIONS = 4  # one being made, and the rest waiting
ANIMATION_SECONDS = 180


class TooBusy(Exception):
    """A bounded queue is full."""


class Animator:
    def __init__(self) -> None:
        self._lock, self._animations = asyncio.Lock(), 0

    def check_room(self) -> None:
        if self._animations >= MAX_ANIMATIONS:
            raise TooBusy

    async def animation(self, record: str, language: str) -> bytes:
        self.check_room()
        self._animations += 1
        try:
            async with self._lock:
                return await _run_replay(record, language)
        finally:
            self._animations -= 1


async def _run_replay(record: str, language: str) -> bytes:
    with tempfile.TemporaryDirectory(prefix="sorrybot-") as folder:
        out = Path(folder) / "replay.gif"
        command = ["-P", "-m", "bot", "replay", "-", "--out", str(out), "--language", language, "--low-priority"]
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(sys.executable, *command, stdin=pipe, stdout=pipe, stderr=pipe)
        try:
            _, errors = await asyncio.wait_for(process.communicate(record.encode()), ANIMATION_SECONDS)
        finally:
            if process.returncode is None:
                process.kill()
        if process.returncode:
            raise RuntimeError(f"the replay failed: {errors.decode(errors='replace')[-500:]}")
        return out.read_bytes()
