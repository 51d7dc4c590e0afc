"""The permissions that the bot needs in order to post when nobody has asked."""

import discord

from bot.words.language import ENGLISH, Language

NEEDED = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True)
IN_THREADS = discord.Permissions(view_channel=True, send_messages_in_threads=True, attach_files=True)
FOR_THREADS = IN_THREADS | discord.Permissions(create_public_threads=True)
TO_FIND_LOST_POSTS = discord.Permissions(read_message_history=True)


def missing(_: Language, permissions: discord.Permissions, channel: object) -> list[str]:
    """Return the permissions that are lacking, named as Discord shows them. Answers to interactions need none."""
    thread = isinstance(channel, discord.Thread)
    needs = {
        _("View Channel"): permissions.view_channel,
        _("Send Messages"): thread or permissions.send_messages,
        _("Send Messages in Threads"): not thread or permissions.send_messages_in_threads,
        _("Attach Files"): permissions.attach_files,
        _("Manage Threads"): not getattr(channel, "locked", False) or permissions.manage_threads,
    }
    return [] if permissions.administrator else [name for name, held in needs.items() if not held]


def known_to_lack(channel: object) -> bool:
    """Return whether the cached permissions show that the bot cannot post in a channel. If unknown, return False."""
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return False
    if isinstance(channel, discord.Thread) and channel.parent is None:
        return False
    return bool(missing(ENGLISH, channel.permissions_for(channel.guild.me), channel))


def for_threads_of(channel: discord.abc.GuildChannel) -> discord.Permissions:
    """Return the bot's permissions in a channel's threads, from which those in the channel itself follow.

    The channel's own `permissions_for` takes away Attach Files along with Send Messages, which threads do not need.
    """
    return discord.abc.GuildChannel.permissions_for(channel, channel.guild.me)


class NotPermitted(Exception):
    """The bot is known to lack a permission, so no request was sent."""


def require_to_post(client: discord.Client, channel: int) -> None:
    """Raise `NotPermitted` if the cached permissions show that a post would be refused."""
    if known_to_lack(client.get_channel(channel)):
        raise NotPermitted("the bot lacks a permission in that channel")


def invite_link(client: discord.Client) -> str:
    """Return the link that adds the bot to a server, with every permission that it uses."""
    wanted = NEEDED | FOR_THREADS | TO_FIND_LOST_POSTS
    return discord.utils.oauth_url(
        client.application_id or 0, permissions=wanted, scopes=("bot", "applications.commands")
    )


def user_installs(client: discord.Client) -> bool:
    """Return whether people may add the app to their accounts. If Discord does not say, assume that they may."""
    app = client.application
    return app is None or app.user_integration_config is not None or app.guild_integration_config is None


def install_links(client: discord.Client) -> str:
    """Return the lines that tell the operator how to add the bot to a server and to an account."""
    own = discord.utils.oauth_url(client.application_id or 0, scopes=["applications.commands"]) + "&integration_type=1"
    off = "" if user_installs(client) else " (once User Install is on in the developer portal, under Installation)"
    return f"Invite it to a server with {invite_link(client)}\nAdd it to your account, for DMs, with {own}{off}"
