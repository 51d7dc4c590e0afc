"""Recent challenges and rematches that have not been accepted, with a row for each person who was asked."""

from collections.abc import Collection

from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, Expiry, OnForget
from bot.table.challenges import WINDOW
from bot.table.marks import blurred

TABLES = (
    DeclaredTable(
        "challenges",
        "Who challenged whom",
        # The rows stay, so that being forgotten is no way round the limit on pestering.
        people={"challenger": OnForget.BLUR, "opponent": OnForget.BLUR},
        parent="games",
        expiry=Expiry("made", WINDOW),
    ),
)


def add(game: int, challenger: int, opponent: int, now: float) -> Write:
    return Write("INSERT INTO challenges VALUES (?, ?, ?, ?)", (game, challenger, opponent, now))


def accepted(game: int, opponent: int) -> Write:
    """Return the write that stops an accepted challenge from counting against its challenger."""
    return Write("DELETE FROM challenges WHERE game = ? AND opponent = ?", (game, opponent))


async def unanswered(database: Database, challenger: int, opponents: Collection[int], since: float) -> tuple[bool, int]:
    """Return whether a challenger has asked any of these people in vain since a time, and how often anyone."""
    query = "SELECT game, opponent FROM challenges WHERE made > ? AND challenger IN (?, ?)"
    rows = await database.fetch(query, since, challenger, blurred(challenger))
    wanted = {*opponents, *map(blurred, opponents)}
    return any(asked in wanted for _game, asked in rows), len({game for game, _asked in rows})
