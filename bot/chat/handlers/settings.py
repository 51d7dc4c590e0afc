"""Changing a server's settings."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat import places
from bot.chat.context import Context
from bot.chat.routes import Routes
from bot.chat.screens.server_settings import (
    ASK_THE_TIME,
    CITY,
    CLOCK,
    FOLLOW_DISCORD,
    SERVER_MENU,
    SERVER_SWITCH,
    ServerMenu,
    ServerSwitch,
    server_panel,
)
from bot.chat.screens.time_zone import city_question, clock_question
from bot.store import guilds
from bot.table.refusals import Refusal
from bot.table.server import ServerSettings
from bot.table.state import Pace
from bot.words.language import language
from bot.words.reasons import refusal
from engine.rules import EDITIONS

routes = Routes()


@routes.command("sorry settings", "Set this server’s defaults (Manage Server)", for_anyone=True)
async def show(context: Context) -> None:
    """Show the server's settings panel, with each feature's section."""
    _ = context.language
    guild = context.interaction.guild
    context.require_admin()
    panel = server_panel(_, context.without_deleted_channels(await context.settings()))
    sections = [await feature.settings_section(_, guild) for feature in context.core.features if guild]
    await context.tell(panel, *sections, in_place=True)


async def _change(context: Context, change: Callable[[ServerSettings], ServerSettings]) -> None:
    await guilds.change_settings(context.database, context.require_admin(), change)
    await show(context)


@routes.on(SERVER_MENU)
async def choose(context: Context, field: ServerMenu) -> None:
    """Save a choice from one of the panel's menus."""

    def change(old: ServerSettings) -> ServerSettings:
        match field:
            case "edition":
                return replace(old, edition=EDITIONS[context.values[0]].name)
            case "pace":
                return replace(old, pace=Pace(context.values[0]))
            case "language":
                code = None if FOLLOW_DISCORD in context.values else language(context.values[0]).code
                return replace(old, language=code)
            case "channels":
                return replace(old, channels=tuple(map(int, context.values)))

    await _change(context, change)


@routes.on(SERVER_SWITCH)
async def switch(context: Context, field: ServerSwitch, on: bool) -> None:
    """Save a switch. If threads are turned on where the bot cannot make them, say so."""

    def change(old: ServerSettings) -> ServerSettings:
        match field:
            case "hints":
                return replace(old, hints=on)
            case "rated":
                return replace(old, rated=on)
            case "keep_boards":
                return replace(old, keep_boards=on)
            case "threads":
                return replace(old, threads=on)

    await _change(context, change)
    if field == "threads" and on and places.text_channel(context.interaction):
        try:
            context.thread_parent()
        except Refusal as error:
            await context.tell(refusal(context.language, error, context.actor))


@routes.on(ASK_THE_TIME)
async def ask_the_time(context: Context) -> None:
    _ = context.language
    context.require_admin()
    question = clock_question(_, context.now, CLOCK.id(0, False), CLOCK.id(0, True))
    await context.tell(question, _("-# A tournament that is already set keeps its times."), in_place=True)


@routes.on(CLOCK)
async def ask_for_a_city(context: Context, _eastern: bool) -> None:
    await context.tell(city_question(context.language, context.now, int(context.values[0]), CITY.id(0)), in_place=True)


@routes.on(CITY)
async def set_time_zone(context: Context) -> None:
    await _change(context, lambda old: replace(old, time_zone=context.values[0]))
    for feature in context.core.features:
        await feature.time_zone_changed(context.server)
