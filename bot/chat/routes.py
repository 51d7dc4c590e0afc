"""Decorators that tie a module's handlers to the commands and controls that they serve."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple, TypeAlias, TypeVar

import discord
from discord.app_commands import Choice

from bot.chat.context import Context
from bot.chat.controls import Arguments, Control, Cost
from bot.chat.core import Core

# Takes a context, and then a control's arguments or a command's options.
Handler: TypeAlias = Callable[..., Awaitable[None]]
# Returns autocomplete's entries for what has been typed so far.
Suggest: TypeAlias = Callable[[Core, discord.Interaction, str], Awaitable[list[Choice[str]]]]

AnyHandler = TypeVar("AnyHandler", bound=Handler)


class CommandRoute(NamedTuple):
    """A command. Its options are its handler's parameters, read by discord.py as for any command."""

    name: str  # in full, as in "sorry new"
    description: str | None  # None for a user command, in the context menu on a person
    handler: Handler
    cost: Cost
    suggest: Mapping[str, Suggest]  # autocomplete, by the option's name
    for_anyone: bool = False  # it also serves a person who is barred


class ControlRoute(NamedTuple):
    """A button or a menu, and its handler."""

    control: Control[*tuple[Any, ...]]
    handler: Handler


class Routes:
    """The commands and controls of one module. The bot serves them once the module's `routes` are listed."""

    def __init__(self) -> None:
        self.commands: list[CommandRoute] = []
        self.controls: list[ControlRoute] = []

    def on(
        self, control: Control[*Arguments]
    ) -> Callable[[Callable[[Context, *Arguments], Awaitable[None]]], Callable[[Context, *Arguments], Awaitable[None]]]:
        """Decorate the handler of a button or a menu. One that takes the wrong arguments fails the type check."""

        def register(handler: AnyHandler) -> AnyHandler:
            self.controls.append(ControlRoute(control, handler))
            return handler

        return register

    def command(
        self, name: str, description: str, cost: Cost = Cost.FREE, *, for_anyone: bool = False, **suggest: Suggest
    ) -> Callable[[AnyHandler], AnyHandler]:
        """Decorate the handler of a slash command. Any further keyword gives an option its autocomplete."""
        return self._command_decorator(name, description, cost, suggest, for_anyone)

    def person_menu(self, name: str, cost: Cost) -> Callable[[AnyHandler], AnyHandler]:
        """Decorate the handler of a user command, which is in the context menu on a person."""
        return self._command_decorator(name, None, cost, {})

    def _command_decorator(
        self, name: str, description: str | None, cost: Cost, suggest: Mapping[str, Suggest], for_anyone: bool = False
    ) -> Callable[[AnyHandler], AnyHandler]:
        def register(handler: AnyHandler) -> AnyHandler:
            self.commands.append(CommandRoute(name, description, handler, cost, suggest, for_anyone))
            return handler

        return register
