"""Sitting down, getting up, pausing and ending."""

from functools import partial

from discord import ButtonStyle

from bot.chat.handlers.call import Call
from bot.chat.screens.message import Message, button, control_id, rows
from bot.table import lobby, seating
from bot.table.refusals import require_seat
from bot.table.state import Actor, Table
from engine.notation import COLOUR_BY_TEXT


async def pick_colour(call: Call) -> None:
    await call.act(partial(lobby.pick_colour, colour=COLOUR_BY_TEXT.get(call.values[0])))


async def come_back(call: Call) -> None:
    def action(table: Table, actor: Actor) -> Table:
        require_seat(table, actor)  # so that a spectator's press does not seat them
        return seating.join(table, actor)

    await call.act(action)


async def ask_to_end(call: Call) -> None:
    _, table = call.language, await call.table()
    seating.require_may_end(table, call.actor)
    end, keep = control_id("end", table.id), button(_("Keep playing"), control_id("cancel", 0))
    if seating.must_consent(table, call.user):
        question = _("This game is rated. Ending it alone counts as your loss. If everyone agrees, nobody loses.")
        ask = button(_("Ask the others"), control_id("agree", table.id), ButtonStyle.primary)
        buttons = rows(ask, button(_("End it and lose"), end, ButtonStyle.danger), keep)
    else:
        question = _("End this game for everyone? That cannot be undone.")
        buttons = rows(button(_("End the game"), end, ButtonStyle.danger), keep)
    await call.reply.tell(Message.of(question, *buttons))


async def cancel(call: Call) -> None:
    _ = call.language
    await call.reply.tell(_("Nothing was changed."), in_place=True)
