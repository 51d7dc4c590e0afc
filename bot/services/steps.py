"""Work of some milliseconds, on the event loop between other things. On a thread it would hold up every board."""

import asyncio
import time
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS, REST_SECONDS = 0.002, 0.002  # longer rests would keep a winner waiting for their board


async def in_steps(steps: Iterable[T]) -> list[T]:
    results, rested = [], time.perf_counter()
    for result in steps:
        results.append(result)
        if time.perf_counter() - rested > SLICE_SECONDS:
            await asyncio.sleep(REST_SECONDS)
            rested = time.perf_counter()
    return results
