"""The lobby's message, and its menus."""

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.screens.message import Item, Message, button, menu, option, rows
from bot.table.state import MAX_SEATS, Table
from bot.words import names, status
from bot.words.language import Language
from engine.board import COLOURS, Colour
from engine.rules import CLASSIC

ANY_COLOUR = "any"


def colour_menu(_: Language, table: Table) -> Item:
    def partner(colour: Colour) -> str | None:
        return _("Partner: {colour}", colour=names.colour(_, colour.opposite)) if table.rules.teams else None

    colours = [option(names.colour(_, c), c.text, note=partner(c), emoji=names.EMOJI[c]) for c in COLOURS]
    return menu(_("Pick your colour"), controls.COLOUR.id(table.id), [*colours, option(_("🎲 Any colour"), ANY_COLOUR)])


def ways_menu(_: Language, table: Table) -> Item:
    classic = _("Four pawns, and only a 1, a 2 or a Sorry! leaves Start")
    ways = [option(names.edition(_, CLASSIC.name), CLASSIC.name, table.rules.name == CLASSIC.name, classic)]
    ways += [
        option(title, name, name in table.rules.variants, note) for name, (title, note) in names.variants(_).items()
    ]
    return menu(_("Other ways to play"), controls.WAYS.id(table.id), ways, several=True)


def _challenge(_: Language, table: Table) -> Message:
    game = table.id
    return Message(
        status.challenge(_, table),
        *rows(
            button(_("Accept"), controls.ACCEPT.id(game), ButtonStyle.success),
            button(_("Decline"), controls.DECLINE.id(game)),
            button(_("Withdraw"), controls.LEAVE.id(game)),
            button(_("No more challenges"), controls.CHALLENGES.id(game, False)),
        ),
    )


def lobby_message(_: Language, table: Table) -> Message:
    game = table.id
    if table.invited:
        return _challenge(_, table)
    return Message(
        status.lobby(_, table),
        *rows(
            None if table.venue.solitary else button(_("Join"), controls.JOIN.id(game), ButtonStyle.primary),
            button(_("Start"), controls.START.id(game), ButtonStyle.success),
        ),
        colour_menu(_, table) if table.rules.teams else None,  # where it picks a side
        *rows(
            button(_("Add computer"), controls.ADD.id(game), off=len(table.seats) == MAX_SEATS),
            button(_("Leave"), controls.LEAVE.id(game)),
            button(_("Options"), controls.OPTIONS.id(game)),
        ),
    )
