"""Changing a server's settings."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat import places
from bot.chat.context import Context
from bot.chat.controls import ServerMenu, ServerSwitch
from bot.chat.delivery import permissions
from bot.chat.screens.panels import FOLLOW_DISCORD, server_panel
from bot.store import dailies, guilds
from bot.table.daily import day_of
from bot.table.refusals import Refusal
from bot.table.server import ServerSettings
from bot.table.state import Pace
from bot.words import names
from bot.words.language import language
from bot.words.reasons import refusal
from engine.rules import EDITIONS


async def show(context: Context) -> None:
    server, guild = context.require_admin(), context.interaction.guild
    settings = context.without_deleted_channels(await guilds.settings(context.tables.database, server))
    daily = (await dailies.find(context.tables.database, server)).channel
    shown = daily if daily and guild and guild.get_channel(daily) else None
    await context.tell(server_panel(context.language, settings, shown), in_place=True)


async def _change(context: Context, change: Callable[[ServerSettings], ServerSettings]) -> None:
    await guilds.change_settings(context.tables.database, context.require_admin(), change)
    await show(context)


async def choose(context: Context, field: ServerMenu) -> None:
    def change(old: ServerSettings) -> ServerSettings:
        match field:
            case "edition":
                return replace(old, edition=EDITIONS[context.values[0]].name)
            case "pace":
                return replace(old, pace=Pace(context.values[0]))
            case "language":
                return replace(
                    old, language=None if FOLLOW_DISCORD in context.values else language(context.values[0]).code
                )
            case "channels":
                return replace(old, channels=tuple(map(int, context.values)))

    await _change(context, change)


async def switch(context: Context, field: ServerSwitch, on: bool) -> None:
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


async def set_daily(context: Context) -> None:
    """Today's post follows at once, unless the server has had it."""
    _, server, guild = context.language, context.require_admin(), context.interaction.guild
    chosen, day = int(context.values[0]) if context.values else None, day_of(context.tables.now())
    channel = guild.get_channel(chosen) if guild and chosen else None
    missing = permissions.missing(_, channel.permissions_for(channel.guild.me), channel) if channel else []
    if not missing:
        await context.tables.database.commit([guilds.mark_present(server)])
        locale = context.room_language(ServerSettings()).code
        await dailies.change(context.tables.database, server, lambda daily: daily.moved_to(chosen, day, locale))
    await show(context)
    if missing:
        lacks = _("The bot cannot post there. Grant it **{permissions}**, and pick the channel again.")
        await context.tell(lacks.format(permissions=names.together(_, missing)))
