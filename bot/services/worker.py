"""Heavy work, done in a low-priority process so that it delays no game."""

import asyncio
import os
import pickle
import signal
import struct
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

from bot.errors import TooBusy

T = TypeVar("T")

JOB_SECONDS = 180
LENGTH = struct.Struct("!I")  # which goes before each pickle that the worker sends back


class WorkerProcess:
    """A bounded queue of jobs that run one at a time, in another process.

    Unless it `stays`, the process ends after each job, which gives its memory back.
    """

    def __init__(self, max_jobs: int = 4, *, stays: bool = False, niceness: int = 15) -> None:
        self._max_jobs = max_jobs
        self._stays = stays
        self._niceness = niceness
        self._lock = asyncio.Lock()
        self._jobs = 0  # running or waiting
        self._closed = False
        self._process: asyncio.subprocess.Process | None = None

    def check_room(self) -> None:
        """Raise `TooBusy` if the queue is full."""
        if self._jobs >= self._max_jobs:
            raise TooBusy

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job in its turn, and return its result. If the process dies, a new one tries once more.

        The job is pickled, so it must be a module's function, or a `partial` of one.
        """
        self.check_room()
        self._jobs += 1
        try:
            async with self._lock:
                with suppress(EOFError, ConnectionError):
                    return await self._attempt(job)
                return await self._attempt(job)
        finally:
            self._jobs -= 1

    async def _start(self) -> asyncio.subprocess.Process:
        pipe = asyncio.subprocess.PIPE
        one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        command = (sys.executable, "-Pm", __name__, str(self._niceness))
        return await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, env=one_thread)

    async def _attempt(self, job: Callable[[], T]) -> T:
        """Send a job to the process, and wait up to `JOB_SECONDS` for its result."""
        if self._closed:
            raise TooBusy
        answer = None
        try:
            process = self._process = self._process or await self._start()
            requests = cast("asyncio.StreamWriter", process.stdin)
            answers = cast("asyncio.StreamReader", process.stdout)
            async with asyncio.timeout(JOB_SECONDS):
                requests.write(pickle.dumps(job))
                (length,) = LENGTH.unpack(await answers.readexactly(LENGTH.size))
                answer = await answers.readexactly(length)
        finally:
            if answer is None or self._closed or not self._stays:
                await self._end_process()
        result, failure = pickle.loads(answer)
        if failure:
            raise RuntimeError(f"a job failed: {failure}")
        return cast("T", result)

    async def close(self) -> None:
        """End the process for good. Jobs that are running or waiting raise `TooBusy`."""
        self._closed = True
        await self._end_process()

    async def _end_process(self) -> None:
        """End the process, if there is one. The next job starts another."""
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()


def _serve_jobs() -> None:
    """Run each job that comes on standard input, until the bot goes away."""
    with suppress(EOFError, BrokenPipeError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            try:
                answer = pickle.dumps((job(), None))
            except Exception:
                answer = pickle.dumps((None, traceback.format_exc()))
            sys.stdout.buffer.write(LENGTH.pack(len(answer)) + answer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the bot, which finishes its work first
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    _serve_jobs()
