"""`/sorry tournament`, and the questions that it may ask first: the time zone, which time, and whether to replace."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import discord
from discord import ButtonStyle, app_commands
from discord.app_commands import Choice

from bot.chat.context import Context
from bot.chat.controls import Control, Cost
from bot.chat.core import Core
from bot.chat.handlers.opening import settings_here
from bot.chat.routes import Routes
from bot.chat.screens.message import button, rows
from bot.chat.screens.time_zone import city_question, clock_question
from bot.features.tournaments import delivery, lifecycle, requests, store
from bot.features.tournaments.calendar import typed_times, weekly
from bot.features.tournaments.calendar import words as time_words
from bot.features.tournaments.calendar.typed_times import BadTime, Problem
from bot.features.tournaments.handlers import manages_events, show_standings
from bot.features.tournaments.refusals import TournamentWhy, require
from bot.features.tournaments.requests import Request
from bot.features.tournaments.screens import tournament_message
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.state import MAX_NAME, MEMBERS_FURTHEST, ROUND_TIME, Tournament
from bot.store import games, guilds
from bot.store.database import StoreError
from bot.table.refusals import Refusal, Why
from bot.table.server import ServerSettings
from bot.table.state import Pace
from bot.table.venue import Place
from bot.words import names, people
from bot.words.language import ENGLISH, language
from engine.rules import EDITIONS

# These controls carry a request's id where others carry a game's.
CLOCK = Control[bool]("eventclock")  # which of the two menus it is
CITY = Control[()]("eventcity")
START_AT = Control[int]("startat")  # the time
REPLACE = Control[int]("supplant")  # the tournament

routes = Routes()


async def _keep(context: Context, request: Request) -> int:
    """Keep a request while a question is open, and return its id."""
    await requests.keep(context.database, context.interaction.id, context.server, context.user, request, context.now)
    return context.interaction.id


async def _kept(context: Context) -> Request:
    return await requests.find(context.database, context.game or 0, context.user)


async def _show_existing(context: Context, request: Request, existing: Tournament) -> None:
    """Show the channel's tournament privately, with the offer to replace it if its organiser has gone quiet."""
    _ = context.language
    tournaments = context.use(Tournaments)
    progress = await tournaments.progress(existing.in_language(_.code))
    await context.tell(tournament_message(*progress, above=_("This channel has a tournament already:")), in_place=True)
    if existing.is_unattended(context.now):
        offer = button(_("Replace it"), REPLACE.id(await _keep(context, request), existing.id), ButtonStyle.danger)
        await context.tell(_("Its organiser has gone quiet, so you may open yours in its place."), *rows(offer))
    await tournaments.show_again(existing.id)


async def _start_time(context: Context, request: Request, settings: ServerSettings) -> float | None:
    """Return the time that was typed. If a question or an objection has to come first, send that and return None."""
    _ = context.language
    zone = settings.time_zone
    try:
        readers = (context.public_language(settings), _)
        times = await typed_times.read_in_a_thread(readers, request.typed_start or "", context.now, zone)
        if request.weekly and zone is None:
            raise BadTime(Problem.NO_ZONE)
    except BadTime as error:
        if error.problem is Problem.NO_ZONE:
            kept = await _keep(context, request)
            question = clock_question(_, context.now, CLOCK.id(kept, False), CLOCK.id(kept, True))
            await context.tell(
                question,
                names.sentences(_("-# This is asked once."), _.advice("`/sorry settings` can change it.")),
                in_place=True,
            )
        else:
            await context.tell(time_words.objection(_, error, zone), in_place=True)
        return None
    if len(times) == 1:
        return times[0]
    kept = await _keep(context, request)
    options = [button(time_words.local(_, time, zone), START_AT.id(kept, int(time))) for time in times]
    await context.tell(time_words.which(_, times), *rows(*options), in_place=True)
    return None


async def _may_open_here(context: Context, request: Request) -> bool:
    """Refuse a request that cannot be met here. If the bot lacks a permission, say which and return False."""
    _ = context.language
    if context.thread_parent() != context.channel:
        raise Refusal(Why.NO_THREADS)
    if request.weekly:
        require(manages_events(context), TournamentWhy.MAY_NOT_REPEAT)
        require(request.typed_start, TournamentWhy.REPEAT_NEEDS_A_TIME)
    if missing := context.missing_permissions:
        lacks = _("A tournament needs these permissions here, which an admin can grant the bot: **{permissions}**.")
        await context.tell(lacks.format(permissions=names.together(_, missing)))
    return not missing


def _build(context: Context, request: Request, settings: ServerSettings, starts: float | None) -> Tournament:
    usual = settings.options(context.public_language(settings).code)
    rules = EDITIONS.get(request.edition or "", usual.rules)
    repeats = None
    if request.weekly and request.typed_start and starts and settings.time_zone:
        zone = typed_times.zone_in_force(request.typed_start, settings.time_zone, context.now)
        repeats = weekly.beginning(starts, zone)
    return Tournament(
        id=context.interaction.id,
        server=context.server,
        channel=context.channel,
        organiser=context.user,
        options=replace(usual, rules=rules, pace=request.pace, hints=False),
        rounds=request.rounds,
        since=context.now,
        name=request.name,
        starts=starts,
        official=manages_events(context),
        weekly=repeats,
    ).with_names(context.names)


async def _open(context: Context, request: Request) -> None:
    """Open the tournament that was asked for, unless the channel has one or a question has to come first."""
    settings = await settings_here(context)
    if not await _may_open_here(context, request):
        return
    existing = None
    with suppress(Refusal):  # a damaged one is set aside by being read, which frees the channel
        existing = await store.open_in(context.database, context.channel)
    if existing and existing.tournament.id != request.replacing:
        await _show_existing(context, request, existing.tournament)
        return
    starts = await _start_time(context, request, settings) if request.typed_start else None
    if request.typed_start and starts is None:
        return
    is_far_off = starts is not None and starts - context.now > MEMBERS_FURTHEST
    require(manages_events(context) or not is_far_off, TournamentWhy.TOO_FAR_FOR_A_MEMBER)
    tournaments = context.use(Tournaments)
    if existing:
        await tournaments.change(existing.tournament.id, partial(lifecycle.make_way, actor=context.actor))
    show = partial(delivery.show, context.presenter, reply=context.reply)
    if await tournaments.open(_build(context, request, settings, starts), show):
        if not context.reply.answered:
            await context.reply.withdraw()
    elif existing := await store.open_in(context.database, context.channel):  # someone else was quicker
        await _show_existing(context, request, existing.tournament)


async def _tournament_at_this_table(context: Context) -> Tournament | None:
    """Return the tournament whose game this thread has, or had last."""
    if context.venue.place is Place.THREAD:
        with suppress(Refusal):
            if slot := (await games.find(context.database, context.channel)).table.tournament_slot:
                return (await store.find(context.database, slot.tournament)).tournament
    return None


async def suggest_start(core: Core, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """Show how the text so far is read. With none, offer a few times."""
    _ = language(interaction.locale.value)
    try:
        settings = await guilds.settings(core.database, interaction.guild_id)
    except StoreError:
        return []
    readers = (language(settings.language or _.code), _)
    entries = await time_words.suggestions(_, readers, typed, core.now(), settings.time_zone)
    return [Choice(name=label, value=value) for label, value in entries]


@routes.command("sorry tournament", "Open a tournament for 4 to 64 people", Cost.POST, starts=suggest_start)
@app_commands.describe(
    rounds="How many games each person plays (3 if unsaid)",
    rules="Which edition to play",
    pace="How long a turn may take",
    starts="When it starts by itself: in 20 minutes, friday 8pm, 20:30",
    repeat="Hold it again at the same time (Manage Server or Manage Events)",
    name="What to call it",
)
@app_commands.choices(
    rules=[Choice(name=names.edition(ENGLISH, name), value=name) for name in EDITIONS],
    pace=[Choice(name=names.pace(ENGLISH, pace), value=pace.value) for pace in ROUND_TIME],
    repeat=[Choice(name="weekly", value="weekly")],
)
async def new(
    context: Context,
    rounds: app_commands.Range[int, 1, 5] = 3,
    rules: str | None = None,
    pace: str = Pace.FAST.value,
    starts: app_commands.Range[str, 1, 100] | None = None,
    repeat: str | None = None,
    name: app_commands.Range[str, 1, MAX_NAME] | None = None,
) -> None:
    """Open a tournament in this channel, or show the one that is already here. At a table, give its standings."""
    if tournament := await _tournament_at_this_table(context):
        await show_standings(context, tournament)
        return
    request = Request(
        rounds=rounds,
        edition=rules,
        pace=Pace(pace),
        typed_start=starts,
        weekly=repeat is not None,
        name=people.tidy_name(name or "", MAX_NAME) or None,
    )
    await _open(context, request)


@routes.on(CLOCK)
async def ask_for_a_city(context: Context, _eastern: bool) -> None:
    question = city_question(context.language, context.now, int(context.values[0]), CITY.id(context.game or 0))
    await context.tell(question, in_place=True)


@routes.on(CITY)
async def set_time_zone(context: Context) -> None:
    """Keep the server's first time zone, and go on with the request. Only the settings can change one."""
    request = await _kept(context)
    await guilds.change_settings(
        context.database, context.server, lambda old: replace(old, time_zone=old.time_zone or context.values[0])
    )
    await _open(context, request)


@routes.on(START_AT)
async def start_at(context: Context, time: int) -> None:
    """Go on with the time that was picked. One that was typed in UTC stays in UTC, in case it repeats."""
    request = await _kept(context)
    zone = typed_times.zone_in_force(request.typed_start or "", (await context.settings()).time_zone or "UTC", time)
    typed = f"{names.full_time(time)} UTC" if zone == "UTC" else names.full_time(time)
    await _open(context, request.model_copy(update={"typed_start": typed}))


@routes.on(REPLACE)
async def replace_existing(context: Context, tournament: int) -> None:
    await _open(context, (await _kept(context)).model_copy(update={"replacing": tournament}))
