"""Work out where an interaction was made, and what the bot and the person may do there."""

from contextlib import suppress

import discord

from bot.chat.delivery import permissions
from bot.store import games
from bot.store.database import Database
from bot.store.games import StoredGame
from bot.table.refusals import Refusal, Why
from bot.table.venue import Place, Venue, private_channel
from bot.words.language import ENGLISH

SERVER_INSTALL = 0  # the key of a server's install, among the installs that authorised an interaction


def chosen_locale(guild: discord.Guild | None) -> str | None:
    """Return a server's locale if it has chosen one. Only a Community server can; every other reports en-US."""
    if guild is None or guild.unavailable:
        return None
    is_default = guild.preferred_locale is discord.Locale.american_english and "COMMUNITY" not in guild.features
    return None if is_default else guild.preferred_locale.value


def locale_chosen_for(interaction: discord.Interaction) -> str | None:
    """Return the locale that an interaction's server has chosen, even one of which the bot is not a member."""
    reported = interaction.guild_locale
    if reported in (None, discord.Locale.american_english):
        return chosen_locale(interaction.guild)
    return str(reported)


def has_commands_only(interaction: discord.Interaction) -> bool:
    """Return whether an interaction's server has installed the commands without the bot."""
    server = interaction.guild_id
    installed = SERVER_INSTALL in interaction._integration_owners
    return server is not None and installed and interaction.client.get_guild(server) is None


def venue_of(interaction: discord.Interaction) -> Venue:
    """Return the place where an interaction was made, and whether the bot may post there."""
    owners = interaction._integration_owners  # discord.py's public API does not say whether the bot is a member
    channel = interaction.channel_id or 0
    server = interaction.guild_id
    member = (not owners or SERVER_INSTALL in owners) and not has_commands_only(interaction)
    if not member:
        place = Place.DM if interaction.context.dm_channel else Place.GUEST
        return Venue(place, channel, permitted=False, member=False, guest_of=server)
    if server is None:
        return Venue(Place.DM, channel)
    place = Place.THREAD if isinstance(interaction.channel, discord.Thread) else Place.CHANNEL
    lacks = permissions.missing(ENGLISH, interaction.app_permissions, interaction.channel)
    return Venue(place, channel, server, permitted=not lacks)


async def private_game(database: Database, interaction: discord.Interaction, game: int | None) -> StoredGame | None:
    """Return the game that only this person can see, if they have one here and it is the one that they mean.

    They mean it if they pressed one of its buttons, if it is open, or if the channel has no public game open.
    """
    if not interaction.guild_id:
        return None
    venue = venue_of(interaction)
    if not venue.guest_of:
        return None
    with suppress(Refusal):
        stored = await games.find(database, private_channel(venue.channel, interaction.user.id), game)
        if game or stored.table.open or not await games.open_in(database, venue.channel):
            return stored
    return None


def text_channel(interaction: discord.Interaction) -> int | None:
    """Return the text channel in which a new thread would go, or None if this place cannot have threads."""
    here = interaction.channel
    parent = here.parent if isinstance(here, discord.Thread) else here
    if parent and parent.type is discord.ChannelType.text and venue_of(interaction).server:
        return parent.id
    return None


def thread_parent(interaction: discord.Interaction) -> int:
    """Return the channel in which to make a thread, or raise `Refusal` if the bot cannot make one here."""
    parent = text_channel(interaction)
    if parent is None:
        raise Refusal(Why.NO_THREADS)
    held = interaction.app_permissions  # which may lack Attach Files here, though the threads have it
    if not (held.administrator or (held.create_public_threads and held.send_messages_in_threads)):
        raise Refusal(Why.THREAD_REFUSED)
    return parent


def can_see(interaction: discord.Interaction, channel: int) -> bool:
    """Return whether the person may view a channel. A private thread counts only if they are acting in it."""
    found = interaction.guild and interaction.guild.get_channel_or_thread(channel)
    if isinstance(found, discord.Thread):
        found = None if found.is_private() and channel != interaction.channel_id else found.parent
    if not found or not isinstance(interaction.user, discord.Member):
        return False
    return found.permissions_for(interaction.user).view_channel
