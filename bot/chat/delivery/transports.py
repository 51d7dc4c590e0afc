"""The two ways to reach a game's messages when nobody has just asked."""

from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import Any
from zlib import crc32

import discord

from bot.chat.delivery.failures import MESSAGE_GONE, in_time, send_with_fallback
from bot.chat.screens.message import Message

NONCES = 4  # to try for one message, if each earlier one leads to a message that has been deleted
SEARCHED = 100  # of a channel's newest messages, for a post whose answer was lost


def _mark(identity: object) -> int:
    """Return an id for a message's first component, by which it can be found. It is far above those Discord gives."""
    return 2**30 + crc32(repr(identity).encode()) % 2**30


class ByChannel:
    """Reaches messages through their channel. That needs permissions, and counts against Discord's global limit."""

    def __init__(self, client: discord.Client, channel: int) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(channel)

    async def post(self, identity: object, message: Message) -> int:
        """Post a message. For a few minutes, Discord answers a repeat of its `identity` with the first message."""
        for attempt in range(NONCES):
            nonce = sha256(repr((identity, attempt)).encode()).hexdigest()[:25]
            try:
                async with in_time(self._client):
                    return (await self._channel.send(**message.as_new(_mark(identity)), nonce=nonce)).id
            except discord.NotFound as error:
                if error.code != MESSAGE_GONE:  # which means that the first message with this nonce has been deleted
                    raise
        async with in_time(self._client):
            return (await self._channel.send(**message.as_new(_mark(identity)))).id

    async def find(self, identity: object) -> int | None:
        """Return the id of a recent post with this identity. Without Read Message History, Discord lists none."""
        newest: list[Any] = []
        with suppress(discord.NotFound):
            async with in_time(self._client):
                newest = await self._client.http.logs_from(self._channel.id, SEARCHED)
        own_id = str(self._client.user.id) if self._client.user else None
        for message in newest:
            marks = [component.get("id") for component in message.get("components", ())[:1]]
            if message["author"]["id"] == own_id and marks == [_mark(identity)]:
                return int(message["id"])
        return None

    async def post_once(self, identity: object, message: Message, *, unsure: bool) -> int:
        """Post a message. If `unsure` whether an earlier try got through, however long ago, use that one if it did."""
        posted = await self.find(identity) if unsure else None
        posted = posted or await send_with_fallback(partial(self.post, identity), message)
        if unsure:  # it may be the earlier try's message, with what that had to say
            await send_with_fallback(partial(self.edit, posted), message)
        return posted

    async def edit(self, old: int, message: Message) -> None:
        async with in_time(self._client):
            await self._channel.get_partial_message(old).edit(**message.as_edit())

    async def delete(self, old: int) -> None:
        async with in_time(self._client):
            await self._channel.get_partial_message(old).delete()


class ByToken:
    """An interaction's token needs neither, but reaches only that interaction's answers, and not for long."""

    def __init__(self, client: discord.Client, token: str) -> None:
        self._client, self._hook = client, discord.Webhook.partial(client.application_id or 0, token, client=client)

    async def answer(self) -> discord.WebhookMessage:
        async with in_time(self._client):
            return await self._hook.fetch_message("@original")  # type: ignore[arg-type]

    async def edit(self, old: int, message: Message) -> None:
        async with in_time(self._client):
            await self._hook.edit_message(old, **message.as_edit())

    async def delete(self, old: int) -> None:
        async with in_time(self._client):
            await self._hook.delete_message(old)
