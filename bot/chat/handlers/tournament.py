"""Opening a tournament, signing up for it, and running it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.delivery import bulletin
from bot.chat.handlers.call import Call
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


async def new(call: Call, rounds: int, edition: str | None, pace: Pace) -> None:
    _, settings = call.language, await settings_here(call)
    if call.thread_parent() != call.channel:
        raise Refusal(Why.NO_THREADS)
    if missing := call.missing_permissions:
        lacks = _("A tournament needs these permissions here, which an admin can grant the bot: **{permissions}**.")
        await call.tell(lacks.format(permissions=names.together(_, missing)))
        return
    usual = settings.options(call.room_language(settings).code)
    options = replace(usual, rules=EDITIONS.get(edition or "", usual.rules), pace=pace, hints=False)
    event = Tournament(call.interaction.id, call.server, call.channel, call.user, options, rounds, call.actor.now)
    if await call.tournaments.open(
        event.with_names(call.names), partial(bulletin.show, call.presenter, reply=call.reply)
    ):
        if not call.reply.answered:
            await call.reply.withdraw()
    elif other := await tournaments.open_in(call.tables.database, call.channel):
        progress = await call.tournaments.progress(other.event)
        await call.tell(_("This channel has a tournament already:"), bulletin_message(*progress))
        await call.tournaments.show_again(other.event.id)


async def _act(call: Call, action: Callable[[Tournament, Actor], Tournament]) -> Tournament:
    def change(event: Tournament) -> Tournament:
        return action(event, call.actor).with_names(call.names)

    show = partial(bulletin.show, call.presenter, reply=call.reply)
    event = await call.tournaments.change(call.game or 0, change, show)
    if not call.reply.answered:
        await call.tell(bulletin_message(*await call.tournaments.progress(event)), in_place=True)
    return event


async def join(call: Call) -> None:
    _ = call.language
    if (await _act(call, tournament.join)).heats:
        await call.tell(_("You are in from the next round, and will be pinged at your table."))


async def leave(call: Call) -> None:
    _ = call.language
    if (await _act(call, tournament.leave)).heats:
        await call.tell(_("You are out from the next round. You keep your points, and can press Join to come back."))


async def begin(call: Call, number: int) -> None:
    await _act(call, partial(tournament.start, number=number))


async def end(call: Call, asked_in: int | None) -> None:
    _, event = call.language, (await tournaments.find(call.tables.database, call.game or 0)).event
    tournament.require_organiser(event, call.actor)
    if asked_in == event.round:
        await _act(call, tournament.end)
        return
    question = _("End the tournament with the standings as they are? Any open games go on, but no longer count in it.")
    confirm = button(_("End the tournament"), controls.CALL_OFF.id(event.id, event.round), ButtonStyle.danger)
    await call.tell(confirmation(question, confirm, _("Cancel")), in_place=True)


async def standings(call: Call, page: int) -> None:
    _, event = call.language, (await tournaments.find(call.tables.database, call.game or 0)).event
    turner = pager(_, partial(controls.STANDINGS.id, event.id), page, (len(event.entrants) - 1) // PER_PAGE)
    await call.tell(words.standings(_, event, page * PER_PAGE, PER_PAGE), words.scoring(_), *turner, in_place=True)
