"""Try the bot on the real Discord without running it: its token, its application, and each kind of message."""

import asyncio
import secrets
from collections.abc import AsyncIterator

import discord

from bot.chat.connect import log_in
from bot.chat.delivery import failures
from bot.chat.delivery.painter import Painter
from bot.chat.delivery.permissions import invite_link
from bot.chat.delivery.transports import ByChannel
from bot.chat.screens.message import Message
from bot.chat.screens.samples import samples
from bot.words.language import ENGLISH

# What to do about a failure, by Discord's error code.
REMEDIES = {
    failures.CHANNEL_GONE: "With Developer Mode on in Discord, right-click the channel and choose Copy Channel ID.",
    50001: "Invite the bot to that server, and give it View Channel there. In a private thread, mention it.",
    50013: "Give the bot Send Messages (in Threads) and Attach Files there, and end any time-out.",
}


async def _check_message(channel: ByChannel, kind: str, message: Message) -> tuple[bool, str]:
    """Post, edit and delete one message. Return whether all three worked, and a line that says what happened."""
    step = "post"
    try:
        posted = await channel.post(secrets.token_hex(), message)
        try:
            step = "edit"
            await channel.edit(posted, message)
            step = "delete"
        finally:
            await channel.delete(posted)
    except failures.DISCORD_ERRORS as error:
        cause = " ".join(failures.describe(error).split())
        remedy = REMEDIES.get(failures.code(error) or 0, "")
        return False, f"{kind}: could not {step} it: {cause}. {remedy}".rstrip()
    return True, f"{kind}: posted, edited and deleted"


async def run_checks(token: str, channel: int | None) -> AsyncIterator[tuple[bool, str]]:
    """Yield whether each check passed, and what it found. No command is synced, and the gateway is not used."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        faults = await log_in(client, token)
        yield True, f"token: {client.user}, invited by {invite_link(client)}"
        for fault in faults:
            yield False, f"application: {fault}"
        if channel:
            painter = Painter()
            transport = ByChannel(client, channel)

            async def attempt(kind: str, message: Message) -> tuple[bool, str]:
                return await _check_message(transport, kind, await painter.draw_pictures(ENGLISH, message))

            messages = samples(channel, client.user.id if client.user else 0)
            for finding in await asyncio.gather(*(attempt(kind, message) for kind, message in messages.items())):
                yield finding
            painter.close()
