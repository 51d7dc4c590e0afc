"""The two ways to reach a game's messages when nobody has just asked."""

from hashlib import sha256

import discord

from bot.chat.delivery.failures import in_time
from bot.chat.screens.message import Message


class ByChannel:
    """It needs permissions, and each request counts against Discord's global limit."""

    def __init__(self, client: discord.Client, channel: int) -> None:
        self._client, self._channel = client, client.get_partial_messageable(channel)

    async def post(self, identity: object, message: Message) -> int:
        """Discord answers a repeated nonce with the first message, so a retried send never posts twice."""
        nonce = sha256(repr(identity).encode()).hexdigest()[:25]
        async with in_time(self._client):
            return (await self._channel.send(**message.as_new(), nonce=nonce)).id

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
