"""Store each person's judged games and their mistakes. Both are deleted when the person is taken out of the game."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.store.database import Conflict, Database, Write
from bot.store.declared import DeclaredTable, OnForget
from engine.computer.judge import fault, mean_loss

TABLES = (
    DeclaredTable("reviews", "Your reviews", people={"person": OnForget.BY_SCRUB}, parent="members"),
    DeclaredTable("mistakes", "Your reviews", people={"person": OnForget.BY_SCRUB}, parent="reviews"),
)

_NO_REVIEW = "NOT EXISTS (SELECT 1 FROM reviews r WHERE r.game = m.game AND r.person = m.person)"


class Review(NamedTuple):
    """The judge's summary of one person's choices in one game."""

    game: int
    ended: float
    choices: int
    loss: float  # points of winning chance given up, over all the choices

    @property
    def mean_loss(self) -> float | None:
        return mean_loss(self.loss, self.choices)


class Mistake(NamedTuple):
    """A costly choice, and whether the person has since found a right play there."""

    turn: int
    loss: float
    solved: bool


def note_finished(person: int, game: int, ended: float) -> Write:
    """Return the write that notes when a person's game ended, and leaves it to be judged later."""
    return Write("INSERT INTO reviews VALUES (?, ?, ?, NULL, NULL)", (person, game, ended))


async def unjudged(database: Database, person: int, count: int, *, however_old: bool) -> list[int]:
    """Return the games still to be judged among a person's `count` latest.

    With `however_old`, return the latest that are still to be judged, however far back they are.
    """
    latest = "SELECT game, person FROM members m JOIN games ON id = game WHERE person = ? AND status = 'finished'"
    noted = "SELECT game, loss FROM reviews WHERE person = ?"
    if however_old:
        latest = f"{latest} AND {_NO_REVIEW}"
        noted = f"{noted} AND loss IS NULL"
    query = f"""SELECT game FROM ({noted} ORDER BY ended DESC, game DESC LIMIT ?) n WHERE loss IS NULL
                UNION ALL SELECT game FROM ({latest} ORDER BY game DESC LIMIT ?) m WHERE {_NO_REVIEW}"""
    return [game for (game,) in await database.fetch(query, person, count, person, count)]


def add(person: int, game: int, ended: float, losses: Mapping[int, float] | None) -> list[Write]:
    """Return the writes that store a review. `losses` is by turn, or None if it is not in the person's stats.

    They raise `Conflict` if the game is judged already, or the person has been forgotten. If `note_finished` has
    stored an end time, that one is kept.
    """
    query = """INSERT INTO reviews VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, person)
               DO UPDATE SET choices = excluded.choices, loss = excluded.loss WHERE reviews.loss IS NULL"""
    row = (person, game, ended, None if losses is None else len(losses), sum((losses or {}).values(), 0.0))
    faults = [(person, game, turn, loss) for turn, loss in (losses or {}).items() if fault(loss)]
    mistakes = [Write("INSERT INTO mistakes VALUES (?, ?, ?, ?, 0)", each) for each in faults]
    return [Write(query, row, Conflict), *mistakes]


async def recent(database: Database, person: int, count: int) -> list[Review]:
    """Return a person's latest reviews, the last game to end first."""
    query = """SELECT game, ended, choices, loss FROM reviews WHERE person = ? AND choices IS NOT NULL
               ORDER BY ended DESC, game DESC LIMIT ?"""
    return [Review(*row) for row in await database.fetch(query, person, count)]


async def of_game(database: Database, person: int, game: int) -> Review | None:
    """Return a person's review of a game, if it has been judged."""
    query = "SELECT game, ended, choices, loss FROM reviews WHERE game = ? AND person = ? AND choices IS NOT NULL"
    rows = await database.fetch(query, game, person)
    return Review(*rows[0]) if rows else None


async def mistakes(database: Database, person: int, game: int) -> list[Mistake]:
    """Return a person's mistakes in a game, the worst first."""
    query = "SELECT turn, loss, solved FROM mistakes WHERE game = ? AND person = ? ORDER BY loss DESC, turn"
    return [Mistake(turn, loss, bool(solved)) for turn, loss, solved in await database.fetch(query, game, person)]


async def unsolved_before(database: Database, person: int, review: Review) -> int | None:
    """Return the latest game before this review's that has a mistake left to solve."""
    query = """SELECT game FROM reviews r WHERE person = ? AND (ended < ? OR (ended = ? AND game < ?))
               AND EXISTS (SELECT 1 FROM mistakes m WHERE m.game = r.game AND m.person = r.person AND solved = 0)
               ORDER BY ended DESC, game DESC LIMIT 1"""
    rows = await database.fetch(query, person, review.ended, review.ended, review.game)
    return rows[0][0] if rows else None


async def solve(database: Database, person: int, game: int, turn: int) -> None:
    """Mark a mistake as solved."""
    await database.execute(
        "UPDATE mistakes SET solved = 1 WHERE game = ? AND person = ? AND turn = ?", game, person, turn
    )
