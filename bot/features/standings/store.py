"""Each server's players: results, ratings, and who has bumped whom."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store.database import Database, Sql, Write
from bot.store.declared import DeclaredTable, OnForget
from bot.table.ratings import Skill
from engine.computer.players import Level

TABLES = (
    DeclaredTable("players", "Your results", people={"person": OnForget.DELETE_ROW}, server="guild"),
    DeclaredTable("versus", "Your results", people={"person": OnForget.DELETE_ROW}, server="guild"),
    DeclaredTable(
        "bumps", "Your results", people={"bumper": OnForget.DELETE_ROW, "victim": OnForget.DELETE_ROW}, server="guild"
    ),
    DeclaredTable("unlisted", "Bars", people={"person": OnForget.KEEP}, server="guild"),
)

NO_SERVER = 0  # the guild under which games outside servers count
_SELECT = "SELECT person, games, wins, rated, mu, sigma, rating FROM players"
_UNRATE = "UPDATE players SET rated = 0, mu = NULL, sigma = NULL, rating = NULL"
_LISTED = """guild = ? AND rating IS NOT NULL
             AND NOT EXISTS (SELECT 1 FROM unlisted WHERE (guild, person) = (players.guild, players.person))"""


class PlayerRow(NamedTuple):
    """A person's record on one server. `rated` counts rated games; `mu` and `sigma` make up their `Skill`."""

    person: int
    games: int = 0
    wins: int = 0
    rated: int = 0
    mu: float | None = None
    sigma: float | None = None
    rating: int | None = None
    place: int = 0  # on the leaderboard, where ties share one


async def get(sql: Sql | Database, guild: int, person: int) -> PlayerRow:
    """Return a person's record on a server, which is empty if they have not played there."""
    rows = await sql.fetch(f"{_SELECT} WHERE guild = ? AND person = ?", guild, person)
    return PlayerRow(*rows[0]) if rows else PlayerRow(person)


async def add_game(sql: Sql, guild: int, person: int, won: bool) -> None:
    """Count a game for a person. This also locks their row until the transaction ends."""
    query = """INSERT INTO players (guild, person, games, wins) VALUES (?, ?, 1, ?) ON CONFLICT (guild, person)
               DO UPDATE SET games = players.games + 1, wins = players.wins + excluded.wins"""
    await sql.execute(query, guild, person, int(won))


async def add_versus(sql: Sql, guild: int, person: int, level: Level, won: bool) -> None:
    """Count a person's game against a level of the computer."""
    query = """INSERT INTO versus VALUES (?, ?, ?, 1, ?) ON CONFLICT (person, guild, level)
               DO UPDATE SET games = versus.games + 1, wins = versus.wins + excluded.wins"""
    await sql.execute(query, person, guild, level.value, int(won))


async def versus(sql: Sql | Database, guild: int | None, person: int) -> dict[Level, tuple[int, int]]:
    """Return a person's games and wins against each level, on one server or, for None, everywhere."""
    query = """SELECT level, sum(games), sum(wins) FROM versus WHERE person = ? AND guild = coalesce(?, guild)
               GROUP BY level"""
    return {Level(level): (games, wins) for level, games, wins in await sql.fetch(query, person, guild)}


async def set_rating(sql: Sql, guild: int, person: int, skill: Skill) -> None:
    """Store a person's new rating, and count the rated game."""
    query = "UPDATE players SET rated = rated + 1, mu = ?, sigma = ?, rating = ? WHERE guild = ? AND person = ?"
    await sql.execute(query, skill.mu, skill.sigma, skill.shown, guild, person)


async def add_bumps(sql: Sql, guild: int, bumps: Sequence[tuple[int, int, int]]) -> None:
    """Add a game's bumps, each given as (bumper, victim, times)."""
    query = """INSERT INTO bumps VALUES (?, ?, ?, ?) ON CONFLICT (bumper, guild, victim)
               DO UPDATE SET times = bumps.times + excluded.times"""
    await sql.execute_many(query, [(guild, *bump) for bump in sorted(bumps)])


async def leaders(database: Database, guild: int, skip: int, count: int) -> list[PlayerRow]:
    """Return `count` rows of the leaderboard after the first `skip`, each with its place."""
    above = f"SELECT count(*) FROM players WHERE {_LISTED} AND rating > ?"
    query = f"{_SELECT} WHERE {_LISTED} ORDER BY rating DESC, person LIMIT ? OFFSET ?"
    rows = [PlayerRow(*row) for row in await database.fetch(query, guild, count, skip)]
    place_by_rating: dict[int | None, int] = {}
    if rows and skip:  # the first row may tie with rows of an earlier page
        count_above = (await database.fetch(above, guild, rows[0].rating))[0][0]
        place_by_rating[rows[0].rating] = count_above + 1
    for place, row in enumerate(rows, skip + 1):
        place_by_rating.setdefault(row.rating, place)
    return [row._replace(place=place_by_rating[row.rating]) for row in rows]


async def count_rated(database: Database, guild: int) -> int:
    rows = await database.fetch("SELECT count(*) FROM players WHERE guild = ? AND rating IS NOT NULL", guild)
    return int(rows[0][0])


async def delete_ratings(database: Database, guild: int) -> None:
    """Start everyone's rating on a server afresh. Their games and wins stay."""
    await database.execute(f"{_UNRATE} WHERE guild = ?", guild)


async def unlist(database: Database, guild: int, person: int) -> None:
    """Start a person's rating afresh, and keep them off the leaderboard until `relist`."""
    keep_off = Write("INSERT INTO unlisted VALUES (?, ?) ON CONFLICT DO NOTHING", (guild, person))
    await database.commit([keep_off, Write(f"{_UNRATE} WHERE guild = ? AND person = ?", (guild, person))])


async def relist(database: Database, guild: int, person: int) -> None:
    await database.execute("DELETE FROM unlisted WHERE guild = ? AND person = ?", guild, person)


async def unlisted_on(database: Database, guild: int) -> set[int]:
    return {person for (person,) in await database.fetch("SELECT person FROM unlisted WHERE guild = ?", guild)}


async def rival(database: Database, guild: int, person: int, *, as_victim: bool) -> tuple[int, int] | None:
    """Return who has bumped this person most if `as_victim`, or else whom they have bumped most, and how often."""
    own, other = ("victim", "bumper") if as_victim else ("bumper", "victim")
    query = f"SELECT {other}, times FROM bumps WHERE {own} = ? AND guild = ? ORDER BY times DESC, {other} LIMIT 1"
    rows = await database.fetch(query, person, guild)
    return (rows[0][0], rows[0][1]) if rows else None
