"""Each day's puzzles, and people's answers, streaks and shared results."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from bot.features.learning.puzzles.days import Streak
from bot.store.database import Database, Sql
from bot.store.declared import DeclaredTable, Expiry, OnForget
from bot.table.clock import DAY
from engine.computer.puzzles import HARDNESS
from engine.notation import Position, read_position, write_pawns

KEPT_DAYS = 365  # so that a newcomer has earlier days to go on to

TABLES = (
    DeclaredTable("puzzles", "Puzzle answers", expiry=Expiry("day", KEPT_DAYS * DAY, in_days=True)),
    DeclaredTable("answers", "Puzzle answers", people={"person": OnForget.DELETE_ROW}, parent="puzzles"),
    DeclaredTable(
        "shares",
        "Shared puzzle results",
        people={"person": OnForget.DELETE_ROW},
        server="guild",
        parent="puzzles",
        expiry=Expiry("day", DAY, in_days=True),
    ),
    DeclaredTable("streaks", "Your puzzle streak", people={"person": OnForget.DELETE_ROW}),
)


class PuzzleAnswer(NamedTuple):
    """A person's first answer to one question."""

    move: str  # as `move_code` writes it
    right: bool


class Share(NamedTuple):
    """A result that a person has posted. `marks` says whether each answer was right."""

    person: int
    name: str
    marks: Sequence[bool]


def _position_json(position: Position) -> str:
    card = position.card.text if position.card else None
    pawns = write_pawns(position.board)
    return json.dumps({"rules": position.rules.name, "turn": position.turn.text, "card": card, "pawns": pawns})


async def of_day(database: Database, day: int) -> list[Position]:
    """Return a day's puzzles, or an empty list if none are stored yet."""
    rows = await database.fetch("SELECT positions FROM puzzles WHERE day = ?", day)
    return [read_position(line) for (lines,) in rows for line in lines.splitlines()]


async def add_day(database: Database, day: int, positions: Sequence[Position]) -> None:
    """Store a day's puzzles, unless another process already has."""
    await database.execute(
        "INSERT INTO puzzles VALUES (?, ?) ON CONFLICT DO NOTHING", day, "\n".join(map(_position_json, positions))
    )


async def answers(sql: Sql | Database, person: int, day: int) -> list[PuzzleAnswer]:
    """Return a person's answers on a day, in the order of the questions."""
    query = "SELECT move, correct FROM answers WHERE person = ? AND day = ? ORDER BY number"
    return [PuzzleAnswer(move, bool(right)) for move, right in await sql.fetch(query, person, day)]


async def unfinished_before(database: Database, person: int, day: int) -> int | None:
    """Return the latest day before this one whose puzzles are stored, and not all answered by the person."""
    query = """SELECT day FROM puzzles WHERE day < ?
               AND (SELECT count(*) FROM answers WHERE person = ? AND answers.day = puzzles.day) < ?
               ORDER BY day DESC LIMIT 1"""
    rows = await database.fetch(query, day, person, len(HARDNESS))
    return rows[0][0] if rows else None


async def add_answer(sql: Sql, person: int, day: int, number: int, answer: PuzzleAnswer) -> None:
    """Store a person's answer, unless they have already answered that question."""
    query = "INSERT INTO answers VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    await sql.execute(query, person, day, number, answer.move, int(answer.right))


async def streak(sql: Sql | Database, person: int) -> Streak:
    rows = await sql.fetch("SELECT day, days, played_at FROM streaks WHERE person = ?", person)
    return Streak(*rows[0]) if rows else Streak()


async def set_streak(sql: Sql, person: int, new: Streak) -> None:
    query = """INSERT INTO streaks VALUES (?, ?, ?, ?) ON CONFLICT (person)
               DO UPDATE SET day = excluded.day, days = excluded.days, played_at = excluded.played_at"""
    await sql.execute(query, person, *new)


async def has_shared(database: Database, person: int, day: int, channel: int) -> bool:
    return bool(
        await database.fetch("SELECT 1 FROM shares WHERE person = ? AND day = ? AND channel = ?", person, day, channel)
    )


async def add_share(database: Database, day: int, channel: int, guild: int, share: Share) -> None:
    row = (share.person, day, channel, guild, share.name, "".join(str(int(mark)) for mark in share.marks))
    await database.execute("INSERT INTO shares VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", *row)


async def shares(database: Database, guild: int, day: int) -> list[Share]:
    """Return the results shared on a server for a day: one for each person, the best first."""
    query = (
        "SELECT person, min(name), min(marks) FROM shares WHERE guild = ? AND day = ? GROUP BY person ORDER BY person"
    )
    rows = await database.fetch(query, guild, day)
    found = [Share(person, name, [mark == "1" for mark in marks]) for person, name, marks in rows]
    return sorted(found, key=lambda share: -sum(share.marks))
