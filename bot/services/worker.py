"""Long work, each piece in a low-priority process of its own, so that it delays no game."""

import asyncio
import os
import pickle
import sys
from collections.abc import Callable
from typing import TypeVar, cast

from bot.errors import TooBusy

T = TypeVar("T")

MAX_JOBS = 4  # one being done, and the rest waiting
JOB_SECONDS = 180


class WorkerProcess:
    """A short queue of jobs that run one at a time, each in a new process."""

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._jobs = 0  # running or waiting

    def check_room(self) -> None:
        """Raise `TooBusy` if the queue is full."""
        if self._jobs >= MAX_JOBS:
            raise TooBusy

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job in its turn, and return its result.

        The job is pickled, so it must be a module's function, or a `partial` of one.
        """
        self.check_room()
        self._jobs += 1
        try:
            async with self._lock:
                return await _in_a_process(job)
        finally:
            self._jobs -= 1


async def _in_a_process(job: Callable[[], T]) -> T:
    """Run a job in a child process that executes this module, and kill it after `JOB_SECONDS`."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-Pm", __name__, stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        result, errors = await asyncio.wait_for(process.communicate(pickle.dumps(job)), JOB_SECONDS)
    finally:
        if process.returncode is None:
            process.kill()
    if process.returncode:
        raise RuntimeError(f"a job failed: {errors.decode(errors='replace')[-500:]}")
    return cast("T", pickle.loads(result))


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    received_job = pickle.load(sys.stdin.buffer)
    pickle.dump(received_job(), sys.stdout.buffer)
