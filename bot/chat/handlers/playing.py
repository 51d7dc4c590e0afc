"""Taking a turn: drawing, playing, and the private help with choosing."""

from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Literal

from bot.chat.handlers.call import Call
from bot.chat.handlers.options import from_panel
from bot.chat.screens.choices import choices, draw_button, moves_of, play_button
from bot.chat.screens.message import Message, rows
from bot.chat.screens.private import hand_message, hint_message, preview_message
from bot.services import preferences
from bot.table import turns
from bot.table.refusals import Refusal, Why, allowed, require_playing, require_seat, require_turn
from bot.table.state import Need, Table
from bot.words import names, typed_moves
from bot.words.reasons import refusal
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
    """A card that is already up is shown, with its plays."""
    _, table = call.language, await call.table()
    if table.rules.points:
        await hand(call)
    elif allowed(turns.require_card, table, call.actor):
        card = names.one_stop(_("Your card is **{card}**.", card=names.card(table.started.hand[0])))
        await call.tell(card, *choices(_, table, moves_of(table, None), numbered=True))
    else:
        await draw(call)


async def set_auto_draw(call: Call, on: bool) -> None:
    _, table, action = call.language, await call.table(), partial(turns.set_auto_draw, on=on)
    action(table, call.actor)  # so that a refusal comes before anything is stored
    await preferences.set_auto_draw(call.tables, call.user, on, but_for=table.id)
    if call.reply.from_private or table.awaited == call.user:
        await from_panel(call, action)
    else:
        await call.act(action, lambda _table: Message(_("Your cards will be drawn for you. Options turns that off.")))


async def play(call: Call, step: int, code: str) -> None:
    await call.act(partial(turns.play, step=step, code=code))


async def play_picked(call: Call, step: int, _first: int) -> None:
    await play(call, step, call.values[0])


async def play_typed(call: Call, kinds: Sequence[Kind], text: str | None) -> None:
    _, table = call.language, await call.table()
    require_turn(table, call.actor)
    if table.need is Need.DRAW:
        await call.tell(refusal(_, Refusal(Why.DRAW_FIRST), call.actor), *rows(draw_button(_, table)))
        return
    moves, objection = typed_moves.typed(_, kinds, text or "", table)
    if objection:
        await call.tell(objection, *rows(*(play_button(_, table, move) for move in moves)))
    elif len(moves) == 1:
        await play(call, table.step, move_code(moves[0]))
    else:  # words that name a pawn have narrowed the list as far as pawn buttons would
        shared = set.intersection(*({step.pawn for step in move.steps} for move in moves))
        await _offer(call, table, moves, min(shared, default=None))


async def _offer(call: Call, table: Table, moves: Sequence[Move], pawn: Pawn | None, preview: bool = False) -> None:
    _ = call.language
    prompt = _("Which play would you like to see?") if preview else _("Which play will it be?")
    await call.tell(prompt, *choices(_, table, moves, preview=preview, pawn=pawn), in_place=True)


async def _choosing(call: Call, step: int) -> Table:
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
