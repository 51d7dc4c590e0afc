"""Plays as buttons and menus. A few are buttons, more are a menu, and too many narrow by pawn."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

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

WORTH_A_LOOK = (Kind.SPLIT, Kind.SWAP, Kind.SORRY)

DRAW = Control[Step]("draw")
PLAY = Control[Step, str]("play")  # the move's code
PICK = Control[Step, int]("pick")  # where in a long list this menu begins
PEEK = Control[Step, int]("peek", Cost.LOOK)
MENU = Control[Step, int | Literal["all"], bool]("menu")  # the pawn, and whether to preview


def _sign(table: Table, move: Move) -> str | None:
    return "🏆" if wins(table.rules, move) else "⚠️" if plays.hurts_own_side(table.rules, move) else None


def play_button(_: Language, table: Table, move: Move, prefix: str = "") -> Item:
    sign = _sign(table, move)
    style = {"🏆": ButtonStyle.success, "⚠️": ButtonStyle.danger}.get(sign or "", ButtonStyle.primary)
    card = "🃏" if table.rules.points and move.steps else None  # so that its number reads as a card
    custom_id = PLAY.id(table.id, table.step, move_code(move))
    return button(prefix + plays.label(_, table.rules, move), custom_id, style, sign or card)


def draw_button(_: Language, table: Table) -> Item:
    custom_id = DRAW.id(table.id, table.step)
    return button(_("Draw a card"), custom_id, ButtonStyle.primary, "🃏", off=table.need is not Need.DRAW)


def moves_of(table: Table, pawn: Pawn | None) -> list[Move]:
    """Every outcome, or those in which one pawn moves."""
    legal = table.started.plays()
    return best_first(table, distinct([p for p in legal if pawn is None or pawn in (step.pawn for step in p.steps)]))


def _menus(_: Language, table: Table, moves: Sequence[Move], preview: bool) -> list[Item]:
    menus = []
    for first in range(0, len(moves), MAX_LISTED):
        listed = moves[first : first + MAX_LISTED]
        prompt = _("Choose a play to preview") if preview else _("Choose one of {n} plays", n=len(moves))
        if len(moves) > MAX_LISTED:
            prompt += f" ({first + 1}–{first + len(listed)})"
        options = (option(plays.label(_, table.rules, m), move_code(m), emoji=_sign(table, m)) for m in listed)
        menus.append(menu(prompt, (PEEK if preview else PICK).id(table.id, table.step, first), options))
    return menus


def _by_pawn(_: Language, table: Table, moves: Sequence[Move], preview: bool) -> list[Item]:
    pawns = Counter(step.pawn for move in moves for step in move.steps)
    buttons = (
        button(
            _("Plays for {pawn}…", pawn=plays.pawn_name(_, table.rules, moves[0], pawn)),
            MENU.id(table.id, table.step, pawn, preview),
            ButtonStyle.primary,
        )
        for pawn in sorted(pawns)
    )
    return rows(*buttons, *(play_button(_, table, move) for move in moves if not move.steps))


def choices(
    _: Language,
    table: Table,
    moves: Sequence[Move],
    *,
    numbered: bool = False,
    preview: bool = False,
    pawn: Pawn | None = None,
) -> list[Item]:
    """Controls for these moves, which are already those of one pawn if `pawn` is given."""
    few, look = len(moves) <= MAX_RINGS and not preview, None
    if not preview and any(move.kind is Kind.SPLIT or (move.kind in WORTH_A_LOOK and not few) for move in moves):
        custom_id = MENU.id(table.id, table.step, "all" if pawn is None else pawn, True)
        look = button(_("Preview a play first"), custom_id, emoji="🔍")
    if few:
        return rows(*(play_button(_, table, m, f"{n} · " if numbered else "") for n, m in enumerate(moves, 1)), look)
    winning = rows(*(play_button(_, table, move) for move in moves[:1] if wins(table.rules, move)))
    if len(moves) > MAX_LISTED and pawn is None:
        return winning + _by_pawn(_, table, moves, preview)
    return winning + _menus(_, table, moves, preview) + rows(look)
