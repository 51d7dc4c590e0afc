"""The buttons that sign up for a tournament, start its rounds and show its standings."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.chat.context import Context
from bot.chat.controls import Stakes
from bot.chat.handlers import ending
from bot.chat.routes import Routes
from bot.features.tournaments import delivery, lifecycle, store
from bot.features.tournaments.screens import (
    BEGIN,
    RESIGN_AND_WITHDRAW,
    SIGN_UP,
    STANDINGS,
    WITHDRAW,
    standings_message,
    tournament_message,
)
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.state import Tournament
from bot.table import seating
from bot.table.refusals import Refusal, Why, allowed
from bot.table.state import Actor

routes = Routes()


def manages_events(context: Context) -> bool:
    """Return whether the person has Manage Server or Manage Events."""
    return context.admin or context.interaction.permissions.manage_events


def actor_of(context: Context) -> Actor:
    """Return the person as a tournament sees them. Whoever manages the channel, the server or events is a manager."""
    return replace(context.actor, manager=context.actor.manager or manages_events(context))


async def pressed_tournament(context: Context) -> Tournament:
    return (await store.find(context.database, context.game or 0)).tournament


async def act(context: Context, action: Callable[[Tournament, Actor], Tournament]) -> Tournament:
    """Apply a person's action to the tournament whose button they pressed, and update its message."""
    actor = actor_of(context)

    def change(tournament: Tournament) -> Tournament:
        return lifecycle.with_press_noted(action(tournament, actor), actor).with_names(context.names)

    show = partial(delivery.show, context.presenter, reply=context.reply)
    return await context.use(Tournaments).change(context.game or 0, change, show)


async def act_and_show(context: Context, action: Callable[[Tournament, Actor], Tournament]) -> Tournament:
    """As `act`, but a press that did not update the public message is answered with a private copy of it."""
    tournament = await act(context, action)
    if not context.reply.answered:
        progress = await context.use(Tournaments).progress(tournament.in_language(context.language.code))
        await context.tell(tournament_message(*progress), in_place=True)
    return tournament


@routes.on(SIGN_UP)
async def join(context: Context) -> None:
    _ = context.language
    tournament = await act_and_show(context, lifecycle.join)
    if tournament.heats:
        await context.tell(_("You are in from the next round, and will be pinged at your table."))


@routes.on(WITHDRAW)
async def leave(context: Context) -> None:
    _ = context.language
    tournament = await act_and_show(context, lifecycle.leave)
    if tournament.heats:
        await context.tell(_("You are out from the next round. You keep your points, and can press Join to come back."))


@routes.on(RESIGN_AND_WITHDRAW)
async def resign_and_leave(context: Context, asked: Stakes) -> None:
    """Resign at a tournament's table, and take no seat in the rounds to come."""
    _ = context.language
    table = await context.table_now()
    slot = table.tournament_slot
    if slot is None or not allowed(ending.confirmed(seating.resign, asked), table, context.actor):
        await ending.ask_to_resign(context)
        return
    with suppress(Refusal):  # they have left it already, or it is over
        await context.use(Tournaments).change(slot.tournament, partial(lifecycle.leave, actor=context.actor))
    await ending.resign(context, asked)
    await context.tell(_("You have left the tournament, and keep your points."))


@routes.on(BEGIN)
async def begin(context: Context, number: int) -> None:
    if not context.venue.server:  # the bot has been removed since the tournament opened
        raise Refusal(Why.NOT_A_SERVER)
    await act_and_show(context, partial(lifecycle.start, number=number))


@routes.on(STANDINGS)
async def standings(context: Context, page: int) -> None:
    await show_standings(context, await pressed_tournament(context), page)


async def show_standings(context: Context, tournament: Tournament, page: int = 0) -> None:
    """Answer with one page of the full standings."""
    tournament = tournament.with_names(await context.names_of(tournament.people))
    await context.tell(standings_message(context.language, tournament, page), in_place=True)
