"""Taking a turn: drawing, playing, and the private help with choosing."""

from collections.abc import Sequence
from functools import partial
from random import Random

from discord import ButtonStyle

from bot.chat.handlers.call import Call
from bot.chat.screens.choices import EVERY_PAWN, choices, moves_of, play_button
from bot.chat.screens.message import Message, Part, button, control_id, rows
from bot.chat.screens.public import board_image
from bot.table import clock, turns
from bot.table.refusals import require_playing, require_seat
from bot.table.state import Actor, Table
from bot.words import names, plays, reading
from engine.board import Pawn
from engine.computer.evaluator import move_chances
from engine.computer.expert import expert_scores
from engine.computer.players import ranked
from engine.moves import Kind, Move, card_plays
from engine.notation import move_code
from render.board import Scene
from render.hand import draw_hand

HINTS_SHOWN = 3


class _HoldsAHand(Exception):
    """In a game for points there is nothing to draw."""


async def draw(call: Call, step: str | None = None) -> None:
    def action(table: Table, actor: Actor) -> Table:
        if table.rules.points:
            raise _HoldsAHand
        return turns.draw(table, actor, None if step is None else int(step))

    try:
        await call.act(action)
    except _HoldsAHand:
        await hand(call)


async def play_typed(call: Call, kinds: Sequence[Kind], text: str | None) -> None:
    _ = call.language
    try:
        await call.act(partial(turns.play, pick=partial(reading.typed, _, kinds, text or "")))
    except reading.Ambiguous as several:
        # Words that name a pawn have narrowed the list as far as pawn buttons would.
        shared = set.intersection(*({step.pawn for step in move.steps} for move in several.moves))
        await _offer(call, several.table, several.moves, min(shared, default=None))


async def play_button_pressed(call: Call, step: str, code: str) -> None:
    await call.act(partial(turns.play, pick=partial(reading.coded, code), step=int(step)))


async def play_picked(call: Call, step: str, _first: str) -> None:
    await play_button_pressed(call, step, call.values[0])


async def _offer(call: Call, table: Table, moves: Sequence[Move], pawn: Pawn | None, preview: bool = False) -> None:
    _ = call.language
    prompt = _("Which play would you like to see?") if preview else _("Which play will it be?")
    await call.reply.tell(Message.of(prompt, *choices(_, table, moves, preview=preview, pawn=pawn)), in_place=True)


async def _choosing(call: Call, step: str) -> Table:
    table = await call.table()
    turns.require_card(table, call.actor, int(step))
    return table


async def open_menu(call: Call, step: str, scope: str, preview: str) -> None:
    table, pawn = await _choosing(call, step), None if scope == EVERY_PAWN else int(scope)
    await _offer(call, table, moves_of(table, pawn), pawn, preview == "1")


async def preview(call: Call, step: str, _first: str) -> None:
    _, table = call.language, await _choosing(call, step)
    move = reading.coded(call.values[0], table)
    scene = Scene(move.after, move.colour, move.card, [move], banner=_("Preview"), captions=names.captions(_))
    confirm = button(_("Play it"), control_id("play", table.id, step, move_code(move)), ButtonStyle.success)
    back = button(_("See another"), control_id("menu", table.id, step, EVERY_PAWN, 1))
    image = await board_image(_, call.presenter.painter, scene)
    await call.reply.tell(Message.of(image, plays.label(_, table.rules, move), *rows(confirm, back)), in_place=True)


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
    parts: list[Part] = [await call.presenter.painter.image("hand.png", draw_it, listed), listed]
    if clock.waits_for_person(table) and seat is table.mover:
        moves = moves_of(table, None)
        if any(move.kind is Kind.DISCARD for move in moves):
            parts.append(_("You have no card that must be played, so you may discard one."))
        parts += choices(_, table, moves)
        parts += rows(button(_("Hint"), control_id("hint", table.id)) if table.hints_allowed else None)
    else:
        parts.append(_("Your plays will be here when it is your turn."))
    await call.reply.tell(Message.of(*parts), in_place=True)


async def hint(call: Call) -> None:
    def best_plays(table: Table) -> Message:
        _, game = call.language, table.started
        best = [move for move, _score in ranked(expert_scores, game.view(), game.moves(), Random())[:HINTS_SHOWN]]
        odds = zip(best, move_chances(game.view(), best), strict=True)
        note = _("The order also allows for the cards that you keep.") if table.rules.points else None
        title = _("### The expert’s best plays\nEach with your chance of winning after it.")
        buttons = (play_button(_, table, move, f"{names.percent(chance)} · ") for move, chance in odds)
        return Message.of(names.lines(title, note), *rows(*buttons))

    await call.act(turns.use_hint, private=best_plays)
