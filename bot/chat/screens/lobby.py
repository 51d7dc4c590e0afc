"""The lobby's message."""

from discord import ButtonStyle

from bot.chat.screens.message import Message, button, control_id, menu, option, rows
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
    return Message.of(
        status.lobby(_, table),
        *rows(
            button(_("Join"), control_id("join", game), ButtonStyle.primary),
            button(_("Leave"), control_id("leave", game)),
            button(_("Start"), control_id("start", game), ButtonStyle.success),
        ),
        *rows(
            button(_("Add computer"), control_id("add", game), off=len(table.seats) == MAX_SEATS),
            button(_("Remove computer"), control_id("remove", game)) if computers else None,
        ),
        menu(_("Pick your colour"), control_id("colour", game), [*colours, option(_("🎲 Any colour"), ANY_COLOUR)]),
        menu(_("Other ways to play"), control_id("ways", game), ways, several=True),
        *rows(button(_("Options"), control_id("options", game))),
    )
