"""Bring a channel into line with its table: one live board, at most one reminder, and nothing else."""

import logging
from collections.abc import Awaitable
from dataclasses import replace
from hashlib import sha256

import discord
from discord.http import Route

from bot.chat.delivery import failures
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.whereabouts import Whereabouts
from bot.chat.screens.animator import Animator
from bot.chat.screens.message import Message
from bot.chat.screens.painter import Painter
from bot.chat.screens.public import public_message
from bot.monitoring import Metrics
from bot.store.database import StoreError
from bot.table import clock, seating
from bot.table.state import Ending, Pace, Table
from bot.table.stored import Screen, Stored
from bot.table.tables import Tables
from bot.words import status
from bot.words.language import language

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60  # Discord honours an interaction's token for 15 minutes


def _nonce(*parts: object) -> str:
    """Discord answers a repeated nonce with the first message, so a retried send never posts twice."""
    return sha256(repr(parts).encode()).hexdigest()[:25]


def _who_to_ping(stored: Stored, actor: int | None) -> int | None:
    """A slow game's player hears of their turn once, unless they are the one who brought it about."""
    table = stored.table
    due = table.options.pace is Pace.SLOW and len(table.users) > 1 and clock.waits_for_person(table)
    return table.mover.user if due and stored.screen.pinged != table.step and table.mover.user != actor else None


class Presenter:
    def __init__(self, client: discord.Client, tables: Tables, painter: Painter, metrics: Metrics) -> None:
        self.client, self.tables, self.painter, self.metrics = client, tables, painter, metrics
        self.whereabouts, self.animator = Whereabouts(client), Animator()

    async def recover(self, stored: Stored) -> Stored:
        """Finish showing the last change, if a crash or a fault cut that short."""
        return stored if stored.shown and not stored.screen.pending else await self.show(stored)

    async def _adopt(self, stored: Stored) -> Stored:
        """Find a board that went out as an answer and was never recorded, so that it is not posted again."""
        table, screen = stored
        interaction, token = screen.pending or (0, "")
        path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
        screen = replace(screen, pending=None)
        try:
            route = Route("GET", path, webhook_id=self.client.application_id, webhook_token=token)
            answer = await self.client.http.request(route)
        except discord.HTTPException as error:
            if not failures.is_lasting(error):
                raise
            log.info("found no answer to interaction %d: %s", interaction, failures.describe(error))
        else:
            public = not answer.get("flags", 0) & discord.MessageFlags.ephemeral.flag
            if public and int(answer["id"]) > max(interaction, screen.message or 0):
                self.whereabouts.watch(table.channel)
                screen = self._moved(table, screen, int(answer["id"]))
        return Stored(table, screen)

    def _moved(self, table: Table, screen: Screen, message: int) -> Screen:
        """The live board is now this message, and the old one goes unless the server keeps them."""
        if screen.message in (None, message) or table.options.keep_boards:
            return replace(screen, message=message)
        return replace(screen, message=message, trash=(*screen.trash, screen.message or 0))

    def _hook(self, screen: Screen) -> discord.Webhook | None:
        if screen.hook and self.tables.now() - screen.hook[1] < TOKEN_SECONDS:
            return discord.Webhook.partial(self.client.application_id or 0, screen.hook[0], client=self.client)
        return None

    async def _answer(self, stored: Stored, message: Message, reply: Reply, ping: int | None) -> Screen | None:
        """Show the board as the answer to an interaction, if that is the way to."""
        table, screen = stored
        hook = (reply.interaction.token, self.tables.now())
        if reply.from_private and not table.muted:
            return None
        if reply.pressed and reply.pressed.id == screen.message and self._stays(stored, ping, pressed=True):
            await reply.update(message)
            return replace(screen, hook=hook)
        posted = await reply.post(message, ping, or_follow_up=table.muted)
        if posted is None:
            return None
        moved = self._moved(table, screen, posted)
        old = self._hook(screen) if table.muted and moved.trash != screen.trash else None
        if old and await self._deleted(old.delete_message(moved.trash[-1])):
            moved = replace(moved, trash=screen.trash)
        return replace(moved, hook=hook)

    def _stays(self, stored: Stored, ping: int | None, *, pressed: bool = False) -> bool:
        """Whether the live board is updated where it is, rather than posted anew."""
        table, screen = stored
        if screen.message is None or ping or (table.options.keep_boards and table.turns != screen.turns):
            return False
        quietly = table.ending in (Ending.REPLACED, Ending.EXPIRED)
        return quietly or self.whereabouts.is_last(table.channel, screen.message, trust_cache=pressed)

    async def _publish(self, stored: Stored, message: Message, ping: int | None) -> Screen:
        """Show the board with nobody asking."""
        table, screen = stored
        if table.muted:
            if (hook := self._hook(screen)) and screen.message:
                await hook.edit_message(screen.message, **message.as_edit())
            return screen
        channel = self.client.get_partial_messageable(table.channel)
        if screen.message and self._stays(stored, ping):
            try:
                await channel.get_partial_message(screen.message).edit(**message.as_edit())
                return screen
            except discord.HTTPException as error:
                if error.code not in (failures.MESSAGE_GONE, failures.THREAD_ARCHIVED, failures.TOO_MANY_EDITS):
                    raise
                if not table.open and table.ending:
                    return screen  # not worth a new message
        self.whereabouts.watch(table.channel)
        sent = await channel.send(**message.as_new(ping), nonce=_nonce(table.id, table.face, screen.message))
        return replace(self._moved(table, screen, sent.id), hook=None)

    def _shown(self, table: Table, screen: Screen) -> Stored:
        self.metrics.board_shown()
        pinged = table.step if table.options.pace is Pace.SLOW and not table.paused else -1
        hook = screen.hook if table.open else None
        return Stored(
            table, replace(screen, face=table.face, turns=table.turns, pinged=pinged, pending=None, hook=hook)
        )

    async def _try_answer(self, stored: Stored, message: Message, reply: Reply, ping: int | None) -> Stored:
        """The interaction stays pending if it is not known whether its answer went out."""
        try:
            if screen := await self._answer(stored, message, reply, ping):
                self.whereabouts.watch(stored.table.channel)
                return self._shown(stored.table, screen)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not answer with the board: %s", failures.describe(error))
            if not failures.is_lasting(error):
                return stored
        return Stored(stored.table, replace(stored.screen, pending=None))

    async def _remind(self, stored: Stored) -> Stored:
        table, screen = stored
        deadline = clock.deadline(table) if table.nudged else None
        if deadline is None and screen.nudge:
            return Stored(table, replace(screen, nudge=None, trash=(*screen.trash, screen.nudge)))
        if deadline is None or screen.nudge:
            return stored
        message = Message.of(status.nudge(language(table.options.language), table, deadline))
        channel = self.client.get_partial_messageable(table.channel)
        sent = await channel.send(**message.as_new(table.mover.user), nonce=_nonce(table.id, table.since))
        return Stored(table, replace(screen, nudge=sent.id))

    async def _deleted(self, request: Awaitable[None]) -> bool:
        """Whether a message is gone, or can never be removed."""
        try:
            await request
        except failures.DISCORD_ERRORS as error:
            return failures.is_lasting(error)
        return True

    async def _sweep(self, stored: Stored) -> Stored:
        table, screen = stored
        channel = self.client.get_partial_messageable(table.channel)
        left = [old for old in screen.trash if not await self._deleted(channel.get_partial_message(old).delete())]
        return Stored(table, replace(screen, trash=tuple(left), failures=screen.failures + 1 if left else 0))

    async def _cope(self, stored: Stored, error: Exception) -> Stored:
        """A lasting refusal stops the bot posting until something changes. Anything else is retried later."""
        table, screen = stored
        log.warning("could not show the game: %s", failures.describe(error))
        self.metrics.discord_failed()
        if not failures.is_lasting(error):
            return Stored(table, replace(screen, failures=screen.failures + 1))

        def give_up(table: Table) -> Table:
            gone = failures.code(error) == failures.CHANNEL_GONE and table.open
            table = seating.abandon(table, Ending.CHANNEL_GONE) if gone else table
            return clock.set_muted(table, True, self.tables.now())

        table = (await self.tables.change(stored, give_up)).table
        hook = None if stored.table.muted else screen.hook  # if muted already, it was the token that failed
        screen = replace(screen, failures=0, pending=None, hook=hook)
        return Stored(table, screen if hook and table.open else replace(screen, face=table.face))

    async def show(self, stored: Stored, reply: Reply | None = None) -> Stored:
        """The caller holds the channel's lock. No failure here undoes the change that is being shown."""
        late = stored.screen.failures and not stored.shown and reply is None
        try:
            try:
                if reply or not stored.shown:
                    message = await public_message(self.tables, self.painter, stored.table)
                    ping = _who_to_ping(stored, reply.interaction.user.id if reply else None)
                if reply:
                    stored = await self._try_answer(stored, message, reply, ping)
                if stored.screen.pending:
                    stored = await self._adopt(stored)
                if not stored.shown:
                    stored = self._shown(stored.table, await self._publish(stored, message, ping))
                stored = await self._remind(stored)
                if stored.screen.trash or stored.screen.failures:
                    stored = await self._sweep(stored)
                if late and clock.deadline(stored.table):  # a turn's clock runs from when it can be seen
                    stored = await self.tables.change(stored, lambda table: table.waiting_from(self.tables.now()))
            except failures.DISCORD_ERRORS as error:
                stored = await self._cope(stored, error)
            await self.tables.save_screen(stored)
        except StoreError as error:
            log.warning("could not note what was shown: %s", error)
            if reply is None:
                raise
        return stored
