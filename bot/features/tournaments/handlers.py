"""The command and the buttons that open a tournament, sign up for it, and run it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.chat.context import Context
from bot.chat.controls import Cost, Stakes
from bot.chat.handlers import ending
from bot.chat.handlers.opening import settings_here
from bot.chat.routes import Routes
from bot.chat.screens.message import button, confirmation, pager
from bot.features.tournaments import delivery, lifecycle, store, words
from bot.features.tournaments.lifecycle import ROUND_TIME, Tournament
from bot.features.tournaments.screens import (
    BEGIN,
    CALL_OFF,
    PER_PAGE,
    RESIGN_AND_WITHDRAW,
    SIGN_UP,
    STANDINGS,
    WITHDRAW,
    tournament_message,
)
from bot.features.tournaments.service import Tournaments
from bot.table import seating
from bot.table.refusals import Refusal, Why, allowed
from bot.table.state import Actor, Pace
from bot.words import names
from bot.words.language import ENGLISH
from engine.rules import EDITIONS

routes = Routes()


@routes.command("sorry tournament", "Open a tournament for 4 to 64 people", Cost.POST)
@app_commands.describe(
    rounds="How many games each person plays (3 if unsaid)",
    rules="Which edition to play",
    pace="How long a turn may take",
)
@app_commands.choices(
    rules=[Choice(name=names.edition(ENGLISH, name), value=name) for name in EDITIONS],
    pace=[Choice(name=names.pace(ENGLISH, pace), value=pace.value) for pace in ROUND_TIME],
)
async def new(
    context: Context, rounds: app_commands.Range[int, 1, 5] = 3, rules: str | None = None, pace: str = Pace.FAST.value
) -> None:
    """Open a tournament in this channel, or show the one that is already here."""
    _ = context.language
    settings = await settings_here(context)
    if context.thread_parent() != context.channel:
        raise Refusal(Why.NO_THREADS)
    if missing := context.missing_permissions:
        lacks = _("A tournament needs these permissions here, which an admin can grant the bot: **{permissions}**.")
        await context.tell(lacks.format(permissions=names.together(_, missing)))
        return
    usual = settings.options(context.public_language(settings).code)
    options = replace(usual, rules=EDITIONS.get(rules or "", usual.rules), pace=Pace(pace), hints=False)
    tournament = Tournament(
        context.interaction.id, context.server, context.channel, context.user, options, rounds, context.now
    )
    tournaments = context.use(Tournaments)
    show = partial(delivery.show, context.presenter, reply=context.reply)
    if await tournaments.open(tournament.with_names(context.names), show):
        if not context.reply.answered:
            await context.reply.withdraw()
    elif other := await store.open_in(context.database, context.channel):
        progress = await tournaments.progress(other.tournament)
        await context.tell(_("This channel has a tournament already:"), tournament_message(*progress))
        await tournaments.show_again(other.tournament.id)


async def _act(context: Context, action: Callable[[Tournament, Actor], Tournament]) -> Tournament:
    """Apply a person's action to the tournament whose button they pressed, and show the result."""

    def change(tournament: Tournament) -> Tournament:
        return action(tournament, context.actor).with_names(context.names)

    show = partial(delivery.show, context.presenter, reply=context.reply)
    tournament = await context.use(Tournaments).change(context.game or 0, change, show)
    if not context.reply.answered:
        await context.tell(tournament_message(*await context.use(Tournaments).progress(tournament)), in_place=True)
    return tournament


@routes.on(SIGN_UP)
async def join(context: Context) -> None:
    _ = context.language
    tournament = await _act(context, lifecycle.join)
    if tournament.heats:
        await context.tell(_("You are in from the next round, and will be pinged at your table."))


@routes.on(WITHDRAW)
async def leave(context: Context) -> None:
    _ = context.language
    tournament = await _act(context, lifecycle.leave)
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
    await _act(context, partial(lifecycle.start, number=number))


@routes.on(CALL_OFF)
async def end(context: Context, asked_in: int | None) -> None:
    """End the tournament if the organiser has confirmed that in this round, and otherwise ask them."""
    _ = context.language
    tournament = (await store.find(context.database, context.game or 0)).tournament
    lifecycle.require_organiser(tournament, context.actor)
    if asked_in == tournament.round:
        await _act(context, lifecycle.end)
        return
    question = _(
        "End the tournament? There will be no champion, since that takes a last round played to its end. "
        "Any open games go on, but no longer count in it."
    )
    confirm = button(_("End the tournament"), CALL_OFF.id(tournament.id, tournament.round), ButtonStyle.danger)
    await context.tell(confirmation(question, confirm, _("Cancel")), in_place=True)


@routes.on(STANDINGS)
async def standings(context: Context, page: int) -> None:
    """Show one page of the full standings."""
    _ = context.language
    tournament = (await store.find(context.database, context.game or 0)).tournament
    tournament = tournament.with_names(await context.names_of(tournament.people))
    last_page = (len(tournament.entrants) - 1) // PER_PAGE
    page_buttons = pager(_, partial(STANDINGS.id, tournament.id), page, last_page)
    text = words.standings(_, tournament, page * PER_PAGE, PER_PAGE)
    await context.tell(text, words.scoring(_), *page_buttons, in_place=True)
