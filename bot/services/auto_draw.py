"""Turn automatic drawing on or off for a person, in all their games."""

from contextlib import suppress
from functools import partial

from bot.services.tables import Tables
from bot.store import games, preferences
from bot.table import seat_preferences
from bot.table.refusals import Refusal


async def set_auto_draw(tables: Tables, person: int, on: bool, but_for: int) -> None:
    """Store a person's choice, and apply it to their open games.

    The game `but_for` is left out, because the caller is about to change it.
    """
    await preferences.AUTO_DRAW.set(tables.database, person, on)
    known = await preferences.for_seats(tables.database, [person])
    copy_to_seat = partial(seat_preferences.with_known, known=known)
    for channel, game in await games.of_person(tables.database, person, only_open=True):
        if game != but_for:
            with suppress(Refusal):
                await tables.change(channel, game, copy_to_seat, leave_to_loop=True)
