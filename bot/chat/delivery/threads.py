"""The bot's own threads: find a free one or make one, and archive those that have gone quiet."""

import logging
from collections.abc import Collection
from contextlib import suppress
from typing import Final

import discord

from bot.chat.delivery import failures, permissions
from bot.chat.delivery.transports import ByChannel
from bot.chat.screens.message import clip
from bot.errors import TryAgain
from bot.services.delivery import ThreadWish
from bot.services.locks import Locks
from bot.services.schedule import JobKind
from bot.services.tables import Tables
from bot.store import games, threads
from bot.table.refusals import Refusal, Why

log = logging.getLogger(__name__)

MAKE_SECONDS = 10.0  # Discord can hold a new thread up for minutes
RENAME_SECONDS = 2.0  # Discord allows few changes of a name, and discord.py would wait for the next
MAX_NAME = 100
PUBLIC_THREAD: Final = 11  # Discord's channel type; without it, a new thread is private


class Threads:
    """The threads that the bot makes for games. Each is used again for the same host or tournament."""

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
        return isinstance(channel, discord.TextChannel) and not permissions.for_threads_of(channel) >= wanted

    def lacks_permission(self, parent: int) -> bool:
        """Return whether the cached permissions show that the bot may not make threads here. It sends no request."""
        return self._lacks(parent, permissions.FOR_THREADS)

    def _require(self, parent: int, wanted: discord.Permissions) -> None:
        if self._lacks(parent, wanted):
            raise Refusal(Why.THREAD_REFUSED)

    async def _unrecorded(self, parent: int) -> list[int]:
        """Return the threads that the bot made but never stored, because of a crash or an answer that came too late."""
        unused = [thread for thread in self._active(parent) if not (thread.last_message_id or thread.locked)]
        own = [thread.id for thread in unused if thread.owner_id == thread.guild.me.id]
        return [thread for thread in own if not await threads.is_known(self._database, thread)]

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

    async def _rename(self, thread: int, name: str) -> None:
        """Give a thread that is used again its new game's name, unless Discord is slow or unwilling to."""
        if getattr(self._client.get_channel(thread), "name", None) != name:
            with suppress(*failures.DISCORD_ERRORS):
                async with failures.time_limit(self._client, RENAME_SECONDS):
                    await self._client.http.edit_channel(thread, name=name)

    async def _find_or_make(self, wish: ThreadWish, exclude: Collection[int]) -> int:
        """Return a thread with no open game: one of the same owner's, an unrecorded one, or else a new one."""
        self._require(wish.parent, permissions.IN_THREADS)
        free = await threads.free_for(self._database, wish.owner, wish.parent)
        for thread in (*free, *await self._unrecorded(wish.parent)):
            if (
                thread not in exclude
                and not await games.open_in(self._database, thread)
                and await self._try_reopen(thread)
            ):
                await self._rename(thread, wish.name)
                return thread
        self._require(wish.parent, permissions.FOR_THREADS)
        made = await self._client.http.start_thread_without_message(
            wish.parent, name=wish.name, auto_archive_duration=4320, type=PUBLIC_THREAD
        )
        return int(made["id"])

    async def obtain(self, wish: ThreadWish, exclude: Collection[int] = ()) -> int:
        """Return a thread for a new game, other than those in `exclude`.

        It counts as free until a game opens there, so the caller must hold the parent's lock until then.
        """
        try:
            async with failures.time_limit(self._client, MAKE_SECONDS):
                thread = await self._find_or_make(wish._replace(name=clip(wish.name, MAX_NAME)), exclude)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not get a thread: %s", failures.describe(error))
            if failures.code(error) == failures.TOO_MANY_THREADS:
                raise Refusal(Why.THREADS_FULL) from None
            raise Refusal(Why.THREAD_REFUSED if failures.is_lasting(error) else Why.THREAD_LATE) from None
        await threads.add(self._database, thread, wish.server, wish.parent, wish.owner, self._tables.now())
        return thread

    async def delete_creation_notice(self, message: discord.Message) -> None:
        """Delete Discord's notice of a thread that the bot made, since the bot posts its own link to the thread."""
        if message.type is discord.MessageType.thread_created:
            with suppress(*failures.DISCORD_ERRORS):
                await ByChannel(self._client, message.channel.id).delete(message.id)

    async def _archive(self, thread: int) -> None:
        """Archive a thread, if it is still due for that. Raise `TryAgain` if that must wait."""
        async with self._tables.lock(thread):
            with suppress(Refusal):  # it has no game
                if (await games.find(self._database, thread)).posts.recap_tries:
                    raise TryAgain("its result still lacks a recap, which cannot be added once it is archived")
            try:
                if await threads.needs_archiving(self._database, thread, self._tables.now()):
                    async with failures.time_limit(self._client):
                        await self._client.http.edit_channel(thread, archived=True)
            except failures.DISCORD_ERRORS as error:
                if not failures.is_lasting(error):
                    raise TryAgain(failures.describe(error)) from error
                log.info("could not archive a thread, which Discord will do in the end: %s", failures.describe(error))
            await threads.mark_archived(self._database, thread, self._tables.now())
