"""The one loop that serves jobs of every kind. The database says what is due, so a restart loses nothing."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from bot.errors import TryAgain
from bot.services.uptime import Uptime
from bot.store import jobs
from bot.store.database import Database, Shards, StoreError
from bot.store.jobs import DueJob, JobTable
from bot.table.backoff import wait_after_failures
from bot.table.clock import HOUR

log = logging.getLogger(__name__)

POLL_SECONDS = 1.0
SLEPT_SECONDS = 30  # a pause this long between two looks means that the process was not running


@dataclass(frozen=True, slots=True)
class JobKind:
    """One kind of job, and how to serve it.

    `serve` is given a job's key, and must set its next due time. If it raises, that job alone is put off, for longer
    each time. It never sleeps in order to retry, since that would keep another job out of its slot.
    """

    table: JobTable
    serve: Callable[[int], Awaitable[None]]
    slots: int = 8  # how many may be served at once. No kind can take another's
    prompt: bool = False  # whether it is looked for whenever the loop wakes, and not only once a second


@dataclass(slots=True)
class _Lane:
    """The jobs of one kind that this process is serving or holding back, by their keys."""

    kind: JobKind
    serving: dict[int, asyncio.Task[None]] = field(default_factory=dict)
    held_until: dict[int, float] = field(default_factory=dict)  # those whose failure could not be stored


class Schedule:
    """The loop that looks in the database for due jobs, and serves each in a task of its own."""

    def __init__(self, database: Database, now: Callable[[], float], shards: Shards, uptime: Uptime) -> None:
        self._database = database
        self._now = now
        self._shards = shards
        self._uptime = uptime
        self._lanes: list[_Lane] = []
        self._wake = asyncio.Event()
        self._next_look = 0.0
        self._last_full_look = 0.0
        self._stopping = False
        self._served = 0
        self.last_look = 0.0

    def add(self, kinds: Sequence[JobKind]) -> None:
        self._lanes += map(_Lane, kinds)

    def note_due(self, due: float) -> None:
        """Wake the loop if something has been made due before it would next look."""
        if due < self._next_look:
            self._wake.set()

    async def _put_off(self, lane: _Lane, job: DueJob, error: Exception) -> None:
        """Log a job's failure, and set its next try for later the more often it has failed."""
        failures = job.failures + 1
        wait = wait_after_failures(failures)
        expected = isinstance(error, StoreError | TryAgain)
        name = f"{lane.kind.table.kind} {job.key}"
        log.warning("%s failed, and will be tried again in %.0f s: %s", name, wait, error, exc_info=not expected)
        try:
            await jobs.note_failure(self._database, lane.kind.table, job.key, failures, self._now(), wait)
        except StoreError:
            lane.held_until[job.key] = self._now() + wait
            self._uptime.beat_soon()  # which finds out whether the whole database is away

    async def _serve(self, lane: _Lane, job: DueJob) -> None:
        """Serve one job, putting it off if it raises, and then free its slot."""
        try:
            await lane.kind.serve(job.key)
            if job.failures:
                await jobs.note_success(self._database, lane.kind.table, job.key)
        except Exception as error:
            await self._put_off(lane, job, error)
        finally:
            del lane.serving[job.key]
            self._served += 1
            self._wake.set()

    async def _start_due(self, lane: _Lane, now: float) -> float:
        """Start on the jobs of one kind that are due, as far as it has slots. Return when to look again."""
        lane.held_until = {key: until for key, until in lane.held_until.items() if until > now}
        limit = 2 * lane.kind.slots + len(lane.held_until)
        # Noted before the query, which may list a job that ends meanwhile by its old due time.
        taken = {*lane.serving, *lane.held_until}
        for job in await jobs.due_by(self._database, lane.kind.table, now + POLL_SECONDS, self._shards, limit):
            if job.due > now:
                return job.due
            if job.key not in taken and job.key not in lane.serving and len(lane.serving) < lane.kind.slots:
                lane.serving[job.key] = asyncio.create_task(self._serve(lane, job))
        return now + POLL_SECONDS

    async def _look(self) -> float:
        """Start on what is due. Return when to look again."""
        now = self._now()
        if set_back_from := await self._uptime.beat(now):
            # The system's clock was set back, so what was about to come due would wait until it had caught up.
            for lane in self._lanes:
                await jobs.hasten(self._database, lane.kind.table, now, set_back_from + HOUR)
        full_look = abs(now - self._last_full_look) >= POLL_SECONDS
        if full_look:
            self._last_full_look = now
        times = [await self._start_due(lane, now) for lane in self._lanes if full_look or lane.kind.prompt]
        self.last_look = now
        return min(times, default=now + POLL_SECONDS)

    async def _wait_for_running_jobs(self) -> None:
        await asyncio.gather(*(task for lane in self._lanes for task in lane.serving.values()))

    async def tick(self) -> int:
        """Serve what is due now, and wait for it. Return the number of jobs served."""
        self._last_full_look = 0.0
        served_before = self._served
        await self._look()
        await self._wait_for_running_jobs()
        return self._served - served_before

    async def run(self) -> None:
        """Serve jobs until `stop`, and then wait for those that are still running."""
        while not self._stopping:
            self._wake.clear()
            self._next_look = float("inf")
            began = time.time()
            try:
                self._next_look = await self._look()
            except Exception as error:
                log.warning("all that is due has to wait: %s", error, exc_info=not isinstance(error, StoreError))
                await asyncio.sleep(POLL_SECONDS)
                self._uptime.interrupted(self._now())
                continue
            with suppress(TimeoutError):
                async with asyncio.timeout(min(self._next_look - self._now(), POLL_SECONDS)):
                    await self._wake.wait()
            if time.time() - began > SLEPT_SECONDS:
                self._uptime.interrupted(self._now())
        await self._wait_for_running_jobs()

    def stop(self) -> None:
        self._stopping = True
        self._wake.set()
