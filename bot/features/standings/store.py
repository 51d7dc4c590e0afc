"""Each server's players: results, ratings, and who has bumped whom."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database, Sql
from bot.store.declared import DeclaredTable, OnForget
from bot.table.results import Skill
from engine.computer.players import Level

TABLES = (
    DeclaredTable("players", "Your results", people={"person": OnForget.DELETE_ROW}, server="guild"),
    DeclaredTable("versus", "Your results", people={"person": OnForget.DELETE_ROW}, server="guild"),
    DeclaredTable(
        "bumps", "Your results", people={"bumper": OnForget.DELETE_ROW, "victim": OnForget.DELETE_ROW}, server="guild"
    ),
)

NO_SERVER = 0  # the guild under which games outside servers count
_SELECT = "SELECT person, games, wins, rated, mu, sigma, rating FROM players"


class PlayerRow(NamedTuple):
    person: int
    games: int = 0
    wins: int = 0
    rated: int = 0
    mu: float | None = None
    sigma: float | None = None
    rating: int | None = None
    place: int = 0  # on the leaderboard, where ties share one


async def get(sql: Sql | Database, guild: int, person: int) -> PlayerRow:
    rows = await sql.fetch(f"{_SELECT} WHERE guild = ? AND person = ?", guild, person)
    return PlayerRow(*rows[0]) if rows else PlayerRow(person)


async def add_game(sql: Sql, guild: int, person: int, won: bool) -> None:
    """Also locks the player's row until the transaction ends."""
    query = """INSERT INTO players (guild, person, games, wins) VALUES (?, ?, 1, ?) ON CONFLICT (guild, person)
               DO UPDATE SET games = players.games + 1, wins = players.wins + excluded.wins"""
    await sql.execute(query, guild, person, int(won))


async def add_versus(sql: Sql, guild: int, person: int, level: Level, won: bool) -> None:
    query = """INSERT INTO versus VALUES (?, ?, ?, 1, ?) ON CONFLICT (person, guild, level)
               DO UPDATE SET games = versus.games + 1, wins = versus.wins + excluded.wins"""
    await sql.execute(query, person, guild, level.value, int(won))


async def versus(database: Database, guild: int | None, person: int) -> dict[Level, tuple[int, int]]:
    """Games and wins against each level, on one server or else everywhere."""
    query = """SELECT level, sum(games), sum(wins) FROM versus WHERE person = ? AND guild = coalesce(?, guild)
               GROUP BY level"""
    return {Level(level): (games, wins) for level, games, wins in await database.fetch(query, person, guild)}


async def set_rating(sql: Sql, guild: int, person: int, skill: Skill) -> None:
    query = "UPDATE players SET rated = rated + 1, mu = ?, sigma = ?, rating = ? WHERE guild = ? AND person = ?"
    await sql.execute(query, skill.mu, skill.sigma, skill.shown, guild, person)


async def add_bumps(sql: Sql, guild: int, bumps: Sequence[tuple[int, int, int]]) -> None:
    query = """INSERT INTO bumps VALUES (?, ?, ?, ?) ON CONFLICT (bumper, guild, victim)
               DO UPDATE SET times = bumps.times + excluded.times"""
    await sql.execute_many(query, [(guild, *bump) for bump in sorted(bumps)])


async def leaders(database: Database, guild: int, skip: int, count: int) -> list[PlayerRow]:
    above = "SELECT count(*) FROM players WHERE guild = ? AND rating > ?"
    query = f"{_SELECT} WHERE guild = ? AND rating IS NOT NULL ORDER BY rating DESC, person LIMIT ? OFFSET ?"
    rows = [PlayerRow(*row) for row in await database.fetch(query, guild, count, skip)]
    places = {rows[0].rating: 1 + (await database.fetch(above, guild, rows[0].rating))[0][0]} if rows and skip else {}
    return [row._replace(place=places.setdefault(row.rating, n)) for n, row in enumerate(rows, skip + 1)]


async def count_rated(database: Database, guild: int) -> int:
    return int(
        (await database.fetch("SELECT count(*) FROM players WHERE guild = ? AND rating IS NOT NULL", guild))[0][0]
    )


async def unrate(database: Database, guild: int, person: int | None) -> None:
    """Take one person off the leaderboard, or everyone. Their games and wins stay."""
    query = "UPDATE players SET rated = 0, mu = NULL, sigma = NULL, rating = NULL WHERE guild = ?"
    await (
        database.execute(query, guild) if person is None else database.execute(f"{query} AND person = ?", guild, person)
    )


async def rival(database: Database, guild: int, person: int, *, as_victim: bool) -> tuple[int, int] | None:
    """Who has bumped this person most (or been bumped most by them), and how often."""
    own, other = ("victim", "bumper") if as_victim else ("bumper", "victim")
    query = f"SELECT {other}, times FROM bumps WHERE {own} = ? AND guild = ? ORDER BY times DESC, {other} LIMIT 1"
    return next(((row[0], row[1]) for row in await database.fetch(query, person, guild)), None)
