"""Change what a person wants in every game."""

from contextlib import suppress
from functools import partial

from bot.services.tables import Tables
from bot.store import games, preferences
from bot.table import seat_preferences
from bot.table.refusals import Refusal


async def set_auto_draw(tables: Tables, person: int, on: bool, but_for: int) -> None:
    """In all their open games but one, which the caller is about to change."""
    await preferences.AUTO_DRAW.set(tables.database, person, on)
    known = await preferences.for_seats(tables.database, [person])
    for channel, game in await games.of_person(tables.database, person, only_open=True):
        if game != but_for:
            with suppress(Refusal):
                await tables.change(
                    channel, game, partial(seat_preferences.with_known, known=known), leave_to_loop=True
                )
