"""Taking a turn: drawing, playing, and the private help with choosing."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Literal

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.handlers.call import Call
from bot.chat.screens.choices import choices, moves_of, play_button
from bot.chat.screens.message import Message, Part, Picture, button, rows
from bot.chat.screens.public import board_image
from bot.table import turns
from bot.table.refusals import require_playing, require_seat
from bot.table.state import Table
from bot.words import names, plays, typed_moves
from engine.board import Pawn
from engine.computer.evaluator import move_chances
from engine.computer.expert import expert_scores
from engine.computer.players import ranked
from engine.moves import Kind, Move, card_plays
from engine.notation import move_code
from render.board import Scene
from render.hand import draw_hand

HINTS_SHOWN = 3


async def draw(call: Call, step: int | None = None) -> None:
    await call.act(partial(turns.draw, step=step))


async def draw_or_hand(call: Call) -> None:
    await (hand(call) if (await call.table()).rules.points else draw(call))


async def play(call: Call, step: int, code: str) -> None:
    await call.act(partial(turns.play, step=step, code=code))


async def play_picked(call: Call, step: int, _first: int) -> None:
    await play(call, step, call.values[0])


async def play_typed(call: Call, kinds: Sequence[Kind], text: str | None) -> None:
    table = await _choosing(call)
    match typed_moves.typed(call.language, kinds, text or "", table):
        case str(objection):
            await call.tell(objection)
        case [move]:
            await play(call, table.step, move_code(move))
        case several:  # words that name a pawn have narrowed the list as far as pawn buttons would
            shared = set.intersection(*({step.pawn for step in move.steps} for move in several))
            await _offer(call, table, several, min(shared, default=None))


async def _offer(call: Call, table: Table, moves: Sequence[Move], pawn: Pawn | None, preview: bool = False) -> None:
    _ = call.language
    prompt = _("Which play would you like to see?") if preview else _("Which play will it be?")
    await call.tell(prompt, *choices(_, table, moves, preview=preview, pawn=pawn), in_place=True)


async def _choosing(call: Call, step: int | None = None) -> Table:
    table = await call.table()
    turns.require_card(table, call.actor, step)
    return table


async def open_menu(call: Call, step: int, scope: int | Literal["all"], preview: bool) -> None:
    table, pawn = await _choosing(call, step), None if scope == "all" else scope
    await _offer(call, table, moves_of(table, pawn), pawn, preview)


async def preview(call: Call, step: int, _first: int) -> None:
    _, table = call.language, await _choosing(call, step)
    move = turns.coded(table, call.values[0])
    scene = Scene(move.after, move.colour, move.card, [move], banner=_("Preview"), captions=names.captions(_))
    confirm = button(_("Play it"), controls.PLAY.id(table.id, step, move_code(move)), ButtonStyle.success)
    back = button(_("See another"), controls.MENU.id(table.id, step, "all", True))
    await call.tell(board_image(_, scene), plays.label(_, table.rules, move), *rows(confirm, back), in_place=True)


async def hand(call: Call) -> None:
    """A player's own cards, at any time, and their plays when it is their turn."""
    _, table = call.language, await call.table()
    require_playing(table)
    game, seat = table.started, require_seat(table, call.actor)
    colour = next(colour for colour in game.colours if colour == seat.colour)
    cards = game.hands[colour]
    playable = {card for card in cards if card_plays(game.rules, game.board, colour, card)}
    listed = names.hand(_, cards)
    draw_it = partial(draw_hand, cards, playable, colour, names.captions(_))
    parts: list[Part] = [Picture("hand.png", draw_it, listed), listed]
    if table.awaited == call.user:
        moves = moves_of(table, None)
        if any(move.kind is Kind.DISCARD for move in moves):
            parts.append(_("You have no card that must be played, so you may discard one."))
        parts += choices(_, table, moves)
        parts += rows(button(_("Hint"), controls.HINT.id(table.id)) if table.hints_allowed else None)
    else:
        parts.append(_("Your plays will be here when it is your turn."))
    await call.tell(*parts, in_place=True)


async def hint(call: Call) -> None:
    def best_plays(table: Table) -> Message:
        _, game = call.language, table.started
        best = [move for move, _score in ranked(expert_scores, game.view(), game.moves(), Random())[:HINTS_SHOWN]]
        odds = zip(best, move_chances(game.view(), best), strict=True)
        note = _("The order also allows for the cards that you keep.") if table.rules.points else None
        title = _("### The expert’s best plays\nEach with your chance of winning after it.")
        buttons = (play_button(_, table, move, f"{names.percent(_, chance)} · ") for move, chance in odds)
        return Message(names.lines(title, note), *rows(*buttons))

    await call.act(turns.use_hint, private=best_plays)
