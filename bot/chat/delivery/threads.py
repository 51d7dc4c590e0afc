"""The bot's own threads: find a free one or make one, and archive those that have gone quiet."""

import logging
from collections.abc import Collection
from contextlib import suppress
from itertools import count
from typing import Final

import discord

from bot.chat.delivery import failures, permissions
from bot.chat.delivery.transports import ByChannel
from bot.errors import TryAgain
from bot.services.locks import Locks
from bot.services.schedule import JobKind
from bot.services.tables import Tables
from bot.store import games, threads
from bot.table.refusals import Refusal, Why
from bot.words.language import language

log = logging.getLogger(__name__)

MAKE_SECONDS = 10.0  # Discord can hold a new thread up for minutes
PUBLIC: Final = 11  # left unsaid, a thread is private


class Threads:
    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client = client
        self._tables = tables
        self._database = tables.database
        self.parent_locks = Locks()
        self.jobs = JobKind(threads.ARCHIVING, self._archive)
        self.shown = True  # by the app in which the bot is running

    def _active(self, parent: int) -> list[discord.Thread]:
        return getattr(self._client.get_channel(parent), "threads", [])

    def _lacks(self, parent: int, wanted: discord.Permissions) -> bool:
        channel = self._client.get_channel(parent)
        return isinstance(channel, discord.TextChannel) and not channel.permissions_for(channel.guild.me) >= wanted

    def lacks_permission(self, parent: int) -> bool:
        """Return whether the gateway has told that the bot may not make threads here, so that no request is sent."""
        return self._lacks(parent, permissions.FOR_THREADS)

    def _require(self, parent: int, wanted: discord.Permissions) -> None:
        if self._lacks(parent, wanted):
            raise Refusal(Why.THREAD_REFUSED)

    def _strays(self, parent: int, known: Collection[int]) -> list[int]:
        """Those that the bot made and never noted, because of a crash or an answer that came too late."""
        return [
            t.id for t in self._active(parent) if t.owner_id == t.guild.me.id and t.id not in known and not t.locked
        ]

    async def _reopened(self, thread: int) -> bool:
        cached = self._client.get_channel(thread)
        if isinstance(cached, discord.Thread) and not (cached.archived or cached.locked):
            return True
        try:
            await self._client.http.edit_channel(thread, archived=False)
        except discord.HTTPException as error:
            if not failures.is_lasting(error) or error.code == failures.TOO_MANY_THREADS:
                raise
            await threads.remove(self._database, thread)  # it has been deleted, or locked
            return False
        return True

    async def _find_or_make(self, code: str, parent: int, own: Collection[int], but: Collection[int]) -> int:
        self._require(parent, permissions.IN_THREADS)
        _, known, now = language(code), await threads.of_channel(self._database, parent), self._tables.now()
        idle = [thread for thread in known if thread in own]
        idle += [thread for thread, free in known.items() if free is not None and free <= now and thread not in own]
        for thread in (*idle, *self._strays(parent, known)):
            if thread not in but and not await games.open_in(self._database, thread) and await self._reopened(thread):
                return thread
        self._require(parent, permissions.FOR_THREADS)
        used = {thread.name for thread in self._active(parent)}
        name = next(name for n in count(len(known) + 1) if (name := _("Sorry! table {n}", n=n)) not in used)
        made = await self._client.http.start_thread_without_message(
            parent, name=name, auto_archive_duration=4320, type=PUBLIC
        )
        return int(made["id"])

    async def obtain(
        self, language: str, server: int, parent: int, own: Collection[int] = (), but: Collection[int] = ()
    ) -> int:
        """One of the caller's `own` if it can be, and none of those in `but`.

        It stays free until a game opens there, so the caller holds the parent's lock until then.
        """
        try:
            async with failures.in_time(self._client, MAKE_SECONDS):
                thread = await self._find_or_make(language, parent, own, but)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not get a thread: %s", failures.describe(error))
            if failures.code(error) == failures.TOO_MANY_THREADS:
                raise Refusal(Why.THREADS_FULL) from None
            raise Refusal(Why.THREAD_REFUSED if failures.is_lasting(error) else Why.THREAD_LATE) from None
        await threads.add(self._database, thread, server, parent, self._tables.now())
        return thread

    async def tidy_notice(self, message: discord.Message) -> None:
        """Discord announces a new thread in the bot's name, and the bot has its own line for that."""
        if message.type is discord.MessageType.thread_created:
            with suppress(*failures.DISCORD_ERRORS):
                await ByChannel(self._client, message.channel.id).delete(message.id)

    async def _archive(self, thread: int) -> None:
        async with self._tables.lock(thread):
            try:
                if await threads.needs_archiving(self._database, thread, self._tables.now()):
                    async with failures.in_time(self._client):
                        await self._client.http.edit_channel(thread, archived=True)
            except failures.DISCORD_ERRORS as error:
                if not failures.is_lasting(error):
                    raise TryAgain(failures.describe(error)) from error
                log.info("could not archive a thread, which Discord will do in the end: %s", failures.describe(error))
            await threads.mark_archived(self._database, thread, self._tables.now())
