"""How much a server has played lately."""

from typing import NamedTuple

from bot.store.database import Database, Sql
from bot.store.declared import DeclaredTable, Expiry, OnForget
from bot.table import results
from bot.table.clock import DAY
from bot.table.state import Table

WEEK = 7 * DAY
MONTH = 30 * DAY

TABLES = (
    DeclaredTable(
        "activity", "Activity", people={"person": OnForget.DELETE_ROW}, server="guild", expiry=Expiry("ended", MONTH)
    ),
)


class Activity(NamedTuple):
    """The games that ended on a server in some time, and the different people who played them."""

    games: int
    players: int


async def note_game(sql: Sql, table: Table, now: float) -> None:
    """Note an ended game on a server, for each person for whom it counts."""
    if table.game and table.venue.server:
        counted = results.result_of(table).counted
        rows = [(table.venue.server, table.id, placing.player.person, now) for placing in counted]
        await sql.execute_many("INSERT INTO activity VALUES (?, ?, ?, ?)", rows)


async def since(database: Database, guild: int, time: float) -> Activity:
    query = "SELECT count(DISTINCT game), count(DISTINCT person) FROM activity WHERE guild = ? AND ended > ?"
    return Activity(*(await database.fetch(query, guild, time))[0])
