"""What keeps someone who is acting elsewhere from playing a game: whether they could act in its own channel.

Discord vouches only for the channel of an interaction. About any other it is asked afresh each time, since the bot
caches no members, and another process may serve that server.
"""

import logging
from enum import Enum, auto

import discord

from bot.chat.delivery import failures
from bot.table.venue import Reach, Venue

log = logging.getLogger(__name__)

ASK_SECONDS = 5.0


class Barrier(Enum):
    """What keeps a person from playing a game from elsewhere."""

    ONLY_THERE = auto()  # the bot can only answer there, so a play from elsewhere would go unseen
    NO_ACCESS = auto()
    BARRED = auto()
    TIMED_OUT = auto()
    UNCHECKED = auto()  # Discord would not say whether they have access


async def _channel(guild: discord.Guild, channel: int) -> discord.abc.GuildChannel | discord.Thread:
    return guild.get_channel_or_thread(channel) or await guild.fetch_channel(channel)


async def _barrier_in_server(interaction: discord.Interaction, server: int, channel: int) -> Barrier | None:
    """Ask Discord what keeps a person out of a server's channel. It raises an error if they are not a member."""
    guild = interaction.client.get_guild(server)
    if guild is None or guild.unavailable:
        guild = await interaction.client.fetch_guild(server, with_counts=False)
    member = interaction.user
    if not (isinstance(member, discord.Member) and member.guild is guild):
        member = await guild.fetch_member(member.id)
    if member.is_timed_out():
        return Barrier.TIMED_OUT
    place = await _channel(guild, channel)
    thread = place if isinstance(place, discord.Thread) else None
    held = (await _channel(guild, thread.parent_id) if thread else place).permissions_for(member)
    if not held.view_channel:
        return Barrier.NO_ACCESS
    if thread and not held.manage_threads:
        if thread.locked:
            return Barrier.NO_ACCESS
        if thread.is_private():
            await thread.fetch_member(member.id)
    return None


async def barrier_to(interaction: discord.Interaction, venue: Venue) -> Barrier | None:
    """Return what keeps an interaction's person from playing a game from here, or None if nothing does."""
    if venue.reach is Reach.ANSWERS:
        return Barrier.ONLY_THERE
    if venue.server is None or venue.channel == interaction.channel_id:
        return None
    try:
        async with failures.time_limit(interaction.client, ASK_SECONDS):
            return await _barrier_in_server(interaction, venue.server, venue.channel)
    except failures.DISCORD_ERRORS as error:
        if failures.code(error) == failures.UNKNOWN_MEMBER:
            return Barrier.NO_ACCESS
        log.warning("could not check someone’s access: %s", failures.describe(error))
        return Barrier.UNCHECKED
