"""One person's interaction, with what a handler needs in order to serve it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import discord

from bot.chat.delivery import permissions
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.reply import Reply
from bot.chat.screens.message import Message, Part
from bot.logs import GAME
from bot.services.tables import Answer, Fate, Tables
from bot.store import games
from bot.store.games import Stored
from bot.store.posts import Posts, Token
from bot.table import clock
from bot.table.refusals import Refusal, Why
from bot.table.state import Action, Actor, Played, Table, Turn
from bot.table.venue import Place, Reach, Venue
from bot.words.language import Language, language


@dataclass(slots=True)
class Call:
    interaction: discord.Interaction
    reply: Reply
    tables: Tables
    presenter: Presenter
    game: int | None  # the game that a control was made for; a command means the channel's open one
    saved: bool = False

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
    def venue(self) -> Venue:
        if (server := self.interaction.guild_id) is None:
            return Venue(Place.DM, self.channel)
        place = Place.THREAD if isinstance(self.interaction.channel, discord.Thread) else Place.CHANNEL
        return Venue(place, self.channel, server, Reach.ANSWERS if self.missing_permissions else Reach.POSTS)

    @property
    def server(self) -> int:
        """For what can only be done in one."""
        if (server := self.venue.server) is None:
            raise Refusal(Why.NOT_A_SERVER)
        return server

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
        return permissions.missing(self.language, held, channel) if self.interaction.guild_id else []

    async def table(self) -> Table:
        """The table, to look at."""
        table = (await games.find(self.tables.database, self.channel, self.game)).table
        GAME.set(table.id)
        return table

    async def tell(self, *parts: Part | Message, in_place: bool = False) -> None:
        """Answer privately. With `in_place`, a private message that was pressed turns into this one."""
        await self.reply.tell(await self.presenter.painter.finish(Message(*parts)), in_place=in_place)

    def _answer(self, private: Callable[[Table], Message] | None = None) -> Answer:
        async def show(stored: Stored, turns: Sequence[Turn]) -> tuple[Posts, Fate]:
            self.saved = True
            if private is None:
                return await self.presenter.show(stored, turns, self.reply)
            await self.tell(private(stored.table), in_place=True)
            stored.posts.pending = None
            return await self.presenter.show(stored, turns)

        token = Token(secret=self.interaction.token, issued=self.tables.now(), interaction=self.interaction.id)
        return Answer(token, show)

    async def act(self, action: Action, private: Callable[[Table], Message] | None = None, again: bool = False) -> None:
        """Change the table and show it. The board is the answer, unless a `private` one is given."""

        def change(table: Table) -> Table | Played:
            return action(clock.set_reach(table, self.venue.reach, self.tables.now()), self.actor)

        await self._close(
            await self.tables.change(self.channel, self.game, change, self._answer(private), show_again=again)
        )

    async def create(self, table: Table) -> None:
        await self._close(await self.tables.open(replace(table, venue=self.venue), self._answer()))

    async def _close(self, stored: Stored) -> None:
        _ = self.language
        if not self.reply.answered:
            unshown = _("That is saved. The board will follow as soon as Discord takes it.")
            await (self.reply.withdraw() if stored.shown else self.tell(unshown))
