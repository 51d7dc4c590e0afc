"""One person's interaction, with what a handler needs in order to serve it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from typing import Any, TypeVar, cast

import discord

from bot.chat import places
from bot.chat.controls import Cost
from bot.chat.cooldown import OverBudget
from bot.chat.core import Core
from bot.chat.delivery import failures, permissions
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.reply import Reply
from bot.chat.screens.message import Item, Message, Part
from bot.logs import GAME
from bot.services.delivery import DeliveryResult
from bot.services.tables import Responder, Tables
from bot.store import games, guilds
from bot.store import names as stored_names
from bot.store.database import Database
from bot.store.games import Stored
from bot.store.posts import Posts, Token
from bot.table.refusals import Refusal, Why
from bot.table.server import ServerSettings
from bot.table.state import Action, Actor, Played, Table, Turn
from bot.table.venue import Venue
from bot.words.language import Language, language
from bot.words.people import tidy_name
from bot.words.reasons import unshown

Service = TypeVar("Service")


@dataclass(slots=True)
class Context:
    core: Core
    interaction: discord.Interaction
    reply: Reply
    game: int | None  # the game that a control was made for; a command means the channel's open one
    venue: Venue
    offers: Mapping[StrEnum, Item | None] = field(default_factory=dict)  # the button to go with a refusal
    spent: int = 0  # of the person's budget
    saved: bool = False
    shown: bool = False

    @property
    def database(self) -> Database:
        return self.core.database

    @property
    def tables(self) -> Tables:
        return self.core.tables

    @property
    def presenter(self) -> Presenter:
        return self.core.presenter

    @property
    def now(self) -> float:
        return self.core.now()

    def use(self, kind: type[Service]) -> Service:
        """Return one of the features' services."""
        return cast("Service", self.core.services[kind])

    def spend(self, cost: Cost) -> None:
        """Take a cost from the person's budget, or raise `OverBudget`."""
        if (until := self.core.cooldowns.spend(self.user, cost, self.now)) is not None:
            raise OverBudget(until)
        self.spent += cost

    async def settings(self) -> ServerSettings:
        """Return this server's settings, or the defaults outside one."""
        return await guilds.settings(self.database, self.venue.server)

    @property
    def language(self) -> Language:
        _ = language(self.interaction.locale.value)
        return _ if self.has_commands else _.by_buttons

    @property
    def has_commands(self) -> bool:
        return self.venue.member or self.interaction.is_user_integration()

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def bot_user(self) -> int:
        return self.interaction.client.user.id if self.interaction.client.user else 0

    @property
    def channel(self) -> int:
        return self.venue.channel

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
    def names(self) -> dict[int, str]:
        """Of everyone whom the interaction shows: its sender, and anyone picked in an option or a menu."""
        data: Any = self.interaction.data or {}
        picked = data.get("resolved", {})
        seen = {
            int(person): picked.get("members", {}).get(person, {}).get("nick")
            or user.get("global_name")
            or user["username"]
            for person, user in picked.get("users", {}).items()
        }
        seen[self.user] = self.interaction.user.display_name
        return {person: tidy for person, name in seen.items() if (tidy := tidy_name(name))}

    @property
    def actor(self) -> Actor:
        held = self.interaction.permissions
        manager = held.administrator or held.manage_channels
        manager = manager or (held.manage_threads and isinstance(self.interaction.channel, discord.Thread))
        return Actor(self.user, self.now, manager)

    @property
    def admin(self) -> bool:
        return self.interaction.permissions.manage_guild or self.interaction.permissions.administrator

    @property
    def missing_permissions(self) -> list[str]:
        held, channel = self.interaction.app_permissions, self.interaction.channel
        return permissions.missing(self.language, held, channel) if self.venue.server else []

    def room_language(self, settings: ServerSettings) -> Language:
        """For what everyone sees."""
        return language(settings.language or (self.interaction.guild_locale or self.interaction.locale).value)

    def without_deleted_channels(self, settings: ServerSettings) -> ServerSettings:
        if (guild := self.interaction.guild) is None or guild.unavailable:  # and so its channels are not known
            return settings
        return replace(settings, channels=tuple(each for each in settings.channels if guild.get_channel(each)))

    async def names_of(self, people: Collection[int]) -> dict[int, str]:
        """As they were last seen on this server."""
        return await stored_names.of_people(self.database, self.server, people) | self.names

    async def find_private_game(self) -> None:
        if stored := await places.private_game(self.database, self.interaction, self.game):
            self.venue, board, pressed = stored.table.venue, stored.posts.board, self.reply.pressed
            if board and pressed and board.id == pressed.id:
                self.reply.from_private = False  # so that nothing else takes its place

    def thread_parent(self) -> int:
        if not self.core.threads.shown:
            raise Refusal(Why.ONE_CHANNEL)
        return places.thread_parent(self.interaction)

    async def stored(self) -> Stored:
        """The game, to look at."""
        stored = await games.find(self.database, self.channel, self.game)
        GAME.set(stored.table.id)
        return stored

    async def table(self) -> Table:
        return (await self.stored()).table

    async def table_now(self) -> Table:
        """As an action would find it, with the bot's downtime taken off its clock."""
        return await self.tables.credited(await self.stored())

    def require_admin(self) -> int:
        """Gives the server."""
        server = self.server
        if not self.admin:
            raise Refusal(Why.NOT_ADMIN)
        return server

    async def tell(self, *parts: Part | Message, in_place: bool = False) -> None:
        """Answer privately. With `in_place`, a private message that was pressed turns into this one."""
        message = await self.presenter.painter.finish(self.language, Message(*parts))
        await failures.send_with_fallback(partial(self.reply.tell, in_place=in_place), message)

    async def post(self, message: Message) -> None:
        """Answer in public, with something other than a board."""
        await self.reply.post(message, or_follow_up=True)
        self.presenter.last_messages.saw(self.channel, self.interaction.id)

    def _responder(self, private: Callable[[Table], Message] | None = None) -> Responder:
        async def show(stored: Stored, turns: Sequence[Turn]) -> tuple[Posts, DeliveryResult]:
            self.saved = True
            if private:
                await self.tell(private(stored.table), in_place=True)
                stored.posts.answered(self.interaction.id)
            posts, result = await self.presenter.show(stored, turns, self.reply)
            self.shown = posts.is_up_to_date(stored.board_version) and not posts.behind
            return posts, result

        token = Token(secret=self.interaction.token, issued=self.now, interaction=self.interaction.id)
        return Responder(token, show)

    async def act(self, action: Action, private: Callable[[Table], Message] | None = None, again: bool = False) -> None:
        """Change the table and show it. The board is the answer, unless a `private` one is given."""

        def change(table: Table) -> Played:
            table = replace(table, venue=table.venue.visited(self.venue))
            return Played(table).then(lambda t: action(t, self.actor)).then(lambda t: t.with_names(self.names))

        await self.tables.change(self.channel, self.game, change, self._responder(private), show_again=again)
        await self._close()

    async def create(self, table: Table) -> None:
        await self.tables.open(replace(table, venue=self.venue).with_names(self.names), self._responder())
        await self._close()

    async def _close(self) -> None:
        if not self.reply.answered:
            await (self.reply.withdraw() if self.shown else self.tell(unshown(self.language)))
