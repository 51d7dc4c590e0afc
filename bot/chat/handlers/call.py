"""One person's interaction, with what a handler needs in order to serve it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import discord

from bot.chat.delivery import permissions
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.reply import Reply
from bot.chat.screens.message import Message
from bot.logs import GAME
from bot.table import clock
from bot.table.state import Action, Actor, Table
from bot.table.stored import Stored
from bot.table.tables import Receipt, Tables
from bot.words.language import Language, language
from bot.words.refusals import Refused


@dataclass(slots=True)
class Call:
    interaction: discord.Interaction
    reply: Reply
    presenter: Presenter
    game: int | None = None  # the game that a control was made for; a command means the channel's open one
    saved: bool = False

    @property
    def tables(self) -> Tables:
        return self.presenter.tables

    @property
    def language(self) -> Language:
        return language(self.interaction.locale.value)

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def channel(self) -> int:
        return self.interaction.channel_id or 0

    @property
    def guild(self) -> int:
        return self.interaction.guild_id or 0

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu."""
        chosen = self.interaction.data and self.interaction.data.get("values")
        return [str(value) for value in chosen] if isinstance(chosen, list) else []

    @property
    def actor(self) -> Actor:
        held = self.interaction.permissions
        manager = held.administrator or held.manage_channels
        manager = manager or (held.manage_threads and isinstance(self.interaction.channel, discord.Thread))
        return Actor(self.user, self.tables.now(), manager)

    @property
    def missing_permissions(self) -> list[str]:
        held, channel = self.interaction.app_permissions, self.interaction.channel
        return permissions.missing(self.language, held, channel) if self.guild else []

    def require_server(self) -> None:
        _ = self.language
        if not self.guild:
            raise Refused(_("That belongs to a server. Use it in one of the server’s channels."))

    @property
    def _receipt(self) -> Receipt:
        return self.interaction.id, self.interaction.token

    async def _find(self) -> Stored:
        stored = await self.tables.find(self.channel, self.game)
        GAME.set(stored.table.id)
        return stored

    async def table(self) -> Table:
        """The table, to look at."""
        return (await self._find()).table

    async def act(self, action: Action, private: Callable[[Table], Message | str] | None = None) -> None:
        """Change the table and show it. The board is the answer, unless a `private` one is given."""

        def change(table: Table) -> Table:
            actor = self.actor
            return clock.set_muted(action(table, actor), bool(self.missing_permissions), actor.now)

        async with self.tables.lock(self.channel):
            stored = await self._find()
            stored = await self.tables.change(await self.presenter.recover(stored), change, self._receipt)
            self.saved = True
            if private is None:
                await self._show(stored)
                return
            try:
                await self.reply.tell(private(stored.table), in_place=True)
            finally:
                await self.presenter.show(Stored(stored.table, replace(stored.screen, pending=None)))

    async def create(self, table: Table) -> None:
        GAME.set(table.id)
        async with self.tables.lock(self.channel):
            stored = await self.tables.create(replace(table, muted=bool(self.missing_permissions)), self._receipt)
            self.saved = True
            await self._show(stored)

    async def _show(self, stored: Stored) -> None:
        _ = self.language
        if not (await self.presenter.show(stored, self.reply)).shown:
            await self.reply.tell(_("That is saved. The board will follow as soon as Discord takes it."))
        elif not self.reply.answered:
            await self.reply.withdraw()
