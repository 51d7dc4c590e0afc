"""Opening a tournament, signing up for it, and running it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.context import Context
from bot.chat.delivery import bulletin
from bot.chat.handlers.opening import settings_here
from bot.chat.screens.message import button, confirmation, pager
from bot.chat.screens.tournament import PER_PAGE, bulletin_message
from bot.store import tournaments
from bot.table import tournament
from bot.table.refusals import Refusal, Why
from bot.table.state import Actor, Pace
from bot.table.tournament import Tournament
from bot.words import names
from bot.words import tournament as words
from engine.rules import EDITIONS


async def new(context: Context, rounds: int, edition: str | None, pace: Pace) -> None:
    _, settings = context.language, await settings_here(context)
    if context.thread_parent() != context.channel:
        raise Refusal(Why.NO_THREADS)
    if missing := context.missing_permissions:
        lacks = _("A tournament needs these permissions here, which an admin can grant the bot: **{permissions}**.")
        await context.tell(lacks.format(permissions=names.together(_, missing)))
        return
    usual = settings.options(context.room_language(settings).code)
    options = replace(usual, rules=EDITIONS.get(edition or "", usual.rules), pace=pace, hints=False)
    event = Tournament(
        context.interaction.id, context.server, context.channel, context.user, options, rounds, context.actor.now
    )
    if await context.tournaments.open(
        event.with_names(context.names), partial(bulletin.show, context.presenter, reply=context.reply)
    ):
        if not context.reply.answered:
            await context.reply.withdraw()
    elif other := await tournaments.open_in(context.tables.database, context.channel):
        progress = await context.tournaments.progress(other.event)
        await context.tell(_("This channel has a tournament already:"), bulletin_message(*progress))
        await context.tournaments.show_again(other.event.id)


async def _act(context: Context, action: Callable[[Tournament, Actor], Tournament]) -> Tournament:
    def change(event: Tournament) -> Tournament:
        return action(event, context.actor).with_names(context.names)

    show = partial(bulletin.show, context.presenter, reply=context.reply)
    event = await context.tournaments.change(context.game or 0, change, show)
    if not context.reply.answered:
        await context.tell(bulletin_message(*await context.tournaments.progress(event)), in_place=True)
    return event


async def join(context: Context) -> None:
    _ = context.language
    if (await _act(context, tournament.join)).heats:
        await context.tell(_("You are in from the next round, and will be pinged at your table."))


async def leave(context: Context) -> None:
    _ = context.language
    if (await _act(context, tournament.leave)).heats:
        await context.tell(_("You are out from the next round. You keep your points, and can press Join to come back."))


async def begin(context: Context, number: int) -> None:
    await _act(context, partial(tournament.start, number=number))


async def end(context: Context, asked_in: int | None) -> None:
    _, event = context.language, (await tournaments.find(context.tables.database, context.game or 0)).event
    tournament.require_organiser(event, context.actor)
    if asked_in == event.round:
        await _act(context, tournament.end)
        return
    question = _("End the tournament with the standings as they are? Any open games go on, but no longer count in it.")
    confirm = button(_("End the tournament"), controls.CALL_OFF.id(event.id, event.round), ButtonStyle.danger)
    await context.tell(confirmation(question, confirm, _("Cancel")), in_place=True)


async def standings(context: Context, page: int) -> None:
    _, event = context.language, (await tournaments.find(context.tables.database, context.game or 0)).event
    turner = pager(_, partial(controls.STANDINGS.id, event.id), page, (len(event.entrants) - 1) // PER_PAGE)
    await context.tell(words.standings(_, event, page * PER_PAGE, PER_PAGE), words.scoring(_), *turner, in_place=True)
