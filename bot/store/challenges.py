"""Recent challenges, and who wants none."""

from bot.store.database import Database, Write


def add(game: int, challenger: int, opponent: int, now: float) -> Write:
    return Write("INSERT INTO challenges VALUES (?, ?, ?, ?)", (game, challenger, opponent, now))


def accepted(game: int) -> Write:
    return Write("DELETE FROM challenges WHERE game = ?", (game,))


async def unanswered(database: Database, challenger: int, opponent: int, since: float) -> list[int]:
    """Whom this challenger has asked. A challenge to the opponent by someone forgotten may have been theirs too."""
    query = "SELECT opponent FROM challenges WHERE made > ? AND (challenger = ? OR (challenger = 0 AND opponent = ?))"
    return [asked for (asked,) in await database.fetch(query, since, challenger, opponent)]


async def prune(database: Database, before: float) -> None:
    await database.execute("DELETE FROM challenges WHERE made < ?", before)


async def welcome(database: Database, person: int) -> bool:
    return not await database.fetch("SELECT 1 FROM unchallenged WHERE person = ?", person)


async def set_welcome(database: Database, person: int, on: bool) -> None:
    off = "INSERT INTO unchallenged VALUES (?) ON CONFLICT DO NOTHING"
    await database.execute("DELETE FROM unchallenged WHERE person = ?" if on else off, person)
