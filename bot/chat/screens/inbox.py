"""The inbox: one game with its plays, and under it a list of the person's others."""

from collections.abc import Sequence
from typing import NamedTuple

from discord import ButtonStyle, ui

from bot.chat.controls import Control, Cost, Step
from bot.chat.screens.choices import MenuControl, PlayControls, choices, draw_button, offer_of
from bot.chat.screens.message import Item, Message, button, rows
from bot.chat.screens.private import hand_cards
from bot.chat.screens.public import board_image, scene_of
from bot.table.state import Need, Table
from bot.words import finale, names, status, story
from bot.words.language import Language
from engine.offers import EVERYTHING, Offer, Scope

MOST_LISTED = 16  # in each list

OPEN = Control[()]("inbox", Cost.LOOK)  # at its game or, with none, at the most urgent
SKIP = Control[()]("skip", Cost.LOOK)  # to the one after its game
DRAW = Control[Step]("indraw")
PLAY = Control[Step, str]("inplay")
PICK = Control[Step, int]("inpick")
PREVIEW = Control[Step, int]("inpeek", Cost.LOOK)
MENU = MenuControl("inmenu")
IN_THE_INBOX = PlayControls(DRAW, PLAY, PICK, PREVIEW, MENU)


class Narrowing(NamedTuple):
    """Which of a turn's plays to offer: all or a part, and to play or to preview."""

    scope: Scope = EVERYTHING
    preview: bool = False


ALL_PLAYS = Narrowing()


class Shown(NamedTuple):
    """The game that an inbox shows."""

    table: Table
    link: str
    others_waiting: int  # how many of the reader's other games wait for them, less any known to be out of reach
    narrowing: Narrowing = ALL_PLAYS


class Section(NamedTuple):
    """A list under a heading."""

    title: str
    entries: Sequence[str]


def next_game_button(_: Language) -> Item:
    return button(_("Next game"), OPEN.id(0), ButtonStyle.primary)


def _plays(_: Language, table: Table, offer: Offer, narrowing: Narrowing) -> Message:
    """Return the controls of the reader's turn, under their hand if they hold one."""
    if table.need is Need.DRAW:
        return Message(*rows(draw_button(_, table, IN_THE_INBOX)))
    scope, preview = narrowing
    return Message(
        hand_cards(_, table, table.started.turn) if table.need is Need.HAND else None,
        *choices(_, table, offer, scope=scope, preview=preview, controls=IN_THE_INBOX),
    )


def _game(_: Language, shown: Shown, reader: int, *, catch_up: bool) -> Message:
    """Return one game as it stands, with its plays if it waits for the reader."""
    table = shown.table
    own_turn = table.awaited == reader
    opponents = names.seated_opponents(_, table, reader)
    title = _("### Your turn against {opponents}") if own_turn else _("### Your game against {opponents}")
    more = _.plural("{n} more is waiting for you", "{n} more are waiting for you", shown.others_waiting)
    offer = offer_of(table, shown.narrowing.scope) if own_turn and table.need is not Need.DRAW else Offer()
    return Message(
        names.lines(
            title.format(opponents=opponents), f"-# {shown.link}" + (f" · {more}" if shown.others_waiting else "")
        ),
        board_image(_, scene_of(_, table, offer), story.spoken(_, table)),
        names.lines(story.story(_, table, catch_up=catch_up and own_turn), status.legend(_, table)),
        ui.Separator(),
        status.turn(_, table) if table.open else f"🏁 {finale.in_brief(_, table)}",
        _plays(_, table, offer, shown.narrowing) if own_turn else None,
        *rows(
            button(_("All plays"), OPEN.id(table.id)) if own_turn and shown.narrowing != ALL_PLAYS else None,
            button(_("Skip") if own_turn else _("Next game"), SKIP.id(table.id)) if shown.others_waiting else None,
        ),
    )


def lists(_: Language, sections: Sequence[Section], most: int) -> str:
    """Return each list that has entries, cut to the `most` that it may show."""
    lines: list[str] = []
    for title, entries in sections:
        if entries:
            lines += [title, *(f"- {entry}" for entry in entries[:most])]
        if len(entries) > most:
            lines.append(names.and_more(_, len(entries) - most))
    return names.lines(*lines)


def inbox_message(
    _: Language, reader: int, note: str | None, shown: Shown | None, sections: Sequence[Section]
) -> Message:
    """Return the inbox. If it is too long for Discord, its lists are cut first, and then its story."""
    game = shown and _game(_, shown, reader, catch_up=True)
    for most in range(MOST_LISTED, -1, -1):
        listed = lists(_, sections, most)
        message = Message(note, game, ui.Separator() if game and listed else None, listed)
        if message.fits:
            return message
    return Message(note, shown and _game(_, shown, reader, catch_up=False))
