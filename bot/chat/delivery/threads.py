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
PUBLIC_THREAD: Final = 11  # Discord's channel type; without it, a new thread is private


class Threads:
    """The threads that the bot makes for games. A thread is used again once its game is over."""

    def __init__(self, client: discord.Client, tables: Tables) -> None:
        self._client = client
        self._tables = tables
        self._database = tables.database
        self.parent_locks = Locks()
        self.jobs = JobKind(threads.ARCHIVING, self._archive)
        self.supported = True  # whether the chat app can show threads; the demo's cannot

    def _active(self, parent: int) -> list[discord.Thread]:
        """Return a channel's threads that are in discord.py's cache, which holds the unarchived ones."""
        return getattr(self._client.get_channel(parent), "threads", [])

    def _lacks(self, parent: int, wanted: discord.Permissions) -> bool:
        channel = self._client.get_channel(parent)
        return isinstance(channel, discord.TextChannel) and not channel.permissions_for(channel.guild.me) >= wanted

    def lacks_permission(self, parent: int) -> bool:
        """Return whether the cached permissions show that the bot may not make threads here. It sends no request."""
        return self._lacks(parent, permissions.FOR_THREADS)

    def _require(self, parent: int, wanted: discord.Permissions) -> None:
        if self._lacks(parent, wanted):
            raise Refusal(Why.THREAD_REFUSED)

    def _unrecorded(self, parent: int, known: Collection[int]) -> list[int]:
        """Return the threads that the bot made but never stored, because of a crash or an answer that came too late."""
        return [
            thread.id
            for thread in self._active(parent)
            if thread.owner_id == thread.guild.me.id and thread.id not in known and not thread.locked
        ]

    async def _try_reopen(self, thread: int) -> bool:
        """Unarchive a thread if need be, and return whether it can be used. One that never can is forgotten."""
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

    async def _find_or_make(
        self, language_code: str, parent: int, own: Collection[int], exclude: Collection[int]
    ) -> int:
        """Return a thread with no open game: one of `own`, another free one, an unrecorded one, or else a new one."""
        self._require(parent, permissions.IN_THREADS)
        _ = language(language_code)
        known = await threads.of_channel(self._database, parent)
        now = self._tables.now()
        idle = [thread for thread in known if thread in own]
        idle += [thread for thread, free in known.items() if free is not None and free <= now and thread not in own]
        for thread in (*idle, *self._unrecorded(parent, known)):
            if (
                thread not in exclude
                and not await games.open_in(self._database, thread)
                and await self._try_reopen(thread)
            ):
                return thread
        self._require(parent, permissions.FOR_THREADS)
        used = {thread.name for thread in self._active(parent)}
        candidates = (_("Sorry! table {n}", n=number) for number in count(len(known) + 1))
        name = next(name for name in candidates if name not in used)
        made = await self._client.http.start_thread_without_message(
            parent, name=name, auto_archive_duration=4320, type=PUBLIC_THREAD
        )
        return int(made["id"])

    async def obtain(
        self, language: str, server: int, parent: int, own: Collection[int] = (), exclude: Collection[int] = ()
    ) -> int:
        """Return a thread for a new game: one of the caller's `own` if possible, and none of those in `exclude`.

        It counts as free until a game opens there, so the caller must hold the parent's lock until then.
        """
        try:
            async with failures.time_limit(self._client, MAKE_SECONDS):
                thread = await self._find_or_make(language, parent, own, exclude)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not get a thread: %s", failures.describe(error))
            if failures.code(error) == failures.TOO_MANY_THREADS:
                raise Refusal(Why.THREADS_FULL) from None
            raise Refusal(Why.THREAD_REFUSED if failures.is_lasting(error) else Why.THREAD_LATE) from None
        await threads.add(self._database, thread, server, parent, self._tables.now())
        return thread

    async def delete_creation_notice(self, message: discord.Message) -> None:
        """Delete Discord's notice of a thread that the bot made, since the bot posts its own link to the thread."""
        if message.type is discord.MessageType.thread_created:
            with suppress(*failures.DISCORD_ERRORS):
                await ByChannel(self._client, message.channel.id).delete(message.id)

    async def _archive(self, thread: int) -> None:
        """Archive a thread, if it is still due for that. Raise `TryAgain` if Discord fails for now."""
        async with self._tables.lock(thread):
            try:
                if await threads.needs_archiving(self._database, thread, self._tables.now()):
                    async with failures.time_limit(self._client):
                        await self._client.http.edit_channel(thread, archived=True)
            except failures.DISCORD_ERRORS as error:
                if not failures.is_lasting(error):
                    raise TryAgain(failures.describe(error)) from error
                log.info("could not archive a thread, which Discord will do in the end: %s", failures.describe(error))
            await threads.mark_archived(self._database, thread, self._tables.now())
