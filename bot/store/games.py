"""Games, their logs and members, and the receipts of interactions."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.store.database import Conflict, Database, Sql, Write

_SELECT = "SELECT id, channel, guild, status, version, state, screen, due FROM games"
_OPEN = "status IN ('lobby', 'playing')"


class GameRow(NamedTuple):
    id: int
    channel: int
    guild: int
    status: str
    version: int
    state: str
    screen: str | None  # None in a write leaves it as it is
    due: float | None


class Shards(NamedTuple):
    """The shards that a process serves. A guild's shard is (id >> 22) % total."""

    total: int
    ids: tuple[int, ...]

    def filter(self, column: str) -> str:
        return f"({column} >> 22) % {self.total:d} IN ({', '.join(f'{shard:d}' for shard in self.ids)})"


ALL_SHARDS = Shards(1, (0,))


class AlreadyApplied(Exception):
    """This interaction has been acted on before."""


async def _rows(sql: Sql | Database, where: str, *values: object) -> list[GameRow]:
    return [GameRow(*row) for row in await sql.fetch(f"{_SELECT} WHERE {where}", *values)]


async def by_id(database: Database, game: int) -> list[GameRow]:
    return await _rows(database, "id = ?", game)


async def open_in(database: Database, channel: int) -> list[GameRow]:
    return await _rows(database, f"channel = ? AND {_OPEN}", channel)


async def last_in(database: Database, channel: int, status: str) -> list[GameRow]:
    return await _rows(database, "channel = ? AND status = ? ORDER BY id DESC LIMIT 1", channel, status)


async def of_person(database: Database, person: int, *, only_open: bool) -> list[GameRow]:
    where = "id IN (SELECT game FROM members WHERE person = ?)"
    return await _rows(database, f"{where} AND {_OPEN}" if only_open else where, person)


async def page(sql: Sql, after: int, channel: int | None) -> list[GameRow]:
    """The next games after an id. Ids grow with time, so these are oldest first."""
    if channel is None:
        return await _rows(sql, "id > ? ORDER BY id LIMIT 200", after)
    return await _rows(sql, "id > ? AND channel = ? ORDER BY id LIMIT 200", after, channel)


async def played_since(database: Database, channel: int, game: int) -> bool:
    """Whether a later game has been finished in this channel."""
    query = "SELECT 1 FROM games WHERE channel = ? AND id > ? AND status = 'finished' LIMIT 1"
    return bool(await database.fetch(query, channel, game))


async def any_outside(database: Database, guild: int) -> bool:
    return bool(await database.fetch("SELECT 1 FROM games WHERE guild <> ? LIMIT 1", guild))


async def due_by(database: Database, time: float, shards: Shards, limit: int) -> list[tuple[int, int, float]]:
    """The id, channel and due time of the games that have waited longest."""
    query = f"SELECT id, channel, due FROM games WHERE due <= ? AND {shards.filter('guild')} ORDER BY due LIMIT ?"
    return [(game, channel, due) for game, channel, due in await database.fetch(query, time, limit)]


async def turns(sql: Sql | Database, game: int, first: int = 0, count: int = 2**31 - 1) -> list[str]:
    query = "SELECT turn FROM turns WHERE game = ? AND number >= ? ORDER BY number LIMIT ?"
    return [turn for (turn,) in await sql.fetch(query, game, first, count)]


def add_receipt(interaction: int, now: float) -> Write:
    return Write("INSERT INTO receipts VALUES (?, ?) ON CONFLICT DO NOTHING", (interaction, now), AlreadyApplied)


def insert(row: GameRow) -> Write:
    """A `Conflict` if the channel has an open game."""
    return Write("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def update(row: GameRow) -> Write:
    """A `Conflict` unless the stored version is the one before this row's."""
    query = """UPDATE games SET status = ?, version = ?, state = ?, screen = coalesce(?, screen), due = ?
               WHERE id = ? AND version = ?"""
    return Write(query, (*row[3:], row.id, row.version - 1), Conflict)


def add_turns(game: int, first: int, new: Sequence[str]) -> list[Write]:
    return [Write("INSERT INTO turns VALUES (?, ?, ?)", (game, *row)) for row in enumerate(new, first)]


def set_members(game: int, people: Collection[int]) -> list[Write]:
    added = [Write("INSERT INTO members VALUES (?, ?)", (game, person)) for person in people]
    return [Write("DELETE FROM members WHERE game = ?", (game,)), *added]


async def set_screen(database: Database, game: int, version: int, screen: str, due: float | None) -> None:
    """The due time is taken only if the game is still at the version that it was worked out for."""
    query = "UPDATE games SET screen = ?, due = CASE WHEN version = ? THEN ? ELSE due END WHERE id = ?"
    await database.commit([Write(query, (screen, version, due, game))])


async def postpone(database: Database, game: int, due: float) -> None:
    await database.execute("UPDATE games SET due = ? WHERE id = ?", due, game)


async def set_aside(database: Database, game: int) -> None:
    """Free the channel of a game that cannot be read. Its state and log are kept."""
    await database.execute("UPDATE games SET status = 'damaged', due = NULL WHERE id = ?", game)


async def delete(database: Database, game: int) -> None:
    await database.execute("DELETE FROM games WHERE id = ?", game)


async def prune_receipts(database: Database, before: float) -> None:
    await database.execute("DELETE FROM receipts WHERE received < ?", before)


async def count_by_status(database: Database) -> dict[str, int]:
    return {row[0]: row[1] for row in await database.fetch("SELECT status, count(*) FROM games GROUP BY status")}
