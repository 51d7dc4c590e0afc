"""The permissions that the bot needs in order to post when nobody has asked."""

import discord

from bot.words.language import Language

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


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=NEEDED, scopes=("bot", "applications.commands"))
