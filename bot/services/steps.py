"""Run work of some milliseconds on the event loop, in slices. On a thread it would hold up every board."""

import asyncio
import time
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.002
REST_SECONDS = 0.002  # longer rests would keep a winner waiting for their board


async def in_steps(steps: Iterable[T]) -> list[T]:
    """Collect a lazy iterable into a list, sleeping between slices so that other tasks can run."""
    results = []
    slice_began = time.perf_counter()
    for result in steps:
        results.append(result)
        if time.perf_counter() - slice_began > SLICE_SECONDS:
            await asyncio.sleep(REST_SECONDS)
            slice_began = time.perf_counter()
    return results
