"""Tell Discord of the commands, and keep trying until it has them."""

import logging
from collections.abc import Callable
from typing import Any

import discord
from discord import app_commands

from bot.chat.delivery import failures, permissions
from bot.services.schedule import Due

log = logging.getLogger(__name__)

FIRST_RETRY, LAST_RETRY = 5.0, 3600.0
ENTRY_POINT = 4  # the type of the command that launches an app's Activity


class CommandSync:
    def __init__(
        self, tree: app_commands.CommandTree[discord.Client], now: Callable[[], float], ids: dict[str, int], leads: bool
    ) -> None:
        """One process `leads`, and syncs for all. The others only ask for the `ids`, which make commands clickable."""
        self._tree, self._now, self._ids, self._leads = tree, now, ids, leads
        self._wait, self._next = FIRST_RETRY, float("inf")

    async def _sync(self, for_users: bool) -> dict[str, int]:
        tree, http, application = self._tree, self._tree.client.http, self._tree.client.application_id or 0
        tree.allowed_installs = app_commands.AppInstallationType(guild=True, user=for_users)
        tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=for_users)
        try:
            commands = await (tree.sync() if self._leads else tree.fetch_commands())
            return {command.name: command.id for command in commands}
        except discord.HTTPException as error:
            if error.code != failures.ENTRY_POINT_MISSING or tree.translator is None:
                if for_users and failures.is_bad_body(error):
                    return await self._sync(for_users=False)
                raise
            # With Activities on, Discord adds a command that a sync must keep, and discord.py's tree cannot hold it.
            existing: list[Any] = await http.get_global_commands(application)
            kept = [command for command in existing if command["type"] == ENTRY_POINT]
            ours = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
            synced = await http.bulk_upsert_global_commands(application, [*ours, *kept])
            return {command["name"]: int(command["id"]) for command in synced}

    async def attempt(self) -> None:
        try:
            async with failures.in_time(self._tree.client):
                self._ids.update(await self._sync(permissions.user_installs(self._tree.client)))
        except failures.DISCORD_ERRORS as error:
            wait = self._wait
            log.warning("could not sync the commands, and will try again in %.0f s: %s", wait, failures.describe(error))
            self._wait, self._next = min(2 * self._wait, LAST_RETRY), self._now() + wait
        else:
            self._next = float("inf")

    async def due(self, by: float, limit: int) -> list[Due]:
        return [Due(self._next, "the commands", self.attempt)]
