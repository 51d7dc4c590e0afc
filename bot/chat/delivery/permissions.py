"""The permissions that the bot needs in order to post when nobody has asked."""

import discord

from bot.words.language import ENGLISH, Language

NEEDED = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True)


def missing(_: Language, permissions: discord.Permissions, channel: object) -> list[str]:
    """By the names that Discord shows. Answers to interactions need none of them."""
    thread = isinstance(channel, discord.Thread)
    needs = {
        _("View Channel"): permissions.view_channel,
        _("Send Messages"): thread or permissions.send_messages,
        _("Send Messages in Threads"): not thread or permissions.send_messages_in_threads,
        _("Attach Files"): permissions.attach_files,
        _("Manage Threads"): not getattr(channel, "locked", False) or permissions.manage_threads,
    }
    return [] if permissions.administrator else [name for name, held in needs.items() if not held]


def known_to_lack(channel: discord.abc.GuildChannel | discord.Thread | None) -> bool:
    """By what the gateway has told of a channel, if anything."""
    if channel is None or (isinstance(channel, discord.Thread) and channel.parent is None):
        return False
    return bool(missing(ENGLISH, channel.permissions_for(channel.guild.me), channel))


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(
        client.application_id or 0, permissions=NEEDED, scopes=("bot", "applications.commands")
    )
