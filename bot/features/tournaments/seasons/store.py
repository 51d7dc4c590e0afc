"""The seasons that have been closed, and their tables. The open season's is worked out from its tournaments."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.features.tournaments.seasons.points import Row
from bot.store.database import Database, Sql
from bot.store.declared import DeclaredTable, OnForget

TABLES = (
    DeclaredTable("seasons", "Seasons", server="guild"),
    DeclaredTable("season_places", "Seasons", people={"person": OnForget.DELETE_ROW}, parent="seasons"),
)


class ClosedSeason(NamedTuple):
    """A season that is over."""

    number: int
    closed: float
    tournaments: int
    champion: int | None  # None if they have asked to be forgotten


async def close(sql: Sql, guild: int, number: int, tournaments: int, table: Sequence[Row], now: float) -> None:
    await sql.execute("INSERT INTO seasons VALUES (?, ?, ?, ?)", guild, number, now, tournaments)
    rows = [(guild, number, *row) for row in table]
    await sql.execute_many("INSERT INTO season_places VALUES (?, ?, ?, ?, ?, ?, ?)", rows)


async def closed_seasons(database: Database, guild: int) -> list[ClosedSeason]:
    """Return a server's closed seasons, the latest first."""
    champion = """SELECT person FROM season_places
                  WHERE (guild, number, place) = (seasons.guild, seasons.number, 1)"""
    query = f"SELECT number, closed, tournaments, ({champion}) FROM seasons WHERE guild = ? ORDER BY number DESC"
    return [ClosedSeason(*row) for row in await database.fetch(query, guild)]


async def table_of(database: Database, guild: int, number: int) -> list[Row]:
    """Return a closed season's table. Someone who has been forgotten leaves a gap in its places."""
    query = """SELECT place, person, points, titles, played FROM season_places WHERE guild = ? AND number = ?
               ORDER BY place"""
    return [Row(*row) for row in await database.fetch(query, guild, number)]
