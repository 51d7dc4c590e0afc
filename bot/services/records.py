"""Turn stored games into the engine's portable records, for export and replay."""

import json
from collections.abc import AsyncGenerator, Sequence
from random import Random

from bot.store import games
from bot.store.database import Database
from bot.table.lobby import colours_of, deal_colours
from bot.table.results import Placing, result_of
from bot.table.state import FORGOTTEN, Seat, Table, Turn
from engine.records import Record, write_record


def record_of(table: Table, turns: Sequence[Turn]) -> Record:
    """Return the engine's record of a table and its log."""
    seed = table.game.deck.seed if table.game else None
    moves = tuple(turn.move for turn in turns)
    conceders = result_of(table).conceders if table.game else ()
    conceded = tuple(sorted({player.colour for player in conceders}))
    return Record(table.rules, tuple(colours_of(table.seats)), moves, seed, conceded, table.conceded_to)


def _describe_seat(seat: Seat) -> dict[str, object]:
    """Return what a record says of who holds a seat."""
    if seat.user is None:
        return {"computer": seat.level.value}
    return {"user": None if seat.user == FORGOTTEN else str(seat.user)}


def _describe_placing(placing: Placing) -> dict[str, object]:
    """Return what a record says of how a game came out for one person."""
    player = placing.player
    return {
        "user": None if player.person == FORGOTTEN else str(player.person),
        "colour": player.colour.text,
        "outcome": placing.outcome.value,
        "place": placing.place if placing.counted else None,
        "dropped_out": player.dropped,
    }


def record_line(table: Table, turns: Sequence[Turn]) -> str:
    """Return a game's record as one line of JSON.

    In a lobby, the seats that have not picked a colour are listed under free ones.
    """
    dealt = deal_colours(table.seats, Random(table.id))
    seats = {seat.colour: _describe_seat(seat) for seat in dealt if seat.colour is not None}
    data = write_record(record_of(table, turns), table.status.value, seats)
    if table.game and not table.open:
        data["result"] = [_describe_placing(placing) for placing in result_of(table).placings]
    return json.dumps({"format": data["format"], "game": str(table.id), "channel": str(table.venue.channel)} | data)


async def record_lines(database: Database, channel: int | None) -> AsyncGenerator[str | ValueError, None]:
    """Yield every game's record, oldest first, as of one moment. A damaged game yields an error in its place."""
    async with database.snapshot() as sql:
        async for game in games.every(sql, channel):
            yield game if isinstance(game, ValueError) else record_line(*game)
