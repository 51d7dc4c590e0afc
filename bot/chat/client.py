"""The Discord client: wires the parts together, and listens for what happens to its channels."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.chat.core import Core
from bot.chat.delivery import permissions
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.threads import Threads
from bot.chat.feature import Feature
from bot.chat.intake.commands import Translator, command_tree
from bot.chat.intake.dispatcher import Dispatcher
from bot.chat.intake.mentions import Mentions
from bot.chat.intake.routing import GAME_ROUTES, Router, out_of_date
from bot.chat.intake.sync import CommandSync
from bot.config import Config
from bot.monitoring import Metrics
from bot.services import membership, privacy
from bot.services.schedule import Schedule
from bot.services.tables import Tables
from bot.services.uptime import Uptime
from bot.store import games, threads
from bot.store.database import Database, Shards, shard_of
from bot.store.declared import Declarations
from bot.store.games import StoredGame
from bot.table import endings
from bot.table.refusals import Refusal

log = logging.getLogger(__name__)

# None is privileged. Message events say only that the board has been pushed up or deleted, or the bot mentioned.
INTENTS = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)

STALLED_SCHEDULE_SECONDS = 10  # the health check fails if the schedule has not read the database for this long

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice


class SorryBot(discord.AutoShardedClient):
    """The bot's connection to Discord, and the owner of its parts. Whoever starts it must also run `schedule`."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        config: Config,
        features: Sequence[type[Feature]],
        declared: Declarations,
        metrics: Metrics | None = None,
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": config.shard_count, "shard_ids": config.shard_ids}
        super().__init__(
            intents=INTENTS,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            # No max_ratelimit_timeout: it refuses any bucket with a distant reset, as new threads' is, even with room.
            member_cache_flags=discord.MemberCacheFlags.none(),
            **sharding,
        )
        self._listed_shards: set[int] = set()  # shards whose list of servers Discord has sent
        self._running_listeners: set[asyncio.Task[Any]] = set()
        routes = [*GAME_ROUTES, *(routes for feature in features for routes in feature.routes)]
        command_ids: dict[str, int | None] = {route.name: None for each in routes for route in each.commands}

        # The core needs the features and the features need the core, so this list is shared now and filled below.
        built_features: list[Feature] = []
        shards = Shards.of(config.shard_count, config.shard_ids)
        uptime = Uptime(database)
        presenter = Presenter(self, now, metrics or Metrics(), built_features)
        tables = Tables(database, now, uptime, config.computer_pause, presenter.show, built_features)
        core = Core(
            config=config,
            database=database,
            now=now,
            shards=shards,
            uptime=uptime,
            tables=tables,
            presenter=presenter,
            threads=Threads(self, tables),
            privacy=privacy.Privacy(tables, declared, shards, self.may_be_in),
            features=built_features,
            command_ids=command_ids,
        )
        self.core = core
        built_features += [feature(core) for feature in features]
        core.services.update({type(service): service for feature in built_features for service in feature.services})

        self.dispatcher = Dispatcher(core)
        self.router = Router(routes)
        self.tree = command_tree(self, core, self.dispatcher, routes)
        self.tree.error(self._on_command_error)
        self.sync = CommandSync(self.tree, database, now, shards, command_ids)
        self.mentions = Mentions(self, database, now, command_ids)

        self.schedule = Schedule(database, now, shards, uptime)
        self.schedule.add([tables.jobs, core.threads.jobs, self.sync.jobs, *core.privacy.jobs])
        self.schedule.add([jobs for feature in built_features for jobs in feature.jobs])
        tables.on_due = self.schedule.note_due

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translator())
        await membership.load_removed(self.core.tables, self.core.shards)
        await self.core.privacy.start()
        await self.sync.start()

    def _schedule_event(self, *args: Any, **kwargs: Any) -> asyncio.Task[Any]:
        """Start a listener, and keep its task, which discord.py does not."""
        listener = super()._schedule_event(*args, **kwargs)
        self._running_listeners.add(listener)
        listener.add_done_callback(self._running_listeners.discard)
        if self.is_closed():  # discord.py's timer for `on_ready` outlives the connection
            listener.cancel()
        return listener

    async def close(self) -> None:
        """Disconnect, and stop the listeners before the database closes under them. The next start catches up."""
        await super().close()
        for listener in self._running_listeners:
            listener.cancel()
        await asyncio.gather(*self._running_listeners, return_exceptions=True)
        await self.core.presenter.close()

    def health_problem(self) -> str | None:
        """Return what is wrong, for the health check, or None if all is well."""
        if self.core.uptime.shards_up < len(self.shard_ids or range(self.shard_count or 1)):
            return "a shard is not connected to Discord"
        if self.core.now() - self.schedule.last_look > STALLED_SCHEDULE_SECONDS:
            return "the database is not answering"
        return None

    def may_be_in(self, guild: int) -> bool:
        """Return whether the bot is in a server. Until Discord has listed that shard's servers, assume that it is."""
        shard = shard_of(guild, self.shard_count or 1)
        return shard not in self._listed_shards or self.get_guild(guild) is not None

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Answer a command that discord.py could not pass to its handler, such as one from a stale menu."""
        log.warning("a command could not be read: %s", error)
        await self.dispatcher.serve(interaction, out_of_date)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.dispatcher.serve(interaction, *self.router.read(interaction.custom_id or ""))

    async def on_shard_connect(self, shard: int) -> None:
        self._listed_shards.add(shard)
        self.core.uptime.connected(shard, self.shard_count or 1, self.core.now())

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self.core.uptime.disconnected(shard)

    async def on_shard_ready(self, shard: int) -> None:
        for guild in self.guilds:
            if guild.unavailable and guild.shard_id == shard:
                await self.on_guild_unavailable(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.core.uptime.unavailable(guild.id, self.core.now())

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.core.uptime.available(guild.id, self.core.now())

    async def on_ready(self) -> None:
        """Catch up with whatever has changed in the bot's access while it was offline."""
        await membership.catch_up(self.core.tables, self.core.shards, {guild.id for guild in self.guilds})
        for guild in self.guilds:
            if not guild.unavailable:
                await self._access_changed(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await membership.note_return(self.core.tables, guild.id)
        await self.on_guild_available(guild)
        await self._access_changed(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await membership.note_removal(self.core.tables, guild.id)

    async def on_message(self, message: discord.Message) -> None:
        if message.author == self.user:
            await self.core.threads.delete_creation_notice(message)
        elif not message.flags.ephemeral:
            self.core.presenter.last_messages.saw(message.channel.id, message.id)
            await self.mentions.answer(message)

    async def _messages_deleted(self, channel: int, messages: set[int]) -> None:
        """Note the deletion of an open game's board, if it is among these messages."""

        def board_was_deleted(stored: StoredGame) -> bool:
            return stored.table.open and stored.posts.board is not None and stored.posts.board.id in messages

        with suppress(Refusal):
            await self.core.tables.change(
                channel,
                None,
                lambda table: replace(table, venue=table.venue.board_deleted()),
                only_if=board_was_deleted,
            )

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._messages_deleted(event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._messages_deleted(event.channel_id, event.message_ids)

    async def _channel_gone(self, channel: int) -> None:
        """End the game in a deleted channel or thread, and stop keeping track of the thread."""
        with suppress(Refusal):
            await self.core.tables.change(channel, None, endings.channel_gone)
        await threads.remove(self.core.database, channel)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        inside = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for gone in (channel.id, *inside):
            await self._channel_gone(gone)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(event.thread_id)

    async def _access_changed_in(self, channel: int, *, permitted: bool = True) -> None:
        with suppress(Refusal):
            await self.core.tables.access_changed(channel, permitted=permitted)

    async def _access_changed(self, guild: discord.Guild, *also: int) -> None:
        """Tell the games in a server's busy channels, and in `also`, that the bot's access may have changed.

        So a clock stops at once when access is taken away. When it is given back, a game goes on, and its old messages
        are deleted, without waiting for someone to act.
        """
        for channel in {*also, *await games.busy_channels(self.core.database, guild.id)}:
            lacking = permissions.known_to_lack(guild.get_channel_or_thread(channel))
            await self._access_changed_in(channel, permitted=not lacking)
        for feature in self.core.features:
            await feature.access_changed(guild.id)

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if permissions.for_threads_of(before) != permissions.for_threads_of(after):
            inside = (thread.id for thread in after.guild.threads if thread.parent_id == after.id)
            await self._access_changed(after.guild, after.id, *inside)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions and after in after.guild.me.roles:
            await self._access_changed(after.guild)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Try posting again when the bot's roles or time-out change. No other member is cached, so it is the bot."""
        await self._access_changed(after.guild)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        """Try posting again in a thread that the bot has joined. This event also reports an unarchived thread."""
        if not thread.locked:
            await self._access_changed_in(thread.id)

    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        if before.locked and not after.locked:
            await self._access_changed_in(after.id)
