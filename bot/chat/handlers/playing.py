"""Taking a turn: drawing, playing, and the private help with choosing."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Literal

from bot.chat.handlers.call import Call
from bot.chat.screens.choices import choices, moves_of
from bot.chat.screens.message import Message
from bot.chat.screens.private import hand_message, hint_message, preview_message
from bot.table import turns
from bot.table.refusals import require_playing, require_seat
from bot.table.state import Table
from bot.words import typed_moves
from engine.board import Colour, Pawn
from engine.computer.evaluator import move_chances
from engine.computer.expert import expert_scores
from engine.computer.players import ranked
from engine.moves import Kind, Move
from engine.notation import move_code

HINTS_SHOWN = 3
RENEW = 10 * 60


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
    table = await _choosing(call, step)
    await call.tell(preview_message(call.language, table, turns.coded(table, call.values[0])), in_place=True)


async def hand(call: Call) -> None:
    table, posts, *_rest = await call.stored()
    require_playing(table)
    seat, board, pressed = require_seat(table, call.actor), posts.board, call.reply.pressed
    # Plays from a hand are pressed in private, so only this press can keep a token for the board fresh.
    if (
        board
        and pressed
        and board.id == pressed.id
        and not (board.token and board.token.issued > call.actor.now - RENEW)
    ):
        await call.act(lambda table, actor: table, again=True)
    await call.tell(hand_message(call.language, table, Colour(seat.colour or 0)), in_place=True)


async def hint(call: Call) -> None:
    def best_plays(table: Table) -> Message:
        game = table.started
        best = [move for move, _score in ranked(expert_scores, game.view(), game.moves(), Random())[:HINTS_SHOWN]]
        return hint_message(call.language, table, best, move_chances(game.view(), best))

    await call.act(turns.use_hint, private=best_plays)
