"""The Discord client: wires the parts together, and listens for what happens to its channels."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.chat.delivery import bulletin, daily_post, permissions
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.threads import Threads
from bot.chat.intake import routing
from bot.chat.intake.commands import Translator, command_tree
from bot.chat.intake.dispatcher import Dispatcher
from bot.chat.intake.mentions import Mentions
from bot.chat.intake.sync import CommandSync
from bot.config import Config
from bot.monitoring import Metrics
from bot.services import privacy
from bot.services.puzzles import Puzzles
from bot.services.schedule import Schedule
from bot.services.tables import Tables
from bot.services.tournaments import Tournaments
from bot.services.uptime import Uptime
from bot.store import games, guilds, threads
from bot.store.all_tables import ALL_TABLES
from bot.store.database import Database, Shards
from bot.store.games import Stored
from bot.table import endings
from bot.table.refusals import Refusal
from bot.table.venue import Reach, Venue

log = logging.getLogger(__name__)

# None is privileged. Message events say only that the board has been pushed up or deleted, or the bot mentioned.
INTENTS = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)

UNWELL_SECONDS = 10

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice


class SorryBot(discord.AutoShardedClient):
    """Whoever starts the bot also runs `schedule`."""

    def __init__(
        self, database: Database, now: Callable[[], float], config: Config, metrics: Metrics | None = None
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
        self.own_shards = Shards.of(config.shard_count, config.shard_ids)
        self._listed_shards: set[int] = set()  # those for which Discord has said what servers the bot is in
        self.presenter = Presenter(self, now, metrics or Metrics())
        uptime = Uptime(database)
        self.tables = tables = Tables(database, now, uptime, config.computer_pause, self.presenter.show)
        self.threads = Threads(self, tables)
        self.events = Tournaments(tables, self.own_shards, self.threads, partial(bulletin.show, self.presenter))
        self.puzzles = Puzzles(database, now, uptime, partial(daily_post.send, self.presenter))
        self.privacy = privacy.Privacy(tables, ALL_TABLES, self.own_shards, self.may_be_in)
        self.dispatcher = Dispatcher(
            tables, self.presenter, self.threads, self.events, self.puzzles, config, self.privacy
        )
        self.tree = command_tree(self, self.dispatcher)
        self.tree.error(self._on_command_error)
        self.sync = CommandSync(self.tree, database, now, self.own_shards, self.dispatcher.command_ids)
        self.mentions = Mentions(self, database, now, self.dispatcher.command_ids)
        self.schedule = Schedule(database, now, self.own_shards, uptime)
        self.schedule.add(
            [tables.jobs, self.events.jobs, self.threads.jobs, self.puzzles.jobs, self.sync.jobs, *self.privacy.jobs]
        )
        tables.on_due = self.schedule.note_due

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translator())
        await self.privacy.start()
        await self.sync.start()

    async def close(self) -> None:
        await super().close()
        self.presenter.painter.close()

    def ailment(self) -> str | None:
        """What is wrong, for the health check."""
        if self.tables.uptime.shards_up < len(self.shard_ids or range(self.shard_count or 1)):
            return "a shard is not connected to Discord"
        if self.tables.now() - self.schedule.last_look > UNWELL_SECONDS:
            return "the database is not answering"
        return None

    def may_be_in(self, guild: int) -> bool:
        """Whether the bot is in a server, or has not been told yet."""
        shard = (guild >> 22) % (self.shard_count or 1)
        return shard not in self._listed_shards or self.get_guild(guild) is not None

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Only a command that discord.py could not hand over gets here, such as one from a stale menu."""
        log.warning("a command could not be read: %s", error)
        await self.dispatcher.serve(interaction, routing.out_of_date)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.dispatcher.serve(interaction, *routing.read_id(interaction.custom_id or ""))

    async def on_shard_connect(self, shard: int) -> None:
        self._listed_shards.add(shard)
        self.tables.uptime.connected(shard, self.shard_count or 1, self.tables.now())

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self.tables.uptime.disconnected(shard)

    async def on_shard_ready(self, shard: int) -> None:
        for guild in self.guilds:
            if guild.unavailable and guild.shard_id == shard:
                await self.on_guild_unavailable(guild)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.tables.uptime.unavailable(guild.id, self.tables.now())

    async def on_guild_available(self, guild: discord.Guild) -> None:
        await self.tables.uptime.available(guild.id, self.tables.now())

    async def on_ready(self) -> None:
        await privacy.check_guilds(self.tables, self.own_shards, {guild.id for guild in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await privacy.note_return(self.tables, guild.id)
        await self.on_guild_available(guild)
        await self._try_again(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await guilds.mark_removed(self.tables.database, guild.id, self.tables.now())

    async def on_message(self, message: discord.Message) -> None:
        if message.author == self.user:
            await self.threads.tidy_notice(message)
        elif not message.flags.ephemeral:
            self.presenter.last_messages.saw(message.channel.id, message.id)
            await self.mentions.hear(message)

    async def _change_venue(
        self, channel: int, change: Callable[[Venue], Venue], only_if: Callable[[Stored], bool]
    ) -> None:
        with suppress(Refusal):
            await self.tables.change(
                channel, None, lambda table: replace(table, venue=change(table.venue)), only_if=only_if
            )

    async def _messages_deleted(self, channel: int, messages: set[int]) -> None:
        def its_board(stored: Stored) -> bool:
            return stored.table.open and stored.posts.board is not None and stored.posts.board.id in messages

        await self._change_venue(channel, Venue.board_deleted, its_board)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._messages_deleted(event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._messages_deleted(event.channel_id, event.message_ids)

    async def _channel_gone(self, channel: int) -> None:
        with suppress(Refusal):
            await self.tables.change(channel, None, endings.channel_gone)
        await threads.remove(self.tables.database, channel)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        inside = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for gone in (channel.id, *inside):
            await self._channel_gone(gone)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(event.thread_id)

    async def _try_again_in(self, channel: int) -> None:
        await self._change_venue(channel, Venue.worth_a_try, lambda now: now.table.venue.reach is Reach.ANSWERS)

    async def _try_again(self, guild: discord.Guild, *also: int) -> None:
        """Access that may have been given back lets a game go on, and be tidied up, with nobody asking."""
        for channel in {*also, *await games.busy_channels(self.tables.database, guild.id)}:
            if not permissions.known_to_lack(guild.get_channel_or_thread(channel)):
                await self._try_again_in(channel)
        await self.events.try_again(guild.id)
        await self.puzzles.try_again(guild.id)

    async def on_guild_channel_update(self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel) -> None:
        if before.permissions_for(after.guild.me) != after.permissions_for(after.guild.me):  # and so in its threads
            inside = (thread.id for thread in after.guild.threads if thread.parent_id == after.id)
            await self._try_again(after.guild, after.id, *inside)

    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions and after in after.guild.me.roles:
            await self._try_again(after.guild)

    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Only the bot's own member is kept, so this is about its roles or its time-out."""
        await self._try_again(after.guild)

    async def on_thread_join(self, thread: discord.Thread) -> None:
        """It is also how an archived thread comes back."""
        if not thread.locked:
            await self._try_again_in(thread.id)

    async def on_thread_update(self, before: discord.Thread, after: discord.Thread) -> None:
        if before.locked and not after.locked:
            await self._try_again_in(after.id)
