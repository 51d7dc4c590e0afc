"""Sitting down, getting up, pausing and ending."""

from functools import partial

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.handlers.call import Call
from bot.chat.screens.message import button, rows
from bot.table import lobby, seating
from engine.notation import COLOUR_BY_TEXT


async def pick_colour(call: Call) -> None:
    await call.act(partial(lobby.pick_colour, colour=COLOUR_BY_TEXT.get(call.values[0])))


async def ask_to_end(call: Call) -> None:
    _, table = call.language, await call.table()
    seating.require_may_end(table, call.actor)
    end, keep = controls.END.id(table.id), button(_("Keep playing"), controls.CANCEL.id(0))
    if seating.must_consent(table, call.user):
        question = _("This game is rated. Ending it alone counts as your loss. If everyone agrees, nobody loses.")
        ask = button(_("Ask the others"), controls.AGREE.id(table.id), ButtonStyle.primary)
        buttons = rows(ask, button(_("End it and lose"), end, ButtonStyle.danger), keep)
    else:
        question = _("End this game for everyone? That cannot be undone.")
        buttons = rows(button(_("End the game"), end, ButtonStyle.danger), keep)
    await call.tell(question, *buttons)


async def cancel(call: Call) -> None:
    _ = call.language
    await call.tell(_("Nothing was changed."), in_place=True)
