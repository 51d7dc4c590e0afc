"""The menus that change who sits where."""

from functools import partial

from bot.chat.handlers.call import Call
from bot.chat.screens.panels import table_panel
from bot.table import lobby, seating
from engine.notation import COLOUR_BY_TEXT


async def pick_colour(call: Call) -> None:
    await call.act(partial(lobby.pick_colour, colour=COLOUR_BY_TEXT.get(call.values[0])))


async def unseat(call: Call) -> None:
    await call.act(partial(seating.unseat, person=int(call.values[0])), partial(table_panel, call.language, call.actor))
