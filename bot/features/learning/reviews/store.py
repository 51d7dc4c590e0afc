"""Each person's judged games, and which of their mistakes they have solved. Both go when the game forgets them."""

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
    game: int
    ended: float
    choices: int
    loss: float  # over all of them

    @property
    def mean_loss(self) -> float | None:
        return mean_loss(self.loss, self.choices)


class Mistake(NamedTuple):
    turn: int
    loss: float
    solved: bool


def note_finished(person: int, game: int, ended: float) -> Write:
    return Write("INSERT INTO reviews VALUES (?, ?, ?, NULL, NULL)", (person, game, ended))


async def unjudged(database: Database, person: int, count: int, *, however_old: bool) -> list[int]:
    """Among someone's latest finished games, or else the latest of all that are."""
    latest = "SELECT game, person FROM members m JOIN games ON id = game WHERE person = ? AND status = 'finished'"
    noted = "SELECT game, loss FROM reviews WHERE person = ?"
    if however_old:
        latest, noted = f"{latest} AND {_NO_REVIEW}", f"{noted} AND loss IS NULL"
    query = f"""SELECT game FROM ({noted} ORDER BY ended DESC, game DESC LIMIT ?) n WHERE loss IS NULL
                UNION ALL SELECT game FROM ({latest} ORDER BY game DESC LIMIT ?) m WHERE {_NO_REVIEW}"""
    return [game for (game,) in await database.fetch(query, person, count, person, count)]


def add(person: int, game: int, ended: float, losses: Mapping[int, float] | None) -> list[Write]:
    """A `Conflict` if it is judged already, or the person has been forgotten. No `losses` means no seat.

    A time that was noted at the game's end stands.
    """
    query = """INSERT INTO reviews VALUES (?, ?, ?, ?, ?) ON CONFLICT (game, person)
               DO UPDATE SET choices = excluded.choices, loss = excluded.loss WHERE reviews.loss IS NULL"""
    row = (person, game, ended, None if losses is None else len(losses), sum((losses or {}).values(), 0.0))
    faults = [(person, game, turn, loss) for turn, loss in (losses or {}).items() if fault(loss)]
    mistakes = [Write("INSERT INTO mistakes VALUES (?, ?, ?, ?, 0)", each) for each in faults]
    return [Write(query, row, Conflict), *mistakes]


async def recent(database: Database, person: int, count: int) -> list[Review]:
    """The last to end comes first."""
    query = """SELECT game, ended, choices, loss FROM reviews WHERE person = ? AND choices IS NOT NULL
               ORDER BY ended DESC, game DESC LIMIT ?"""
    return [Review(*row) for row in await database.fetch(query, person, count)]


async def of_game(database: Database, person: int, game: int) -> Review | None:
    query = "SELECT game, ended, choices, loss FROM reviews WHERE game = ? AND person = ? AND choices IS NOT NULL"
    return next((Review(*row) for row in await database.fetch(query, game, person)), None)


async def mistakes(database: Database, person: int, game: int) -> list[Mistake]:
    """Worst first."""
    query = "SELECT turn, loss, solved FROM mistakes WHERE game = ? AND person = ? ORDER BY loss DESC, turn"
    return [Mistake(turn, loss, bool(solved)) for turn, loss, solved in await database.fetch(query, game, person)]


async def unsolved_before(database: Database, person: int, review: Review) -> int | None:
    """The latest earlier game with a mistake left to solve."""
    query = """SELECT game FROM reviews r WHERE person = ? AND (ended < ? OR (ended = ? AND game < ?))
               AND EXISTS (SELECT 1 FROM mistakes m WHERE m.game = r.game AND m.person = r.person AND solved = 0)
               ORDER BY ended DESC, game DESC LIMIT 1"""
    return next(
        (game for (game,) in await database.fetch(query, person, review.ended, review.ended, review.game)), None
    )


async def solve(database: Database, person: int, game: int, turn: int) -> None:
    await database.execute(
        "UPDATE mistakes SET solved = 1 WHERE game = ? AND person = ? AND turn = ?", game, person, turn
    )
