"""Register the commands with Discord. If that fails, it becomes a job that is tried again."""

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
    """The job that registers the commands and learns their ids, which make them clickable in messages.

    The process with shard 0 registers them for all. The others only fetch the ids.
    """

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
        self.jobs = JobKind(SYNCING, self._run_job)

    async def _sync(self, for_users: bool) -> dict[str, int]:
        """Sync or fetch the commands, and return the top-level ones' ids by name.

        `for_users` offers them to people who add the app to their account. If Discord refuses that, it is left out.
        """
        tree = self._tree
        tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=for_users)
        tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=for_users)
        try:
            if 0 in self._shards.ids:
                commands = await tree.sync()
            else:
                commands = await tree.fetch_commands()
            return {command.name: command.id for command in commands}
        except discord.HTTPException as error:
            if error.code == failures.ENTRY_POINT_MISSING and tree.translator is not None:
                return await self._sync_keeping_entry_point(tree.translator)
            if for_users and failures.is_bad_body(error):
                return await self._sync(for_users=False)
            raise

    async def _sync_keeping_entry_point(self, translator: app_commands.Translator) -> dict[str, int]:
        """Sync the commands by hand, along with the one that Discord adds when Activities are on.

        A sync must keep that command, and discord.py's tree cannot hold it.
        """
        http = self._tree.client.http
        application = self._tree.client.application_id or 0
        existing: list[Any] = await http.get_global_commands(application)
        kept = [command for command in existing if command["type"] == ENTRY_POINT]
        ours = [await command.get_translated_payload(self._tree, translator) for command in self._tree.get_commands()]
        synced = await http.bulk_upsert_global_commands(application, [*ours, *kept])
        return {command["name"]: int(command["id"]) for command in synced}

    async def _run_job(self, shard: int) -> None:
        """Run the job once: note the ids and mark it as done, or raise `TryAgain`."""
        try:
            async with failures.time_limit(self._tree.client):
                top_level = await self._sync(permissions.user_installs(self._tree.client))
        except failures.DISCORD_ERRORS as error:
            raise TryAgain(f"could not sync the commands: {failures.describe(error)}") from error
        self._ids.update({name: top_level.get(name.partition(" ")[0]) for name in self._ids})
        await self._database.commit([jobs.set_due(SYNCING, shard, None)])

    async def start(self) -> None:
        """Make the first try before the bot connects, so that its commands work as soon as it is seen online."""
        await jobs.start_chore(self._database, SYNCING, self._shards, self._now())
        try:
            await self._run_job(min(self._shards.ids))
        except TryAgain as error:
            log.warning("%s", error)
