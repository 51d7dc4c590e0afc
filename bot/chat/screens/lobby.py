"""The lobby's message, and its menus."""

from discord import ButtonStyle

from bot.chat.controls import Control
from bot.chat.screens.message import Item, Message, button, menu, option, rows
from bot.table.state import MAX_SEATS, Table
from bot.words import names, status
from bot.words.language import Language
from engine.board import COLOURS, Colour
from engine.rules import CLASSIC

ANY_COLOUR = "any"

JOIN = Control[()]("join")
LEAVE = Control[()]("leave")
ADD = Control[()]("add")
START = Control[()]("start")
COLOUR = Control[()]("colour")
WAYS = Control[()]("ways")
ACCEPT = Control[()]("accept")
DECLINE = Control[()]("decline")
CHALLENGES = Control[bool]("challenges", for_anyone=True)
OPTIONS = Control[()]("options")


def colour_menu(_: Language, table: Table) -> Item:
    def partner(colour: Colour) -> str | None:
        return _("Partner: {colour}", colour=names.colour(_, colour.opposite)) if table.rules.teams else None

    colours = [
        option(names.colour_to_pick(_, colour), colour.text, note=partner(colour), emoji=names.EMOJI[colour])
        for colour in COLOURS
    ]
    return menu(_("Pick your colour"), COLOUR.id(table.id), [*colours, option(_("🎲 Any colour"), ANY_COLOUR)])


def ways_menu(_: Language, table: Table) -> Item:
    """Return the menu of other ways to play: the classic edition, and the variants."""
    classic = _("Four pawns, and only a 1, a 2 or a Sorry! leaves Start")
    ways = [option(names.edition(_, CLASSIC.name), CLASSIC.name, table.rules.name == CLASSIC.name, classic)]
    ways += [
        option(title, name, name in table.rules.variants, note) for name, (title, note) in names.variants(_).items()
    ]
    return menu(_("Other ways to play"), WAYS.id(table.id), ways, several=True)


def _challenge_message(_: Language, table: Table) -> Message:
    game = table.id
    return Message(
        status.challenge(_, table),
        *rows(
            button(_("Accept"), ACCEPT.id(game), ButtonStyle.success),
            button(_("Decline"), DECLINE.id(game)),
            button(_("Withdraw"), LEAVE.id(game)),
            button(_("No more challenges"), CHALLENGES.id(game, False)),
        ),
    )


def lobby_message(_: Language, table: Table) -> Message:
    """Return the public message of a table that has not started: its lobby, or its challenge."""
    game = table.id
    if table.invited:
        return _challenge_message(_, table)
    return Message(
        status.lobby(_, table),
        *rows(
            None if table.venue.solitary else button(_("Join"), JOIN.id(game), ButtonStyle.primary),
            button(_("Start"), START.id(game), ButtonStyle.success),
        ),
        colour_menu(_, table) if table.rules.teams else None,  # in a team game, the colour decides the side
        *rows(
            button(_("Add computer"), ADD.id(game), off=len(table.seats) == MAX_SEATS),
            button(_("Leave"), LEAVE.id(game)),
            button(_("Options"), OPTIONS.id(game)),
        ),
    )
