"""Answer one interaction: in one request if the answer is ready in time, and after deferring if not."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

import discord

from bot.chat.delivery import failures
from bot.chat.screens.message import Message

T = TypeVar("T")
log = logging.getLogger(__name__)

DEFER_AFTER = 1.5  # of Discord's 3 seconds, some of which the interaction spent on its way here


async def _once_more(request: Callable[[], Awaitable[T]]) -> T:
    """discord.py does not retry a dropped connection. A repeated first answer is harmless: it is refused."""
    try:
        return await request()
    except failures.CONNECTION_ERRORS:
        return await request()


class Reply:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction, self._response = interaction, interaction.response
        self.pressed = interaction.message
        self.from_private = self.pressed is not None and self.pressed.flags.ephemeral
        self.forced_private = False  # whether Discord has hidden an answer that was meant for everyone
        self.answered = False  # whether the person has been given something to see
        self._acknowledged = self._tried = False
        self._thinking = False  # a placeholder is waiting to be filled
        self._posted, self._lock = 0, asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer_soon)

    @asynccontextmanager
    async def _turn(self, seconds: float | None = None) -> AsyncIterator[None]:
        async with self._lock, failures.in_time(self.interaction.client, seconds):
            yield

    def _defer_soon(self) -> None:
        self._deferring = asyncio.create_task(self.defer())

    async def _first(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. None means that an attempt whose answer was lost took effect."""
        self._acknowledged = self._tried = True
        try:
            return await _once_more(request)
        except failures.DISCORD_ERRORS as error:
            if failures.code(error) != failures.ALREADY_ANSWERED:
                self._acknowledged = failures.code(error) == failures.TOO_LATE  # anything else may be tried again
                raise
        return None

    async def defer(self, public: bool = False, think: bool = False) -> None:
        """A command's placeholder is private unless asked otherwise, since the answer may be a refusal.

        A press has none, unless it is to `think` for long.
        """
        try:
            async with self._turn():
                if not self._acknowledged:
                    thinking, doubted = think or self.pressed is None, self._tried
                    fresh = await self._first(lambda: self._response.defer(ephemeral=not public, thinking=thinking))
                    # If an earlier answer turns out to have gone through, that is no placeholder to remove.
                    self._thinking = thinking and (fresh is not None or not doubted)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not defer: %s", failures.describe(error))

    async def _edit(self, arguments: Callable[[], dict[str, Any]]) -> None:
        if self._acknowledged:
            await self.interaction.edit_original_response(**arguments())
        else:
            await self._first(lambda: self._response.edit_message(**arguments()))

    async def tell(self, shown: Message, *, in_place: bool = False, seconds: float | None = None) -> None:
        """Answer privately. With `in_place`, a private message that was pressed turns into this one."""
        async with self._turn(seconds):
            if self._thinking or (in_place and self.from_private):
                await self._edit(shown.as_edit)
            elif self._acknowledged:
                await self.interaction.followup.send(**shown.as_new(), ephemeral=True)
            else:
                await self._first(lambda: self._response.send_message(**shown.as_new(), ephemeral=True))
            self.answered, self._thinking = True, False

    async def update(self, message: Message) -> None:
        """Change the public message that was pressed."""
        async with self._turn():
            await self._edit(message.as_edit)
            self.answered = True

    async def clear_menu(self) -> None:
        """A menu shows a refused choice, and will not send it again, until its message is edited.

        The edit is empty, so that it cannot put back a board that has changed since the press.
        """
        if "values" in (self.interaction.data or ()) and not self.answered:
            try:
                async with self._turn():
                    await self._edit(dict)
            except failures.DISCORD_ERRORS as error:
                log.warning("could not clear a menu: %s", failures.describe(error))

    async def post(self, message: Message, *, or_follow_up: bool) -> int | None:
        """Answer with a new public message, and give its id.

        Once acknowledged this gives None, unless told to follow up: a retried follow-up can post twice.
        """
        async with self._turn():
            if not self._acknowledged:
                sent = await self._first(lambda: self._response.send_message(**message.as_new()))
                self.answered, self.forced_private = True, bool(sent and sent.is_ephemeral())
                self._posted = (sent and sent.message_id) or (await self.interaction.original_response()).id
                return self._posted
            if not or_follow_up:
                return None
            if self._thinking:  # or else the follow-up would fill the private placeholder
                await self.interaction.edit_original_response(content="✅")
            followed: discord.WebhookMessage = await self.interaction.followup.send(**message.as_new(), wait=True)
            self.answered, self._thinking, self.forced_private = True, False, followed.flags.ephemeral
            self._posted = followed.id
            return followed.id

    async def withdraw(self) -> None:
        """The board is the answer, so take away the placeholder or the private message that was pressed."""
        await self.defer()
        if self._thinking or self.from_private:
            async with self._turn():
                await self.interaction.delete_original_response()
        self.answered, self._thinking = True, False

    async def take_back(self) -> None:
        """Delete what `post` last sent."""
        async with self._turn():
            await self.interaction.followup.delete_message(self._posted)

    async def close(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
