"""Plays as controls: buttons for a few, a menu for more, and a choice of pawn first for too many."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, NamedTuple

from discord import ButtonStyle

from bot.chat.controls import Control, Cost, Step
from bot.chat.screens.message import Item, button, menu, option, rows
from bot.table.state import Need, Table
from bot.words import plays
from bot.words.language import Language
from bot.words.typed_moves import MAX_LISTED, best_first
from engine.board import Pawn
from engine.game import wins
from engine.moves import Kind, Move, distinct
from engine.notation import move_code
from render.board import MAX_RINGS

WORTH_A_PREVIEW = (Kind.SPLIT, Kind.SWAP, Kind.SORRY)

DRAW = Control[Step]("draw")
PLAY = Control[Step, str]("play")  # the move's code
PICK = Control[Step, int]("pick")  # where in a long list this menu begins
PREVIEW = Control[Step, int]("peek", Cost.LOOK)
MENU = Control[Step, int | Literal["all"], bool]("menu")  # the pawn, and whether to preview


class PlayControls(NamedTuple):
    """The kinds of control by which a screen offers a turn."""

    draw: Control[Step]
    play: Control[Step, str]
    pick: Control[Step, int]
    preview: Control[Step, int]
    menu: Control[Step, int | Literal["all"], bool]


AT_THE_TABLE = PlayControls(DRAW, PLAY, PICK, PREVIEW, MENU)


def _move_emoji(table: Table, move: Move) -> str | None:
    """Return the emoji for a move that wins or that hurts its own side, and None for any other."""
    if wins(table.rules, move):
        return "🏆"
    if plays.hurts_own_side(table.rules, move):
        return "⚠️"
    return None


def play_button(_: Language, table: Table, move: Move, prefix: str = "", controls: PlayControls = AT_THE_TABLE) -> Item:
    """Return the button that plays a move: green if it wins, and red if it hurts its own side."""
    emoji = _move_emoji(table, move)
    style = {"🏆": ButtonStyle.success, "⚠️": ButtonStyle.danger}.get(emoji or "", ButtonStyle.primary)
    card = "🃏" if table.rules.points and move.steps else None  # so that its number reads as a card
    custom_id = controls.play.id(table.id, table.step, move_code(move))
    return button(prefix + plays.label(_, table.rules, move), custom_id, style, emoji or card)


def draw_button(_: Language, table: Table, controls: PlayControls = AT_THE_TABLE) -> Item:
    custom_id = controls.draw.id(table.id, table.step)
    return button(_("Draw a card"), custom_id, ButtonStyle.primary, "🃏", off=table.need is not Need.DRAW)


def moves_of(table: Table, pawn: Pawn | None) -> list[Move]:
    """Return one move for each distinct outcome, best first. With `pawn`, only those in which that pawn moves."""
    legal = table.started.plays()
    if pawn is not None:
        return best_first(table, distinct([move for move in legal if any(step.pawn == pawn for step in move.steps)]))
    return best_first(table, distinct(legal))


def _menus(_: Language, table: Table, moves: Sequence[Move], preview: bool, controls: PlayControls) -> list[Item]:
    """Return as many menus as it takes to list the moves."""
    menus = []
    for first in range(0, len(moves), MAX_LISTED):
        listed = moves[first : first + MAX_LISTED]
        prompt = _("Choose a play to preview") if preview else _("Choose one of {n} plays", n=len(moves))
        if len(moves) > MAX_LISTED:
            prompt += f" ({first + 1}–{first + len(listed)})"
        options = (
            option(plays.label(_, table.rules, move), move_code(move), emoji=_move_emoji(table, move))
            for move in listed
        )
        menus.append(
            menu(prompt, (controls.preview if preview else controls.pick).id(table.id, table.step, first), options)
        )
    return menus


def _by_pawn(_: Language, table: Table, moves: Sequence[Move], preview: bool, controls: PlayControls) -> list[Item]:
    """Return a button for each pawn that can move, and one for each play that moves no pawn."""
    pawns = Counter(step.pawn for move in moves for step in move.steps)
    buttons = (
        button(
            _("Plays for {pawn}…", pawn=plays.pawn_name(_, table.rules, moves[0], pawn)),
            controls.menu.id(table.id, table.step, pawn, preview),
            ButtonStyle.primary,
        )
        for pawn in sorted(pawns)
    )
    return rows(*buttons, *(play_button(_, table, move, controls=controls) for move in moves if not move.steps))


def choices(
    _: Language,
    table: Table,
    moves: Sequence[Move],
    *,
    numbered: bool = False,
    preview: bool = False,
    pawn: Pawn | None = None,
    controls: PlayControls = AT_THE_TABLE,
) -> list[Item]:
    """Return the controls for choosing among moves. If `pawn` is given, the moves are already only that pawn's."""
    few = len(moves) <= MAX_RINGS and not preview
    preview_button = None
    if not preview and any(move.kind is Kind.SPLIT or (move.kind in WORTH_A_PREVIEW and not few) for move in moves):
        custom_id = controls.menu.id(table.id, table.step, "all" if pawn is None else pawn, True)
        preview_button = button(_("Preview a play first"), custom_id, emoji="🔍")
    if few:
        buttons = [
            play_button(_, table, move, f"{number} · " if numbered else "", controls)
            for number, move in enumerate(moves, 1)
        ]
        return rows(*buttons, preview_button)
    winning = rows(*(play_button(_, table, move, controls=controls) for move in moves[:1] if wins(table.rules, move)))
    if len(moves) > MAX_LISTED and pawn is None:
        return winning + _by_pawn(_, table, moves, preview, controls)
    return winning + _menus(_, table, moves, preview, controls) + rows(preview_button)
