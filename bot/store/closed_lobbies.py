"""Lobbies and challenges that closed before a game began, until they are deleted."""

from bot.store import games
from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, Expiry
from bot.table.challenges import WINDOW

AT_ONCE = 100  # lobbies deleted in one transaction; few, so that no game's turn waits long for it


def add(game: int, now: float) -> Write:
    return Write("INSERT INTO closed_lobbies VALUES (?, ?) ON CONFLICT DO NOTHING", (game, now))


async def _delete_closed(database: Database, before: float) -> None:
    while rows := await database.fetch("SELECT game FROM closed_lobbies WHERE closed < ? LIMIT ?", before, AT_ONCE):
        await games.delete(database, *(game for (game,) in rows))


TABLES = (
    DeclaredTable(
        "closed_lobbies",
        "Lobbies and challenges",
        parent="games",
        # No sooner, since the limit on pestering counts challenges, and those go with their games.
        expiry=Expiry("closed", WINDOW, delete=_delete_closed),
    ),
)
