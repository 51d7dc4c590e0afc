"""The stored side of jobs: which rows are due, how often each has failed, and setting aside one that is damaged."""

import logging
from dataclasses import dataclass
from typing import NamedTuple

from bot.store.database import Database, Shards, Sql, Write
from bot.store.declared import DeclaredTable, Expiry
from bot.table.clock import DAY

log = logging.getLogger(__name__)

TABLES = (
    DeclaredTable("retries", "Downtime", expiry=Expiry("retry_at", DAY)),  # by then, its job has been deleted
    DeclaredTable("chores", "Downtime", copied=False),
)


@dataclass(frozen=True, slots=True)
class JobTable:
    """A SQL table whose rows are jobs. Its `due` column says when each needs serving, or is null if it does not.

    The due time lives in the row, so that the transaction that changes a thing also says when it is next due.
    """

    kind: str  # names these jobs in logs, and in the stored count of failures
    table: str
    key: str = "id"
    server: str = "guild"  # the SQL for a row's server, whose shard says which process serves it
    where: str = "TRUE"  # picks these jobs out of a table that holds several kinds
    when_damaged: str = ""  # further SQL assignments for a row that is set aside, each after a comma

    @property
    def row(self) -> str:
        """The SQL condition for one job, whose key is its parameter."""
        return f"{self.where} AND {self.key} = ?"


class DueJob(NamedTuple):
    """A job's key, when it is due, and how often it has failed."""

    key: int
    due: float
    failures: int  # in a row


async def due_by(database: Database, jobs: JobTable, time: float, shards: Shards, limit: int) -> list[DueJob]:
    """Return the jobs of these shards that are due by a time, those that have waited longest first."""
    failures = f"SELECT failures FROM retries WHERE kind = ? AND job = {jobs.table}.{jobs.key}"
    query = f"""SELECT {jobs.key}, due, coalesce(({failures}), 0) FROM {jobs.table}
                WHERE due <= ? AND {jobs.where} AND {shards.filter(jobs.server)} ORDER BY due LIMIT ?"""
    return [DueJob(*row) for row in await database.fetch(query, jobs.kind, time, limit)]


def set_due(jobs: JobTable, key: int, due: float | None) -> Write:
    """Return the write that sets when a job is next due. With None, it is not due at all."""
    return Write(f"UPDATE {jobs.table} SET due = ? WHERE {jobs.row}", (due, key))


async def note_failure(database: Database, jobs: JobTable, key: int, failures: int, now: float, wait: float) -> None:
    """Store that a job has failed again, and put it off, unless a change has given it a new due time meanwhile."""
    count = """INSERT INTO retries VALUES (?, ?, ?, ?)
               ON CONFLICT (kind, job) DO UPDATE SET failures = excluded.failures, retry_at = excluded.retry_at"""
    put_off = Write(f"UPDATE {jobs.table} SET due = ? WHERE {jobs.row} AND due <= ?", (now + wait, key, now))
    await database.commit([Write(count, (jobs.kind, key, failures, now + wait)), put_off])


async def note_success(database: Database, jobs: JobTable, key: int) -> None:
    """Clear a job's count of failures."""
    await database.execute("DELETE FROM retries WHERE kind = ? AND job = ?", jobs.kind, key)


async def hasten(database: Database, jobs: JobTable, now: float, until: float) -> None:
    """Make every job that would come due by `until` due now."""
    query = f"UPDATE {jobs.table} SET due = ? WHERE due > ? AND due < ? AND {jobs.where}"
    await database.execute(query, now, now, until)


async def set_aside(sql: Sql | Database, jobs: JobTable, key: int, error: ValueError) -> None:
    """Stop serving a row that cannot be read, and free its channel. What it holds is kept, for a repair by hand."""
    log.error("%s %d cannot be read, and is set aside: %s", jobs.kind, key, error)
    await sql.execute(f"UPDATE {jobs.table} SET due = NULL{jobs.when_damaged} WHERE {jobs.row}", key)


def chore(name: str) -> JobTable:
    """Declare a job that belongs to a process, not to a game or a server. Its key is the process's first shard."""
    return JobTable(name, "chores", key="shard", server="(shard << 22)", where=f"name = '{name}'")


async def start_chore(database: Database, jobs: JobTable, shards: Shards, due: float) -> None:
    """Make a chore due for this process, in place of any that an earlier division of the shards left."""
    replaced = Write(f"DELETE FROM chores WHERE {jobs.where} AND {shards.filter(jobs.server)}", ())
    await database.commit([replaced, Write("INSERT INTO chores VALUES (?, ?, ?)", (jobs.kind, min(shards.ids), due))])


async def make_due_by(database: Database, jobs: JobTable, shards: Shards, due: float) -> None:
    """Make a chore due for this process, unless it is due sooner already."""
    query = """INSERT INTO chores VALUES (?, ?, ?) ON CONFLICT (name, shard)
               DO UPDATE SET due = excluded.due WHERE chores.due IS NULL OR chores.due > excluded.due"""
    await database.execute(query, jobs.kind, min(shards.ids), due)
