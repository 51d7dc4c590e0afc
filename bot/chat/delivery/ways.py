"""The two ways to reach a game's messages when nobody has just asked."""

from hashlib import sha256

import discord

from bot.chat.screens.message import Message


class ByChannel:
    def __init__(self, client: discord.Client, channel: int) -> None:
        self._channel = client.get_partial_messageable(channel)

    async def post(self, message: Message, ping: int | None, *identity: object) -> int:
        """Discord answers a repeated nonce with the first message, so a retried send never posts twice."""
        nonce = sha256(repr(identity).encode()).hexdigest()[:25]
        return (await self._channel.send(**message.as_new(ping), nonce=nonce)).id

    async def edit(self, old: int, message: Message) -> None:
        await self._channel.get_partial_message(old).edit(**message.as_edit())

    async def delete(self, old: int) -> None:
        await self._channel.get_partial_message(old).delete()


class ByToken:
    """An interaction's token needs no permission, and reaches only that interaction's answer."""

    def __init__(self, client: discord.Client, token: str) -> None:
        self._hook = discord.Webhook.partial(client.application_id or 0, token, client=client)

    async def answer(self) -> discord.WebhookMessage:
        return await self._hook.fetch_message("@original")  # type: ignore[arg-type]

    async def edit(self, old: int, message: Message) -> None:
        await self._hook.edit_message(old, **message.as_edit())

    async def delete(self, old: int) -> None:
        await self._hook.delete_message(old)
