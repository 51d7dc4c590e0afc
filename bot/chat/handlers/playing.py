"""Taking a turn: drawing, playing, and the private help with choosing."""

import asyncio
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat import places
from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.core import Core
from bot.chat.handlers.listing import offer_next_game
from bot.chat.handlers.options import from_panel
from bot.chat.routes import Routes
from bot.chat.screens.choices import (
    DRAW,
    MENU,
    PICK,
    PLAY,
    PREVIEW,
    choices,
    draw_button,
    offer_of,
    play_button,
    scope_from,
)
from bot.chat.screens.message import Message, rows
from bot.chat.screens.private import hand_message, hint_message, preview_message, scope_message
from bot.chat.screens.public import AUTO_DRAW, HAND, HINT
from bot.services import auto_draw
from bot.store import games
from bot.store.database import StoreError
from bot.table import turns
from bot.table.refusals import Refusal, Why, allowed, require_playing, require_seat, require_turn
from bot.table.state import Actor, Need, Table
from bot.words import names, typed_moves
from bot.words.language import language
from bot.words.reasons import refusal
from engine.board import Colour
from engine.cards import Card
from engine.computer.evaluator import move_chances
from engine.computer.expert import expert_scores
from engine.computer.players import ranked
from engine.moves import Kind
from engine.notation import move_code
from engine.offers import Offer

HINTS_SHOWN = 3
SUGGEST_SECONDS = 2.0  # autocomplete cannot be deferred
RENEW_TOKEN_SECONDS = 10 * 60  # a board's token that is older than this is renewed

routes = Routes()


@routes.on(DRAW)
async def draw(context: Context, step: int) -> None:
    await context.act(partial(turns.draw, step=step))


@routes.command("draw", "Draw a card, or look at your hand")
async def draw_or_hand(context: Context) -> None:
    """Draw a card, or show the one already drawn with its plays. In a game for points, show the hand."""
    _ = context.language
    table = await context.table()
    if table.rules.points:
        await hand(context)
    elif allowed(turns.require_card, table, context.actor):
        card = names.one_stop(_("Your card is **{card}**.", card=names.card(table.started.hand[0])))
        await context.tell(card, *choices(_, table, offer_of(table)))
    else:
        await context.act(turns.draw)


@routes.on(AUTO_DRAW)
async def set_auto_draw(context: Context, on: bool) -> None:
    """Turn automatic drawing on or off for this person, in this game and their others."""
    _ = context.language
    table = await context.table()
    action = partial(turns.set_auto_draw, on=on)
    action(table, context.actor)  # so that a refusal comes before anything is stored
    await auto_draw.set_auto_draw(context.tables, context.user, on, but_for=table.id)
    if context.reply.from_private or table.awaited == context.user:
        await from_panel(context, action)
    else:
        await context.act(
            action, lambda _table: Message(_("Your cards will be drawn for you. Options turns that off."))
        )


@routes.on(PLAY)
async def play(context: Context, step: int, code: str) -> None:
    await offer_next_game(context, await context.act(partial(turns.play, step=step, code=code)))


@routes.on(PICK)
async def play_picked(context: Context, step: int, _first: int) -> None:
    await play(context, step, context.values[0])


async def play_typed(context: Context, kinds: Sequence[Kind], text: str | None) -> None:
    """Make the play that was typed. If the text is wrong or fits several plays, offer choices instead."""
    _ = context.language
    table = await context.table()
    require_turn(table, context.actor)
    if table.need is Need.DRAW:
        await context.tell(refusal(_, Refusal(Why.DRAW_FIRST), context.actor), *rows(draw_button(_, table)))
        return
    moves, objection = typed_moves.typed(_, kinds, text or "", table)
    if objection:
        await context.tell(objection, *rows(*(play_button(_, table, move) for move in moves)))
    elif len(moves) == 1:
        await play(context, table.step, move_code(moves[0]))
    else:
        unnumbered = Offer(moves, (), [None] * len(moves))  # they may name twins of the plays that have the numbers
        await context.tell(_("Which play will it be?"), *choices(_, table, unnumbered), in_place=True)


async def _table_while_choosing(context: Context, step: int) -> Table:
    """Return the table, or raise `Refusal` unless the person is choosing a play at this step."""
    table = await context.table()
    turns.require_card(table, context.actor, step)
    return table


@routes.on(MENU)
async def open_menu(
    context: Context, step: int, pawn: int | Literal["all"], preview: bool, other: int | None, card: Card | None
) -> None:
    """Privately offer one part of the plays."""
    table = await _table_while_choosing(context, step)
    message = scope_message(context.language, table, scope_from(pawn, other, card), preview=preview)
    await context.tell(message, in_place=True)


@routes.on(PREVIEW)
async def preview(context: Context, step: int, _first: int) -> None:
    table = await _table_while_choosing(context, step)
    await context.tell(preview_message(context.language, table, turns.coded(table, context.values[0])), in_place=True)


@routes.on(HAND)
async def hand(context: Context) -> None:
    """Show the person their hand, privately."""
    table, posts, *_rest = await context.stored()
    require_playing(table)
    seat = require_seat(table, context.actor)
    board = posts.board
    pressed = context.reply.pressed
    # Plays from a hand are pressed in private, so only this press can keep a token for the board fresh.
    if board and pressed and board.id == pressed.id:
        token_is_recent = board.token and board.token.issued > context.now - RENEW_TOKEN_SECONDS
        if not token_is_recent:
            await context.act(lambda table, _actor: table, again=True)
    await context.tell(hand_message(context.language, table, Colour(seat.colour or 0)), in_place=True)


@routes.on(HINT)
@routes.command("sorry hint", "See the best plays and their chances", Cost.LOOK)
async def hint(context: Context) -> None:
    def best_plays(table: Table) -> Message:
        game = table.started
        best = [move for move, _score in ranked(expert_scores, game.view(), game.moves(), Random())[:HINTS_SHOWN]]
        return hint_message(context.language, table, best, move_chances(game.view(), best))

    await context.act(turns.use_hint, private=best_plays)


def _add_play_command(name: str, description: str, prompt: str, kinds: Sequence[Kind]) -> None:
    """Add a command that takes a typed play of some kinds, and suggests them as it is typed."""

    async def suggest(core: Core, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        try:
            async with asyncio.timeout(SUGGEST_SECONDS):
                private = await places.private_game(core.database, interaction, None)
                table = (private or await games.find(core.database, interaction.channel_id or 0)).table
            turns.require_card(table, Actor(interaction.user.id, core.now()))
        except (Refusal, StoreError, TimeoutError):
            return []
        entries = typed_moves.suggestions(language(interaction.locale.value), kinds, typed, table)
        return [Choice(name=label, value=value) for label, value in entries]

    @routes.command(name, description, play=suggest)
    @app_commands.describe(play=prompt)
    async def command(context: Context, play: str | None = None) -> None:
        await play_typed(context, kinds, play)


_add_play_command("move", "Move one pawn forward or backward", "Pick a play, or type b or b back", [Kind.MOVE])
_add_play_command("split", "Split a 7 between two pawns", "Pick a play, or type a3 b4", [Kind.SPLIT])
_add_play_command("swap", "Swap with an 11, or play a Sorry!", "Pick a play, or type a blue b", [Kind.SWAP, Kind.SORRY])
_add_play_command(
    "pass",
    "Decline a swap, or discard when you cannot play",
    "When playing for points, the card to discard",
    [Kind.PASS, Kind.LOST, Kind.DISCARD],
)
