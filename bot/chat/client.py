"""The Discord client: wires the parts together, and listens for what happens to its channels."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.chat.delivery import failures, permissions
from bot.chat.delivery.presenter import Presenter
from bot.chat.intake import routing
from bot.chat.intake.commands import Translator, add_commands
from bot.chat.intake.desk import Desk
from bot.monitoring import Metrics
from bot.services import privacy
from bot.services.schedule import Schedule
from bot.services.tables import Tables
from bot.store import games, guilds
from bot.store.database import Database
from bot.table import clock, seating
from bot.table.refusals import Refusal
from bot.table.venue import Reach
from bot.words.language import ENGLISH

log = logging.getLogger(__name__)

# None is privileged. Message events say only that the board has been pushed up or deleted.
INTENTS = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)

UNWELL_SECONDS = 10

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the bot has no voice


class SorryBot(discord.AutoShardedClient):
    """Whoever starts the bot also runs `schedule`."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        computer_pause: float,
        *,
        shard_count: int | None = 1,
        shard_ids: Sequence[int] | None = None,
        metrics: Metrics | None = None,
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids and list(shard_ids)}
        super().__init__(
            intents=INTENTS,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
            member_cache_flags=discord.MemberCacheFlags.none(),
            **sharding,
        )
        self.own_shards = games.Shards(shard_count, tuple(shard_ids)) if shard_count and shard_ids else games.ALL_SHARDS
        self.presenter = Presenter(self, now, metrics or Metrics())
        self.tables = tables = Tables(database, now, computer_pause, self.presenter.show)
        self.desk = Desk(tables, self.presenter)
        sources = partial(tables.due, self.own_shards), privacy.Housekeeping(tables).due
        self.schedule = Schedule(now, tables.uptime, *sources)
        tables.on_due = self.schedule.note_due
        self.tree: app_commands.CommandTree[discord.Client] = app_commands.CommandTree(self)
        self.tree.error(self._on_command_error)
        add_commands(self.tree, self.desk)

    async def setup_hook(self) -> None:
        await self.tree.set_translator(Translator())
        if 0 in self.own_shards.ids:  # one process syncs for all
            try:
                await self.tree.sync()
            except failures.DISCORD_ERRORS as error:
                log.warning("could not sync the commands, so the last ones stand: %s", failures.describe(error))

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

    async def _on_command_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
        """Only a command that discord.py could not hand over gets here, such as one from a stale menu."""
        log.warning("a command could not be read: %s", error)
        await self.desk.serve(interaction, routing.out_of_date)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.desk.serve(interaction, *routing.read_id(interaction.custom_id or ""))

    async def on_shard_connect(self, shard: int) -> None:
        self.tables.uptime.connected(shard, self.shard_count or 1, self.tables.now())

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard: int) -> None:
        self.tables.uptime.disconnected(shard)

    async def on_ready(self) -> None:
        await privacy.check_guilds(self.tables, self.own_shards, {guild.id for guild in self.guilds})

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.tables.database.commit([guilds.mark_present(guild.id)])

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await guilds.mark_removed(self.tables.database, guild.id, self.tables.now())

    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.user and not message.flags.ephemeral:
            self.presenter.whereabouts.saw(message.channel.id, message.id)

    async def _messages_deleted(self, channel: int, messages: set[int]) -> None:
        """A board that someone deletes is posted again."""
        with suppress(Refusal):
            await self.tables.change(channel, None, only_if=lambda now: now.posts.message in messages, show_again=True)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._messages_deleted(event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._messages_deleted(event.channel_id, event.message_ids)

    async def _channel_gone(self, channel: int) -> None:
        with suppress(Refusal):
            await self.tables.change(channel, None, seating.channel_gone)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for gone in (channel.id, *threads):
            await self._channel_gone(gone)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_gone(event.thread_id)

    async def on_guild_channel_update(self, before: object, after: discord.abc.GuildChannel | discord.Thread) -> None:
        """Permissions given back, or a thread unlocked, let the game go on with nobody asking."""
        reach = (
            Reach.ANSWERS if permissions.missing(ENGLISH, after.permissions_for(after.guild.me), after) else Reach.POSTS
        )
        with suppress(Refusal):
            await self.tables.change(after.id, None, partial(clock.set_reach, reach=reach, now=self.tables.now()))

    on_thread_update = on_guild_channel_update
