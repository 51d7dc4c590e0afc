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

DEFER_AFTER = 1.5  # seconds; Discord allows 3, and the interaction spent some of those on its way here


async def _retry_if_dropped(request: Callable[[], Awaitable[T]]) -> T:
    """Make a request, and repeat it once if the connection drops, which discord.py does not do.

    Repeating a first answer is harmless, because Discord refuses the second.
    """
    try:
        return await request()
    except failures.CONNECTION_ERRORS:
        return await request()


class Reply:
    """The answer to one interaction. It defers by itself if nothing is sent in time, so it must be closed."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._response = interaction.response
        self.pressed = interaction.message  # the message whose button or menu was used; None for a command
        self.from_private = self.pressed is not None and self.pressed.flags.ephemeral
        self.forced_private = False  # whether Discord has hidden an answer that was meant for everyone
        self.answered = False  # whether the person has been given something to see
        self.on_first_response: Callable[[], None] = lambda: None  # called just before it goes to Discord
        self._acknowledged = False  # whether the first response has been used up
        self._tried = False  # whether a first response has been attempted, even if it seemed to fail
        self._thinking = False  # a placeholder is waiting to be filled
        self._posted_id = 0
        self._lock = asyncio.Lock()
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self._defer_soon)

    @asynccontextmanager
    async def _exclusive(self, seconds: float | None = None) -> AsyncIterator[None]:
        """Hold the lock that keeps this interaction's requests in order, and limit their time."""
        async with self._lock, failures.time_limit(self.interaction.client, seconds):
            yield

    def _defer_soon(self) -> None:
        self._deferring = asyncio.create_task(self.defer())

    async def _first_response(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response. Return None if an earlier attempt, whose answer was lost, had taken effect."""
        self._acknowledged = True
        self._tried = True
        self.on_first_response()
        try:
            return await _retry_if_dropped(request)
        except failures.DISCORD_ERRORS as error:
            if failures.code(error) != failures.ALREADY_ANSWERED:
                self._acknowledged = failures.code(error) == failures.TOO_LATE  # anything else may be tried again
                raise
        return None

    async def defer(self, public: bool = False, think: bool = False) -> None:
        """Acknowledge the interaction, unless that has been done, so that the answer may come later.

        A command gets a placeholder, which is private unless `public`, since the answer may be a refusal. A press gets
        one only with `think`, for work that takes long.
        """
        try:
            async with self._exclusive():
                if not self._acknowledged:
                    thinking = think or self.pressed is None
                    tried_before = self._tried
                    response = await self._first_response(
                        lambda: self._response.defer(ephemeral=not public, thinking=thinking)
                    )
                    # If an earlier answer turns out to have gone through, that is no placeholder to remove.
                    self._thinking = thinking and (response is not None or not tried_before)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not defer: %s", failures.describe(error))

    async def _edit(self, arguments: Callable[[], dict[str, Any]]) -> None:
        """Edit the pressed message or the placeholder. `arguments` is called for each try, as files are read once."""
        if self._acknowledged:
            await self.interaction.edit_original_response(**arguments())
        else:
            await self._first_response(lambda: self._response.edit_message(**arguments()))

    async def tell(self, shown: Message, *, in_place: bool = False, seconds: float | None = None) -> None:
        """Answer privately. With `in_place`, a private message that was pressed turns into this one."""
        async with self._exclusive(seconds):
            if self._thinking or (in_place and self.from_private):
                await self._edit(shown.as_edit)
            elif self._acknowledged:
                await self.interaction.followup.send(**shown.as_new(), ephemeral=True)
            else:
                await self._first_response(lambda: self._response.send_message(**shown.as_new(), ephemeral=True))
            self.answered = True
            self._thinking = False

    async def update(self, message: Message) -> None:
        """Change the public message that was pressed."""
        async with self._exclusive():
            await self._edit(message.as_edit)
            self.answered = True

    async def clear_menu(self) -> None:
        """Reset the menu that was used. Until its message is edited, it shows a refused choice and will not resend it.

        The edit is empty, so that it cannot put back a board that has changed since the press.
        """
        if "values" in (self.interaction.data or ()) and not self.answered:
            try:
                async with self._exclusive():
                    await self._edit(dict)
            except failures.DISCORD_ERRORS as error:
                log.warning("could not clear a menu: %s", failures.describe(error))

    async def post(self, message: Message, *, or_follow_up: bool, marker: int | None = None) -> int | None:
        """Answer with a new public message, and return its id.

        If the interaction is already acknowledged, send nothing and return None, unless `or_follow_up`. A follow-up is
        optional because one that is retried can post twice. A `marker` lets the answer be found in the channel later.
        """
        async with self._exclusive():
            if not self._acknowledged:
                sent = await self._first_response(lambda: self._response.send_message(**message.as_new(marker)))
                self.answered = True
                self.forced_private = bool(sent and sent.is_ephemeral())
                self._posted_id = (sent and sent.message_id) or (await self.interaction.original_response()).id
                return self._posted_id
            if not or_follow_up:
                return None
            if self._thinking:  # or else the follow-up would fill the private placeholder
                await self.interaction.edit_original_response(content="✅")
            followed: discord.WebhookMessage = await self.interaction.followup.send(**message.as_new(), wait=True)
            self.answered = True
            self._thinking = False
            self.forced_private = followed.flags.ephemeral
            self._posted_id = followed.id
            return followed.id

    async def withdraw(self) -> None:
        """Finish with no answer of its own: delete the placeholder, or the private message that was pressed."""
        await self.defer()
        if self._thinking or self.from_private:
            async with self._exclusive():
                await self.interaction.delete_original_response()
        self.answered = True
        self._thinking = False

    async def take_back(self) -> None:
        """Delete what `post` last sent."""
        async with self._exclusive():
            await self.interaction.followup.delete_message(self._posted_id)

    async def close(self) -> None:
        """Stop the timer that would defer, and wait for a deferral that has begun."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring
