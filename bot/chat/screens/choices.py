"""A turn's plays as controls: buttons for a few, a menu for more, and buttons that lead to a part of them."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from discord import ButtonStyle

from bot.chat.controls import Control, ControlId, Cost, Step
from bot.chat.screens.message import MAX_OPTIONS, Item, button, menu, option, rows
from bot.table.state import Need, Table
from bot.words import plays
from bot.words.language import Language
from engine.cards import Card
from engine.game import wins
from engine.moves import Kind, Move
from engine.notation import move_code
from engine.offers import AT_A_GLANCE, EVERYTHING, Offer, Scope, offer
from engine.rules import Rules

# The pawn, whether to preview, and then a second pawn and a card. `scope_from` reads them.
MenuControl: TypeAlias = Control[Step, int | Literal["all"], bool, int | None, Card | None]

DRAW = Control[Step]("draw")
PLAY = Control[Step, str]("play")  # the move's code
PICK = Control[Step, int]("pick")  # where in a long list this menu begins
PREVIEW = Control[Step, int]("peek", Cost.LOOK)
MENU = MenuControl("menu")


class PlayControls(NamedTuple):
    """The kinds of control by which a screen offers a turn."""

    draw: Control[Step]
    play: Control[Step, str]
    pick: Control[Step, int]
    preview: Control[Step, int]
    menu: MenuControl

    def menu_id(self, table: Table, scope: Scope, preview: bool = False) -> ControlId:
        pawn: int | Literal["all"] = "all" if scope.pawn is None else scope.pawn
        return self.menu.id(table.id, table.step, pawn, preview, scope.other, scope.card)


AT_THE_TABLE = PlayControls(DRAW, PLAY, PICK, PREVIEW, MENU)


def scope_from(pawn: int | Literal["all"], other: int | None, card: Card | None) -> Scope:
    return Scope(None if pawn == "all" else pawn, other, card)


def offer_of(table: Table, scope: Scope = EVERYTHING) -> Offer:
    """Return what a table offers the player to move, within one scope of their plays."""
    return offer(table.rules, table.started.moves(), scope)


def _move_emoji(rules: Rules, move: Move) -> str | None:
    """Return the emoji for a move that wins or that hurts its own side, and None for any other."""
    if wins(rules, move):
        return "🏆"
    if plays.hurts_own_side(rules, move):
        return "⚠️"
    return None


def play_button(_: Language, table: Table, move: Move, label: str = "", controls: PlayControls = AT_THE_TABLE) -> Item:
    """Return the button that plays a move: green if it wins, and red if it hurts its own side."""
    emoji = _move_emoji(table.rules, move)
    style = {"🏆": ButtonStyle.success, "⚠️": ButtonStyle.danger}.get(emoji or "", ButtonStyle.primary)
    label = label or plays.label(_, table.rules, move)
    names_its_card = table.rules.points and move.steps and label.endswith(plays.label(_, table.rules, move))
    card = "🃏" if names_its_card else None  # so that its number reads as a card
    custom_id = controls.play.id(table.id, table.step, move_code(move))
    return button(label, custom_id, style, emoji or card)


def draw_button(_: Language, table: Table, controls: PlayControls = AT_THE_TABLE) -> Item:
    custom_id = controls.draw.id(table.id, table.step)
    return button(_("Draw a card"), custom_id, ButtonStyle.primary, "🃏", off=table.need is not Need.DRAW)


def play_menus(
    _: Language, rules: Rules, offered: Offer, prompt: str, menu_id: Callable[[int], ControlId]
) -> list[Item]:
    """Return as many menus as it takes to list the plays. `menu_id` is given the place at which each begins."""
    labelled = zip(offered.plays, plays.labels(_, rules, offered), strict=True)
    options = [option(label, move_code(move), emoji=_move_emoji(rules, move)) for move, label in labelled]
    menus = []
    for first in range(0, len(options), MAX_OPTIONS):
        listed = options[first : first + MAX_OPTIONS]
        part = f" ({first + 1}–{first + len(listed)})" if len(options) > MAX_OPTIONS else ""
        menus.append(menu(prompt + part, menu_id(first), listed))
    return menus


def scope_buttons(
    _: Language, rules: Rules, moves: Sequence[Move], offered: Offer, scope_id: Callable[[Scope], ControlId]
) -> list[Item]:
    """Return a button for each part of `moves` that an offer leaves for a second tap, marked if it hides a bump."""
    hidden = [
        move for move in moves if move not in offered.plays and move.bumped and not plays.hurts_own_side(rules, move)
    ]
    buttons = []
    for scope in offered.scopes:
        emoji = "💥" if any(map(scope.holds, hidden)) else None
        buttons.append(button(plays.scope_label(_, rules, moves, scope), scope_id(scope), ButtonStyle.primary, emoji))
    return buttons


def choices(
    _: Language,
    table: Table,
    offered: Offer,
    *,
    scope: Scope = EVERYTHING,
    preview: bool = False,
    controls: PlayControls = AT_THE_TABLE,
) -> list[Item]:
    """Return the controls for an offer, which is of the plays in `scope`. With `preview`, a choice is only drawn."""
    rules = table.rules
    moves = table.started.moves() if offered.scopes else ()
    further = scope_buttons(_, rules, moves, offered, lambda part: controls.menu_id(table, part, preview))
    if preview:
        prompt = _("Choose a play to preview")
        menus = play_menus(_, rules, offered, prompt, lambda first: controls.preview.id(table.id, table.step, first))
        return menus + rows(*further)
    few = len(offered.plays) <= AT_A_GLANCE
    preview_button = None
    if any(move.kind is Kind.SPLIT or (move.target is not None and not few) for move in offered.plays):
        preview_button = button(_("Preview a play first"), controls.menu_id(table, scope, preview=True), emoji="🔍")
    labelled = list(zip(offered.plays, plays.labels(_, rules, offered), strict=True))
    if few:
        return rows(
            *(play_button(_, table, move, label, controls) for move, label in labelled), *further, preview_button
        )
    winning = [play_button(_, table, move, label, controls) for move, label in labelled[:1] if wins(rules, move)]
    prompt = _.plural("Choose the {n} play", "Choose one of {n} plays", len(offered.plays))
    menus = play_menus(_, rules, offered, prompt, lambda first: controls.pick.id(table.id, table.step, first))
    return rows(*winning) + menus + rows(*further, preview_button)
