"""Deleting what should not be kept: a person who asks, a server that has gone, and rows whose time is up."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.errors import TryAgain
from bot.services.schedule import JobKind
from bot.services.tables import Tables
from bot.store import guilds, jobs
from bot.store.database import Database, Shards, StoreError
from bot.store.declared import Declarations, delete_expired, forget_person, is_kept
from bot.table.clock import DAY, HOUR, MINUTE

log = logging.getLogger(__name__)

TIDY_EVERY = 30 * MINUTE  # docs/privacy.md promises this
WIPE_RETRY = MINUTE
LARGE_WIPE_WITHIN = HOUR  # it holds up every write, so one rebuild serves all who are forgotten in that time

HOUSEKEEPING = jobs.chore("housekeeping")
WIPING = jobs.chore("wipe")


async def tidy_up(
    database: Database, declared: Declarations, now: float, shards: Shards, may_be_in: Callable[[int], bool]
) -> list[str]:
    """Delete the rows whose time is up, and the data of these shards' servers that removed the bot long ago.

    `may_be_in` says whether the bot is in a server now, or cannot tell yet. Such a server is never purged.
    A step that fails stops no other. Return a description of each that failed.
    """
    failed = []

    @contextmanager
    def step(name: str) -> Iterator[None]:
        try:
            yield
        except StoreError as error:
            failed.append(f"could not {name}: {error}")
        except Exception as error:
            log.exception("housekeeping could not %s", name)
            failed.append(f"could not {name}: {error}")

    for table in declared:
        with step(f"tidy {table.name}"):
            await delete_expired(database, table, now)
    removed_before = now - guilds.GUILD_DAYS * DAY
    with step("list the removed servers"):
        for guild in await guilds.removed_before(database, shards, removed_before):
            if not may_be_in(guild):
                with step(f"purge server {guild}"):
                    await guilds.purge(database, declared, guild, removed_before)
    with step("empty the database's log"):
        await database.empty_log()
    return failed


class Privacy:
    """The service that forgets people, with the jobs that delete data as soon as the privacy page promises."""

    def __init__(
        self, tables: Tables, declared: Declarations, shards: Shards, may_be_in: Callable[[int], bool]
    ) -> None:
        self._tables = tables
        self._database = tables.database
        self._now = tables.now
        self._declared = declared
        self._shards = shards
        self._may_be_in = may_be_in
        self._wiping = asyncio.Lock()  # so that a wipe that ends never cancels the one owed for a later deletion
        self.jobs = [JobKind(HOUSEKEEPING, self._tidy_up), JobKind(WIPING, self._wipe)]

    async def start(self) -> None:
        """Make housekeeping due now, as the process starts."""
        await jobs.start_chore(self._database, HOUSEKEEPING, self._shards, self._now())

    async def forget(self, person: int) -> bool:
        """Take a person out of all that is stored. Return False if traces are left in files, for a job to wipe."""
        await forget_person(self._tables, self._declared, person)
        async with self._wiping:
            await jobs.make_due_by(self._database, WIPING, self._shards, self._now() + LARGE_WIPE_WITHIN)
        try:
            return await self._database.is_quick_to_wipe() and await self._wipe_now(min(self._shards.ids))
        except StoreError as error:
            log.warning("the wipe has to wait: %s", error)
            return False

    async def keeps(self, person: int) -> bool:
        """Return whether anything that outlives being forgotten holds a person's id."""
        return await is_kept(self._database, self._declared, person)

    async def _wipe_now(self, shard: int) -> bool:
        """Try to wipe the database's files, and set the job's due time by whether that worked."""
        async with self._wiping:
            wiped = await self._database.wipe()
            due = None if wiped else self._now() + WIPE_RETRY
            await self._database.commit([jobs.set_due(WIPING, shard, due)])
        return wiped

    async def _wipe(self, shard: int) -> None:
        await self._wipe_now(shard)

    async def _tidy_up(self, shard: int) -> None:
        if failed := await tidy_up(self._database, self._declared, self._now(), self._shards, self._may_be_in):
            raise TryAgain("; ".join(failed))
        await self._database.commit([jobs.set_due(HOUSEKEEPING, shard, self._now() + TIDY_EVERY)])
