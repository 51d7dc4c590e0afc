"""Where an interaction was made."""

from contextlib import suppress

import discord

from bot.chat.delivery import permissions
from bot.store import games
from bot.store.database import Database
from bot.store.games import Stored
from bot.table.refusals import Refusal, Why
from bot.table.venue import Place, Venue, private_channel
from bot.words.language import ENGLISH

BY_SERVER = 0  # among the installs that authorised an interaction


def venue_of(interaction: discord.Interaction) -> Venue:
    owners = interaction._integration_owners  # discord.py's public tests do not say whether the bot is a member
    channel, server, member = interaction.channel_id or 0, interaction.guild_id, not owners or BY_SERVER in owners
    if not member:
        place = Place.DM if interaction.context.dm_channel else Place.GUEST
        return Venue(place, channel, permitted=False, member=False, guest_of=server)
    if server is None:
        return Venue(Place.DM, channel)
    place = Place.THREAD if isinstance(interaction.channel, discord.Thread) else Place.CHANNEL
    lacks = permissions.missing(ENGLISH, interaction.app_permissions, interaction.channel)
    return Venue(place, channel, server, permitted=not lacks)


async def private_game(database: Database, interaction: discord.Interaction, game: int | None) -> Stored | None:
    """The game that only this person can see, if that is the one that they mean."""
    if interaction.guild_id and (venue := venue_of(interaction)).guest_of:
        with suppress(Refusal):
            stored = await games.find(database, private_channel(venue.channel, interaction.user.id), game)
            meant = game or stored.table.open or not await games.open_in(database, venue.channel)
            return stored if meant else None
    return None


def text_channel(interaction: discord.Interaction) -> int | None:
    """The channel in which a new thread would go."""
    here = interaction.channel
    parent = here.parent if isinstance(here, discord.Thread) else here
    return parent.id if parent and parent.type is discord.ChannelType.text and venue_of(interaction).server else None


def thread_parent(interaction: discord.Interaction) -> int:
    if (parent := text_channel(interaction)) is None:
        raise Refusal(Why.NO_THREADS)
    if not (interaction.app_permissions.administrator or interaction.app_permissions >= permissions.FOR_THREADS):
        raise Refusal(Why.THREAD_REFUSED)
    return parent


def can_see(interaction: discord.Interaction, channel: int) -> bool:
    found = interaction.guild and interaction.guild.get_channel_or_thread(channel)
    if isinstance(found, discord.Thread):
        found = None if found.is_private() and channel != interaction.channel_id else found.parent
    return bool(
        found and isinstance(interaction.user, discord.Member) and found.permissions_for(interaction.user).view_channel
    )
