"""What only the player sees: their hand, a preview of a play, and a hint."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.chat.screens.choices import AT_THE_TABLE, PlayControls, choices, offer_of, play_button
from bot.chat.screens.message import Message, Picture, button, rows
from bot.chat.screens.public import HINT, board_image, scene_of
from bot.table.state import Table
from bot.words import names, plays, position
from bot.words.language import Language
from engine.board import Colour
from engine.moves import Kind, Move, card_plays
from engine.notation import move_code
from engine.offers import EVERYTHING, Scope
from render.board import Scene
from render.hand import draw_hand


def hand_cards(_: Language, table: Table, colour: Colour) -> Message:
    """Return a player's own cards, and on their turn whether they may discard."""
    game = table.started
    cards = game.hands[colour]
    listed = names.hand(_, cards)
    playable = {card for card in cards if card_plays(game.rules, game.board, colour, card)}
    may_discard = table.awaited and game.turn is colour and any(move.kind is Kind.DISCARD for move in game.plays())
    return Message(
        Picture("hand.png", partial(draw_hand, cards, playable, colour, names.captions(_)), listed),
        listed,
        _("You have no card that must be played, so you may discard one.") if may_discard else None,
    )


def hand_message(_: Language, table: Table, colour: Colour) -> Message:
    """Return a player's own cards, with their plays if it is their turn."""
    cards = hand_cards(_, table, colour)
    if not table.awaited or table.started.turn is not colour:
        return Message(cards, _("Your plays will be here when it is your turn."))
    hint = button(_("Hint"), HINT.id(table.id)) if table.hints_allowed else None
    offer = offer_of(table)
    marked = board_image(_, scene_of(_, table, offer)) if any(move.steps for move in offer.plays) else None
    return Message(cards, marked, *choices(_, table, offer), *rows(hint))


def scope_message(_: Language, table: Table, scope: Scope, *, preview: bool) -> Message:
    """Return one part of the player's plays on a picture of their own, or to preview, as a menu."""
    offer = offer_of(table, scope)
    back = button(_("All plays"), AT_THE_TABLE.menu_id(table, EVERYTHING, preview)) if scope != EVERYTHING else None
    scene = replace(scene_of(_, table, offer), trail=(), card=scope.card or table.started.face_up)
    landings = names.sentences(*(position.where_it_ends(_, table.rules, move) for move in offer.plays))
    return Message(
        None if preview else board_image(_, scene, landings),
        _("Which play would you like to see?") if preview else _("Which play will it be?"),
        *choices(_, table, offer, scope=scope, preview=preview),
        *rows(back),
    )


def preview_message(_: Language, table: Table, move: Move, controls: PlayControls = AT_THE_TABLE) -> Message:
    """Return the board as it would be after a move, with buttons to play it or see another."""
    scene = Scene(move.after, move.colour, move.card, [move], banner=_.picture("Preview"), captions=names.captions(_))
    confirm = button(_("Play it"), controls.play.id(table.id, table.step, move_code(move)), ButtonStyle.success)
    first, second = (move.steps[0].pawn, move.steps[1].pawn) if move.kind is Kind.SPLIT else (None, None)
    alike = Scope(first, second, move.card if table.rules.points else None)
    back = button(_("See another"), controls.menu_id(table, alike, preview=True))
    return Message(board_image(_, scene), plays.label(_, table.rules, move), *rows(confirm, back))


def hint_message(_: Language, table: Table, best: Sequence[Move], chances: Sequence[float]) -> Message:
    """Return the best plays as buttons, each labelled with the chance of winning after it."""
    note = _("The order also allows for the cards that you keep.") if table.rules.points else None
    title = _("### The expert’s best plays\nEach with your chance of winning after it.")
    buttons = (
        play_button(_, table, move, f"{names.percent(_, odds)} · {plays.label(_, table.rules, move)}")
        for move, odds in zip(best, chances, strict=True)
    )
    return Message(names.lines(title, note), *rows(*buttons))
