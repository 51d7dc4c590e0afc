"""Recent challenges that have not been accepted."""

from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, Expiry, OnForget
from bot.table.challenges import WINDOW

TABLES = (
    DeclaredTable(
        "challenges",
        "Who challenged whom",
        # A challenger's row stays, so that being forgotten is no way round the limit on pestering.
        people={"challenger": OnForget.BLANK, "opponent": OnForget.DELETE_ROW},
        parent="games",
        expiry=Expiry("made", WINDOW),
    ),
)


def add(game: int, challenger: int, opponent: int, now: float) -> Write:
    return Write("INSERT INTO challenges VALUES (?, ?, ?, ?)", (game, challenger, opponent, now))


def accepted(game: int) -> Write:
    """Return the write that stops an accepted challenge from counting against its challenger."""
    return Write("DELETE FROM challenges WHERE game = ?", (game,))


async def unanswered(database: Database, challenger: int, opponent: int, since: float) -> list[int]:
    """Return whom a challenger has asked since a time without being accepted.

    A challenge to `opponent` by someone who has been forgotten counts too, since it may have been theirs.
    """
    query = "SELECT opponent FROM challenges WHERE made > ? AND (challenger = ? OR (challenger = 0 AND opponent = ?))"
    return [asked for (asked,) in await database.fetch(query, since, challenger, opponent)]
