"""Keep a message up to date: edit it, or post it again without duplicates, and back off after failures."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple
from zlib import crc32

import discord

from bot.chat.delivery import failures, permissions
from bot.chat.delivery.failures import send_with_fallback
from bot.chat.delivery.last_messages import LastMessageTracker
from bot.chat.delivery.painter import Painter
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.transports import ByChannel, marker_id
from bot.chat.screens.message import Message
from bot.services.delivery import DeliveryResult
from bot.store.posts import LiveMessage
from bot.table.backoff import Backoff
from bot.words.language import Language

log = logging.getLogger(__name__)

POSTS_REMEMBERED = 10_000
EDITABLE_SECONDS = 55 * 60  # Discord allows few edits of messages over an hour old


class Wanted(NamedTuple):
    """The message that a channel should show."""

    channel: int
    identity: object  # what the message is, in terms that stay the same over retries and restarts
    since: float  # the earliest time at which it may have been posted
    language: Language
    message: Message | None  # None if it should be taken away
    revive: bool = True  # whether to post it again if someone has deleted it
    move_down: bool = False  # whether to post it anew, at the bottom of the channel


def digest(message: Message | None) -> int:
    """Return a number that changes when a message's text does."""
    return crc32(repr([part for part in message.parts if isinstance(part, str)]).encode()) if message else 0


class LiveMessages:
    """Updates the messages, other than boards, that the bot keeps current, such as a tournament's standings."""

    def __init__(
        self, client: discord.Client, now: Callable[[], float], painter: Painter, last_messages: LastMessageTracker
    ) -> None:
        self._client = client
        self._now = now
        self._painter = painter
        self._last_messages = last_messages
        self._started = now()
        self._posted: dict[object, None] = {}  # the identities of the latest posts, as an ordered set

    @contextmanager
    def posting(self, identity: object) -> Iterator[None]:
        """Remember the post that a block sends, unless Discord refuses it, in case the database fails to note it."""
        tried_before = identity in self._posted
        self._posted[identity] = None
        if len(self._posted) > POSTS_REMEMBERED:
            del self._posted[next(iter(self._posted))]
        try:
            yield
        except discord.HTTPException as error:
            if failures.is_lasting(error) and not tried_before:
                self._posted.pop(identity, None)
            raise

    def may_have_been_lost(self, identity: object, since: float) -> bool:
        """Return whether a message wanted since then may have been posted, and never noted."""
        return since < self._started or identity in self._posted

    async def show_as_answer(self, live: LiveMessage, wanted: Wanted, reply: Reply) -> None:
        """Show a message by answering a command, or a press on it, which needs no permission in the channel.

        If that cannot be done, it is left to `show`, which also finds an answer that went out and was never noted.
        """
        if wanted.message is None or reply.answered:
            return
        try:
            if reply.pressed is None:
                identity = (wanted.identity, live.id)
                post = partial(reply.post, or_follow_up=False, marker=marker_id(identity))
                with self.posting(identity):
                    posted = await send_with_fallback(post, wanted.message)
                if posted is None:
                    return
                self._note_post(live, wanted.channel, posted)
            elif not reply.from_private and live.id in (None, reply.pressed.id):
                await send_with_fallback(reply.update, wanted.message)
                live.id = reply.pressed.id
            else:
                return
            live.digest = digest(wanted.message)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not answer with a message: %s", failures.describe(error))

    async def show(self, live: LiveMessage, wanted: Wanted) -> DeliveryResult:
        """Make a channel show what is wanted. `live` is updated after each step, for the caller to store."""
        changed = live.digest != digest(wanted.message) or (live.id is not None and wanted.message is None)
        changed = changed or wanted.move_down
        began = self._now()
        if changed or live.replaced:
            if not live.backoff.allows_a_try(began):
                return DeliveryResult.WAITING
            try:
                if changed:
                    await self._update(live, wanted)
                await self._delete_replaced(live, wanted.channel)
            except permissions.NotPermitted:  # checking again costs no request, so the short back-off will do
                live.backoff = live.backoff.failed(began)
                live.outages = live.outages.recovered(began)
                return DeliveryResult.REFUSED
            except failures.DISCORD_ERRORS as error:
                log.warning("could not show a message: %s", failures.describe(error))
                return self._record_failure(live, failures.result_of(error), began)
        live.backoff = Backoff()
        live.outages = live.outages.recovered(began)
        return DeliveryResult.DONE

    def _record_failure(self, live: LiveMessage, result: DeliveryResult, began: float) -> DeliveryResult:
        """Record a failed attempt in the message's back-off and outages, and return its result."""
        if result is DeliveryResult.FAILED:
            live.backoff = live.backoff.failed(self._now())
            live.outages = live.outages.failing(began)
        else:
            live.backoff = Backoff() if result is DeliveryResult.GONE else live.backoff.refused(self._now())
            live.outages = live.outages.recovered(began)
        return result

    async def _update(self, live: LiveMessage, wanted: Wanted) -> None:
        """Edit or post the message, and queue any copy that is no longer wanted for deletion."""
        old = live.id
        if wanted.message is None:
            live.id = None
        else:
            message = await self._painter.draw_pictures(wanted.language, wanted.message)
            if not await self._try_edit(live, wanted, message):
                await self._post(live, wanted, message)
        if old and old != live.id:
            live.replaced += (old,)
        live.digest = digest(wanted.message)

    async def _try_edit(self, live: LiveMessage, wanted: Wanted, message: Message) -> bool:
        """Edit the message where it is. Return False if it has to be posted instead."""
        if live.id is None or wanted.move_down:
            return False
        try:
            await send_with_fallback(partial(ByChannel(self._client, wanted.channel).edit, live.id), message)
        except failures.Overdue:  # discord.py waits out the limit on editing old messages, however long that takes
            if self._now() - live.posted_at < EDITABLE_SECONDS:
                raise
            return False
        except discord.HTTPException as error:
            if error.code not in failures.CURED_BY_POSTING:
                raise
            return error.code == failures.MESSAGE_GONE and not wanted.revive
        return True

    async def _post(self, live: LiveMessage, wanted: Wanted, message: Message) -> None:
        """Post the message, or reuse the post of an earlier attempt whose answer was lost."""
        permissions.require_to_post(self._client, wanted.channel)
        channel = ByChannel(self._client, wanted.channel)
        identity = (wanted.identity, live.id)
        unsure = live.backoff.troubled or self.may_have_been_lost(identity, wanted.since)
        with self.posting(identity):
            posted = await channel.post_once(identity, message, unsure=unsure, since=wanted.since)
        self._note_post(live, wanted.channel, posted)

    def _note_post(self, live: LiveMessage, channel: int, posted: int) -> None:
        live.id = posted
        live.posted_at = self._now()
        self._last_messages.saw(channel, posted)

    async def _delete_replaced(self, live: LiveMessage, channel: int) -> None:
        for old in live.replaced:
            with suppress(discord.NotFound):
                await ByChannel(self._client, channel).delete(old)
            live.replaced = live.replaced[1:]
