"""The two transports for a message that is not a first answer: its channel, or an interaction's token."""

from contextlib import suppress
from functools import partial
from hashlib import sha256
from typing import Any
from zlib import crc32

import discord

from bot.chat.delivery.failures import MESSAGE_GONE, send_with_fallback, time_limit
from bot.chat.screens.message import Message

MAX_NONCES = 4  # to try for one post; Discord refuses a nonce whose first message has been deleted
SEARCH_LIMIT = 100  # how many of a channel's newest messages to search for a post whose answer was lost
CLOCK_SKEW = 30  # seconds by which this machine's clock may be ahead of Discord's


def marker_id(identity: object) -> int:
    """Return an id for a message's first component, by which it can be found. It is far above those Discord gives."""
    return 2**30 + crc32(repr(identity).encode()) % 2**30


def first_line_digest(text: str) -> int:
    """Return a hash of a plain message's first line, by which it can be found, and which names nobody if stored."""
    return crc32(text.partition("\n")[0].encode())


class ByChannel:
    """Reaches messages through their channel. That needs permissions, and counts against Discord's global limit."""

    def __init__(self, client: discord.Client, channel: int) -> None:
        self._client = client
        self._channel = client.get_partial_messageable(channel)

    async def post(self, identity: object, message: Message) -> int:
        """Post a message. For a few minutes, Discord answers a repeat of its `identity` with the first message."""
        for attempt in range(MAX_NONCES):
            nonce = sha256(repr((identity, attempt)).encode()).hexdigest()[:25]
            try:
                async with time_limit(self._client):
                    return (await self._channel.send(**message.as_new(marker_id(identity)), nonce=nonce)).id
            except discord.NotFound as error:
                if error.code != MESSAGE_GONE:  # which means that the first message with this nonce has been deleted
                    raise
        async with time_limit(self._client):
            return (await self._channel.send(**message.as_new(marker_id(identity)))).id

    async def find(self, identity: object, first_line: int | None = None, since: float = 0) -> int | None:
        """Return the id of a recent post with this identity. Without Read Message History, Discord lists none.

        A plain message has nowhere to carry its identity, so it goes by `first_line_digest`, if no older than `since`.
        """
        newest: list[Any] = []
        with suppress(discord.NotFound):
            async with time_limit(self._client):
                newest = await self._client.http.logs_from(self._channel.id, SEARCH_LIMIT)
        own_id = str(self._client.user.id) if self._client.user else None
        for message in (message for message in newest if message["author"]["id"] == own_id):
            marks = [component.get("id") for component in message.get("components", ())[:1]]
            recent = discord.utils.snowflake_time(int(message["id"])).timestamp() >= since - CLOCK_SKEW
            if marks == [marker_id(identity)] or (
                recent and first_line_digest(message.get("content", "")) == first_line
            ):
                return int(message["id"])
        return None

    async def post_once(self, identity: object, message: Message, *, unsure: bool, since: float = 0) -> int:
        """Post a message and return its id. If `unsure` whether an earlier try got through, reuse it if it did."""
        first_line = first_line_digest(str(message.parts[0])) if message.plain else None
        posted = await self.find(identity, first_line, since) if unsure else None
        posted = posted or await send_with_fallback(partial(self.post, identity), message)
        if unsure and not message.plain:  # it may be the earlier try's message, with outdated content
            await send_with_fallback(partial(self.edit, posted, identity=identity), message)
        return posted

    async def edit(self, message_id: int, message: Message, identity: object = None) -> None:
        """Edit a message. Given its `identity`, it can still be found afterwards."""
        arguments = message.as_edit(None if identity is None else marker_id(identity))
        async with time_limit(self._client):
            await self._channel.get_partial_message(message_id).edit(**arguments)

    async def delete(self, message_id: int) -> None:
        async with time_limit(self._client):
            await self._channel.get_partial_message(message_id).delete()


class ByToken:
    """Reaches an interaction's answers by its token, until that expires.

    That needs no permissions, and does not count against Discord's global limit.
    """

    def __init__(self, client: discord.Client, token: str) -> None:
        self._client = client
        self._webhook = discord.Webhook.partial(client.application_id or 0, token, client=client)

    async def answer(self) -> discord.WebhookMessage:
        """Fetch the interaction's first answer."""
        async with time_limit(self._client):
            return await self._webhook.fetch_message("@original")  # type: ignore[arg-type]

    async def edit(self, message_id: int, message: Message) -> None:
        async with time_limit(self._client):
            await self._webhook.edit_message(message_id, **message.as_edit())

    async def delete(self, message_id: int) -> None:
        async with time_limit(self._client):
            await self._webhook.delete_message(message_id)
