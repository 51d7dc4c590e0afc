"""The lobby's message."""

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.screens.message import Message, button, menu, option, rows
from bot.table.state import MAX_SEATS, Table
from bot.words import names, status
from bot.words.language import Language
from engine.board import COLOURS, Colour
from engine.rules import CLASSIC

ANY_COLOUR = "any"


def lobby_message(_: Language, table: Table) -> Message:
    def partner(colour: Colour) -> str | None:
        return _("Partner: {colour}", colour=names.colour(_, colour.opposite)) if table.rules.teams else None

    game, computers = table.id, any(seat.user is None for seat in table.seats)
    colours = [option(names.colour(_, c), c.text, note=partner(c), emoji=names.EMOJI[c]) for c in COLOURS]
    classic = _("Four pawns, and only a 1, a 2 or a Sorry! leaves Start")
    ways = [option(names.edition(_, CLASSIC.name), CLASSIC.name, table.rules.name == CLASSIC.name, classic)]
    ways += [
        option(title, name, name in table.rules.variants, note) for name, (title, note) in names.variants(_).items()
    ]
    return Message(
        status.lobby(_, table),
        *rows(
            button(_("Join"), controls.JOIN.id(game), ButtonStyle.primary),
            button(_("Leave"), controls.LEAVE.id(game)),
            button(_("Start"), controls.START.id(game), ButtonStyle.success),
        ),
        *rows(
            button(_("Add computer"), controls.ADD.id(game), off=len(table.seats) == MAX_SEATS),
            button(_("Remove computer"), controls.REMOVE.id(game)) if computers else None,
        ),
        menu(_("Pick your colour"), controls.COLOUR.id(game), [*colours, option(_("🎲 Any colour"), ANY_COLOUR)]),
        menu(_("Other ways to play"), controls.WAYS.id(game), ways, several=True),
        *rows(button(_("Options"), controls.OPTIONS.id(game))),
    )
