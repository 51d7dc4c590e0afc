"""Stored games as records."""

import json
from collections.abc import AsyncGenerator, Sequence
from random import Random

from bot.store import games
from bot.store.database import Database
from bot.table.endings import conceders
from bot.table.lobby import colours_of, deal_colours
from bot.table.state import FORGOTTEN, Seat, Table, Turn
from engine.records import Record, write_record


def record_of(table: Table, turns: Sequence[Turn]) -> Record:
    seed = table.game.deck.seed if table.game else None
    moves = tuple(turn.move for turn in turns)
    conceded = tuple(sorted({player.colour for player in conceders(table)}))
    return Record(table.rules, tuple(colours_of(table.seats)), moves, seed, conceded, table.conceded_to)


def _seat(seat: Seat) -> dict[str, object]:
    if seat.user is None:
        return {"computer": seat.level.value}
    return {"user": None if seat.user == FORGOTTEN else str(seat.user)}


def record_line(table: Table, turns: Sequence[Turn]) -> str:
    """In a lobby, the seats that have not picked a colour are listed under free ones."""
    seats = {s.colour: _seat(s) for s in deal_colours(table.seats, Random(table.id)) if s.colour is not None}
    data = write_record(record_of(table, turns), table.status.value, seats)
    return json.dumps({"format": data["format"], "game": str(table.id), "channel": str(table.venue.channel)} | data)


async def record_lines(database: Database, channel: int | None) -> AsyncGenerator[str | ValueError, None]:
    """Every game, oldest first, as of one moment. A damaged game gives an error in its place."""
    async with database.snapshot() as sql:
        async for game in games.every(sql, channel):
            yield game if isinstance(game, ValueError) else record_line(*game)
