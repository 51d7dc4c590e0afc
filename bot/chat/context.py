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
from bot.chat.screens.message import Item, Message, Part, link_button, rows
from bot.logs import GAME
from bot.services.delivery import DeliveryResult
from bot.services.tables import Responder, Tables
from bot.store import games, guilds
from bot.store import names as stored_names
from bot.store.database import Database
from bot.store.games import StoredGame
from bot.store.posts import Posts, Token
from bot.table.refusals import Refusal, Why
from bot.table.server import ServerSettings
from bot.table.state import Action, Actor, Played, Table, Turn
from bot.table.venue import Venue
from bot.words.language import Language, language
from bot.words.people import tidy_name
from bot.words.reasons import board_not_shown

Service = TypeVar("Service")


@dataclass(slots=True)
class Context:
    """A handler's first argument: who is acting and where, and the methods to change the game and to answer."""

    core: Core
    interaction: discord.Interaction
    reply: Reply
    game: int | None  # the game that a control was made for; a command means the channel's open one
    venue: Venue
    offers: Mapping[StrEnum, Item | None] = field(default_factory=dict)  # the button to go with a refusal
    spent: int = 0  # points taken from the person's budget, to refund if the handler fails
    saved: bool = False  # whether a change to the table has been stored
    shown: bool = False  # whether the channel's board shows that change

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
        until = self.core.cooldowns.spend(self.user, cost, self.now)
        if until is not None:
            raise OverBudget(until)
        self.spent += cost

    async def settings(self) -> ServerSettings:
        """Return this server's settings, or the defaults outside one. Without the bot, only its language holds."""
        if places.has_commands_only(self.interaction):
            return ServerSettings(language=(await guilds.settings(self.database, self.venue.guest_of)).language)
        return await guilds.settings(self.database, self.venue.server)

    @property
    def language(self) -> Language:
        """The person's own language. If they have no slash commands, its texts speak of buttons instead."""
        _ = language(self.interaction.locale.value)
        return _ if self.has_commands else _.by_buttons

    @property
    def has_commands(self) -> bool:
        """Whether the person can use the bot's slash commands here."""
        return self.venue.member or self.interaction.is_user_integration() or places.has_commands_only(self.interaction)

    @property
    def invite_button(self) -> Item | None:
        """The button that adds the bot, if this server has only its commands."""
        _ = self.language
        if not places.has_commands_only(self.interaction):
            return None
        return link_button(_("Add the bot to this server"), permissions.invite_link(self.interaction.client))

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
        """The server's id, for what can only be done in a server. Anywhere else it raises `Refusal`."""
        server = self.venue.server
        if server is None:
            raise Refusal(Why.NOT_A_SERVER)
        return server

    @property
    def values(self) -> list[str]:
        """The values that were chosen in a menu."""
        chosen = self.interaction.data and self.interaction.data.get("values")
        return [str(value) for value in chosen] if isinstance(chosen, list) else []

    @property
    def names(self) -> dict[int, str]:
        """The display names that the interaction carries: its sender's, and those of anyone picked in it, by id."""
        data: Any = self.interaction.data or {}
        picked = data.get("resolved", {})
        seen = {}
        for person, user in picked.get("users", {}).items():
            nickname = picked.get("members", {}).get(person, {}).get("nick")
            seen[int(person)] = nickname or user.get("global_name") or user["username"]
        seen[self.user] = self.interaction.user.display_name
        tidied = {person: tidy_name(name) for person, name in seen.items()}
        return {person: name for person, name in tidied.items() if name}

    @property
    def actor(self) -> Actor:
        """The person as the table's rules see them: who, when, and whether they manage this channel."""
        held = self.interaction.permissions
        manager = held.administrator or held.manage_channels
        manager = manager or (held.manage_threads and isinstance(self.interaction.channel, discord.Thread))
        return Actor(self.user, self.now, manager)

    @property
    def admin(self) -> bool:
        """Whether the person may change the server's settings."""
        return self.interaction.permissions.manage_guild or self.interaction.permissions.administrator

    @property
    def missing_permissions(self) -> list[str]:
        """The names of the permissions that the bot needs here and lacks."""
        held = self.interaction.app_permissions
        channel = self.interaction.channel
        return permissions.missing(self.language, held, channel) if self.venue.server else []

    def public_language(self, settings: ServerSettings) -> Language:
        """Return the language for messages that everyone sees: the server's if it has chosen one, or the person's."""
        chosen = settings.language or places.locale_chosen_for(self.interaction)
        return language(chosen or self.interaction.locale.value)

    def without_deleted_channels(self, settings: ServerSettings) -> ServerSettings:
        """Return the settings with any deleted channel dropped from the list of allowed ones."""
        guild = self.interaction.guild
        if guild is None or guild.unavailable:  # its channels are not known
            return settings
        return replace(settings, channels=tuple(each for each in settings.channels if guild.get_channel(each)))

    async def names_of(self, people: Collection[int]) -> dict[int, str]:
        """Return people's names as they were last seen on this server, along with those in this interaction."""
        return await stored_names.of_people(self.database, self.server, people) | self.names

    async def find_private_game(self) -> None:
        """Switch this context to the person's private game, if that is the one that they mean."""
        if stored := await places.private_game(self.database, self.interaction, self.game):
            self.venue = stored.table.venue
            board = stored.posts.board
            pressed = self.reply.pressed
            if board and pressed and board.id == pressed.id:
                self.reply.from_private = False  # it is the board, so no private answer may replace it

    def thread_parent(self) -> int:
        """Return the channel in which to make a thread, or raise `Refusal` if none can be made."""
        if not self.core.threads.supported:
            raise Refusal(Why.ONE_CHANNEL)
        return places.thread_parent(self.interaction)

    def can_make_thread(self) -> bool:
        """Return whether a thread can be made here, as far as the bot can tell without a request."""
        try:
            return not self.core.threads.lacks_permission(self.thread_parent())
        except Refusal:
            return False

    async def stored(self) -> StoredGame:
        """Read the game that this interaction is about. To change it, use `act`."""
        stored = await games.find(self.database, self.channel, self.game)
        GAME.set(stored.table.id)
        return stored

    async def table(self) -> Table:
        return (await self.stored()).table

    async def table_now(self) -> Table:
        """Return the table as an action would find it, with the bot's downtime taken off its clock."""
        return await self.tables.credited(await self.stored())

    async def is_barred(self, person: int, server: int | None = None) -> bool:
        """Return whether a person is barred on a server, which is this one unless another is given."""
        server = server or self.venue.server
        return server is not None and await self.core.is_barred(server, person)

    def require_admin(self) -> int:
        """Return the server's id, or raise `Refusal` unless the person may change its settings."""
        server = self.server
        if not self.admin:
            raise Refusal(Why.NOT_ADMIN)
        return server

    async def tell(self, *parts: Part | Message, in_place: bool = False) -> None:
        """Answer privately. With `in_place`, a private message that was pressed turns into this one."""
        message = await self.presenter.painter.draw_pictures(self.language, Message(*parts))
        await failures.send_with_fallback(partial(self.reply.tell, in_place=in_place), message)

    async def post(self, message: Message) -> None:
        """Answer in public, with something other than a board."""
        await self.reply.post(await self.presenter.painter.draw_pictures(self.language, message), or_follow_up=True)
        self.presenter.last_messages.saw(self.channel, self.interaction.id)

    def _responder(self, private: Callable[[Table], Message] | None = None) -> Responder:
        """Return what `Tables` uses to answer this interaction once the change has been saved."""

        async def show(stored: StoredGame, turns: Sequence[Turn]) -> tuple[Posts, DeliveryResult]:
            self.saved = True
            if private:
                await self.tell(private(stored.table), in_place=True)
                stored.posts.answered(self.interaction.id)
            posts, result = await self.presenter.show(stored, turns, self.reply)
            self.shown = posts.is_up_to_date(stored.board_version) and not posts.behind
            return posts, result

        token = Token(secret=self.interaction.token, issued=self.now, interaction=self.interaction.id)
        return Responder(token, show)

    async def act(
        self, action: Action, private: Callable[[Table], Message] | None = None, again: bool = False
    ) -> Table:
        """Apply an action to the table, save it, show the result, and return it.

        The board is the answer, unless `private` is given to make a private one. With `again`, the board is shown even
        if nothing on it has changed.
        """

        def change(table: Table) -> Played:
            table = replace(table, venue=table.venue.visited(self.venue))
            played = Played(table).then(lambda current: action(current, self.actor))
            return played.then(lambda current: current.with_names(self.names))

        stored = await self.tables.change(
            self.channel, self.game, change, self._responder(private), by=self.user, show_again=again
        )
        await self._ensure_answered()
        return stored.table

    async def offer_invite(self) -> None:
        """Offer the link that adds the bot, if this server has only its commands."""
        _ = self.language
        if invite := self.invite_button:
            limits = _(
                "This server has the bot’s commands, but not the bot itself. You can play, with no clock, ratings or "
                "tournaments. Someone with Manage Server can add it."
            )
            await self.tell(limits, *rows(invite))

    async def create(self, table: Table) -> None:
        """Save a new table in this place, and show it as the answer."""
        await self.tables.open(replace(table, venue=self.venue).with_names(self.names), self._responder())
        await self._ensure_answered()

    async def _ensure_answered(self) -> None:
        """Finish an interaction that has no answer yet: silently if the board was shown, and else by saying so."""
        if self.reply.answered:
            return
        if self.shown:
            await self.reply.withdraw()
        else:
            await self.tell(board_not_shown(self.language))
