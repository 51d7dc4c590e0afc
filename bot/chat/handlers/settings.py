"""Changing a server's settings."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.controls import ServerMenu, ServerSwitch
from bot.chat.delivery import permissions
from bot.chat.handlers import places
from bot.chat.handlers.call import Call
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


async def show(call: Call) -> None:
    server, guild = call.require_admin(), call.interaction.guild
    settings = call.without_deleted_channels(await guilds.settings(call.tables.database, server))
    daily = (await dailies.find(call.tables.database, server)).channel
    shown = daily if daily and guild and guild.get_channel(daily) else None
    await call.tell(server_panel(call.language, settings, shown), in_place=True)


async def _change(call: Call, change: Callable[[ServerSettings], ServerSettings]) -> None:
    await guilds.change_settings(call.tables.database, call.require_admin(), change)
    await show(call)


async def choose(call: Call, field: ServerMenu) -> None:
    def change(old: ServerSettings) -> ServerSettings:
        match field:
            case "edition":
                return replace(old, edition=EDITIONS[call.values[0]].name)
            case "pace":
                return replace(old, pace=Pace(call.values[0]))
            case "language":
                return replace(old, language=None if FOLLOW_DISCORD in call.values else language(call.values[0]).code)
            case "channels":
                return replace(old, channels=tuple(map(int, call.values)))

    await _change(call, change)


async def switch(call: Call, field: ServerSwitch, on: bool) -> None:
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

    await _change(call, change)
    if field == "threads" and on and places.text_channel(call.interaction):
        try:
            call.thread_parent()
        except Refusal as error:
            await call.tell(refusal(call.language, error, call.actor))


async def set_daily(call: Call) -> None:
    """Today's post follows at once, unless the server has had it."""
    _, server, guild = call.language, call.require_admin(), call.interaction.guild
    chosen, day = int(call.values[0]) if call.values else None, day_of(call.tables.now())
    channel = guild.get_channel(chosen) if guild and chosen else None
    missing = permissions.missing(_, channel.permissions_for(channel.guild.me), channel) if channel else []
    if not missing:
        await call.tables.database.commit([guilds.mark_present(server)])
        locale = call.room_language(ServerSettings()).code
        await dailies.change(call.tables.database, server, lambda daily: daily.moved_to(chosen, day, locale))
    await show(call)
    if missing:
        lacks = _("The bot cannot post there. Grant it **{permissions}**, and pick the channel again.")
        await call.tell(lacks.format(permissions=names.together(_, missing)))
