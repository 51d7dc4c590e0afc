"""Tell Discord of the commands. If it does not take them, that is a job to be tried again."""

import logging
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.chat.delivery import failures, permissions
from bot.errors import TryAgain
from bot.services.schedule import JobKind
from bot.store import jobs
from bot.store.database import Database, Shards

log = logging.getLogger(__name__)

ENTRY_POINT = 4  # the type of the command that launches an app's Activity
SYNCING = jobs.chore("command sync")


class CommandSync:
    """The process with shard 0 syncs for all. The others only ask for the `ids`, which make commands clickable."""

    def __init__(
        self,
        tree: app_commands.CommandTree[discord.Client],
        database: Database,
        now: Callable[[], float],
        shards: Shards,
        ids: dict[str, int | None],
    ) -> None:
        self._tree = tree
        self._database = database
        self._now = now
        self._shards = shards
        self._ids = ids
        self.jobs = JobKind(SYNCING, self._serve)

    async def _sync(self, for_users: bool) -> dict[str, int]:
        tree = self._tree
        tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=for_users)
        tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=for_users)
        try:
            commands = await (tree.sync() if 0 in self._shards.ids else tree.fetch_commands())
            return {command.name: command.id for command in commands}
        except discord.HTTPException as error:
            if error.code == failures.ENTRY_POINT_MISSING and tree.translator is not None:
                return await self._sync_keeping_entry_point(tree.translator)
            if for_users and failures.is_bad_body(error):
                return await self._sync(for_users=False)
            raise

    async def _sync_keeping_entry_point(self, translator: app_commands.Translator) -> dict[str, int]:
        """With Activities on, Discord adds a command that a sync must keep, and discord.py's tree cannot hold it."""
        http = self._tree.client.http
        application = self._tree.client.application_id or 0
        existing: list[Any] = await http.get_global_commands(application)
        kept = [command for command in existing if command["type"] == ENTRY_POINT]
        ours = [await command.get_translated_payload(self._tree, translator) for command in self._tree.get_commands()]
        synced = await http.bulk_upsert_global_commands(application, [*ours, *kept])
        return {command["name"]: int(command["id"]) for command in synced}

    async def _serve(self, shard: int) -> None:
        try:
            async with failures.in_time(self._tree.client):
                top_level = await self._sync(permissions.user_installs(self._tree.client))
        except failures.DISCORD_ERRORS as error:
            raise TryAgain(f"could not sync the commands: {failures.describe(error)}") from error
        self._ids.update({name: top_level.get(name.partition(" ")[0]) for name in self._ids})
        await self._database.commit([jobs.set_due(SYNCING, shard, None)])

    async def start(self) -> None:
        """Make the first try before the bot connects, so that its commands work as soon as it is seen online."""
        await jobs.start_chore(self._database, SYNCING, self._shards, self._now())
        try:
            await self._serve(min(self._shards.ids))
        except TryAgain as error:
            log.warning("%s", error)
