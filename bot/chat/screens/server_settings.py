"""The private panel of a server's settings."""

from typing import Literal, TypeAlias

import discord
from discord import ui

from bot.chat.controls import Control
from bot.chat.screens.message import Item, Message, button, menu, option, rows, switch
from bot.chat.screens.panels import language_options, pace_menu
from bot.table.server import ServerSettings
from bot.words import names, time_zones
from bot.words.language import Language
from engine.rules import EDITIONS

ServerMenu: TypeAlias = Literal["edition", "pace", "language", "channels"]
ServerSwitch: TypeAlias = Literal["hints", "rated", "keep_boards", "threads"]

FOLLOW_DISCORD = "auto"  # the choice of language that leaves it to Discord's settings
_CHANNEL_TYPES = [
    discord.ChannelType.text,
    discord.ChannelType.forum,
    discord.ChannelType.voice,
    discord.ChannelType.news,
]

SERVER_MENU = Control[ServerMenu]("server")
SERVER_SWITCH = Control[ServerSwitch, bool]("switch")
ASK_THE_TIME = Control[()]("zone")
CLOCK = Control[bool]("zoneclock")  # which of the two menus it is
CITY = Control[()]("zonecity")


def server_panel(_: Language, settings: ServerSettings) -> Message:
    """Return the panel of a server's own settings, without the features' sections."""
    flip = SERVER_SWITCH.id
    editions = (option(names.edition(_, name), name, name == settings.edition) for name in EDITIONS)
    automatic = option(
        _("Automatic language"),
        FOLLOW_DISCORD,
        settings.language is None,
        _("A Community server’s own, or else that of whoever opens the game"),
    )
    channels: Item = ui.ChannelSelect(
        custom_id=SERVER_MENU.id(0, "channels"),
        placeholder=_("Games are allowed in every channel"),
        channel_types=_CHANNEL_TYPES,
        min_values=0,
        max_values=25,
        default_values=[discord.Object(channel, type=discord.abc.GuildChannel) for channel in settings.channels],
    )
    zone = settings.time_zone
    zone_label = _("Time zone: {city}", city=time_zones.city(_, zone)) if zone else _("Set the time zone")
    return Message(
        _("### Server settings\nThe defaults for new games. Each change is saved at once."),
        menu(_("Rules"), SERVER_MENU.id(0, "edition"), editions),
        pace_menu(_, SERVER_MENU.id(0, "pace"), settings.pace),
        menu(_("Language"), SERVER_MENU.id(0, "language"), [automatic, *language_options(settings.language)]),
        *rows(
            switch(_, _("Hints"), settings.hints, flip(0, "hints", not settings.hints)),
            switch(_, _("Rated"), settings.rated, flip(0, "rated", not settings.rated)),
            switch(_, _("Keep every board"), settings.keep_boards, flip(0, "keep_boards", not settings.keep_boards)),
            switch(_, _("A thread for each game"), settings.threads, flip(0, "threads", not settings.threads)),
            button(zone_label, ASK_THE_TIME.id(0)),
        ),
        _("Allow games only in these channels and their threads:"),
        ui.ActionRow(channels),
    )
