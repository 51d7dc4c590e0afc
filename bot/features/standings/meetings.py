"""Each person's record against the people whom they have played."""

from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

from bot.features.standings.store import NO_SERVER
from bot.store.codec import Unreadable
from bot.store.database import Database, Sql
from bot.store.declared import DeclaredTable, Expiry, OnForget
from bot.store.forms import StateForm
from bot.table import results
from bot.table.state import Table


class Meetings(NamedTuple):
    """The games that a person has had against one opponent, and in how many they finished ahead."""

    opponent: int
    games: int
    ahead: int
    name: str | None  # the opponent's, kept only outside servers, where nothing else keeps it


async def count_game(sql: Sql, table: Table) -> None:
    """Add an ended game to the record of each pair of opponents for whom it counts."""
    if table.game is None:
        return
    server = table.venue.server
    known = {} if server else dict(table.names)
    rows = []
    for own, other in permutations(results.result_of(table).counted, 2):
        opponent = other.player.person
        if table.side(own.player.colour) is not table.side(other.player.colour):
            rows.append(
                (own.player.person, server or NO_SERVER, opponent, int(own.is_ahead_of(other)), known.get(opponent))
            )
    query = """INSERT INTO meetings VALUES (?, ?, ?, 1, ?, ?) ON CONFLICT (person, guild, opponent) DO UPDATE
               SET games = meetings.games + 1, ahead = meetings.ahead + excluded.ahead,
                   name = coalesce(excluded.name, meetings.name)"""
    await sql.execute_many(query, rows)


async def most_played(database: Database, guild: int, person: int, count: int) -> list[Meetings]:
    """Return a person's record against those whom they have played most, on a server or outside all servers."""
    query = """SELECT opponent, games, ahead, name FROM meetings WHERE person = ? AND guild = ?
               ORDER BY games DESC, opponent LIMIT ?"""
    return [Meetings(*row) for row in await database.fetch(query, person, guild, count)]


async def _count_earlier_games(database: Database, before: float) -> None:
    """Count each game that ended before meetings were kept, once. A damaged one is left out."""
    listed = "SELECT game FROM uncounted_games WHERE noted < ? LIMIT 1"
    while rows := await database.fetch(listed, before):
        (game,) = rows[0]
        async with database.transaction() as sql:
            if await sql.execute("DELETE FROM uncounted_games WHERE game = ?", game):  # or another process has
                await sql.execute("UPDATE games SET version = version WHERE id = ?", game)  # so that a forget waits
                for (state,) in await sql.fetch("SELECT state FROM games WHERE id = ?", game):
                    with suppress(Unreadable):
                        await count_game(sql, StateForm.read(state)["table"])


TABLES = (
    DeclaredTable(
        "meetings",
        "Your results",
        people={"person": OnForget.DELETE_ROW, "opponent": OnForget.DELETE_ROW},
        server="guild",
    ),
    # The upgrade lists the older games here. Their rows expire at once, and housekeeping counts each as it deletes it.
    DeclaredTable("uncounted_games", "Games", parent="games", expiry=Expiry("noted", 0, delete=_count_earlier_games)),
)
