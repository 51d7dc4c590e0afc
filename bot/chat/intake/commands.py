"""Turn the routes' commands into discord.py's command tree, and translate their texts."""

from collections.abc import Iterable
from functools import wraps
from typing import Any

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, TranslationContextLocation, locale_str

from bot.chat.context import Context
from bot.chat.core import Core
from bot.chat.intake.dispatcher import Dispatcher, unless_barred
from bot.chat.routes import CommandRoute, Routes, Suggest
from bot.words.language import ENGLISH, language

NAMES = (
    TranslationContextLocation.command_name,
    TranslationContextLocation.group_name,
    TranslationContextLocation.parameter_name,
)


class Translator(app_commands.Translator):
    """Gives discord.py the commands' names and descriptions in each language that the bot speaks."""

    async def translate(
        self, string: locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        target = language(locale.value)
        if target is ENGLISH:
            return None
        is_typed_name = context.location in NAMES and not isinstance(context.data, app_commands.ContextMenu)
        return target.command_name(string.message) if is_typed_name else target.command_help(string.message)


def _callback(dispatcher: Dispatcher, route: CommandRoute) -> Any:
    """Return what discord.py calls for a command. It has the handler's signature, from which the options are read."""

    @wraps(route.handler)
    async def callback(interaction: Interaction, *arguments: object, **options: object) -> None:
        async def handler(context: Context) -> None:
            await route.handler(context, *arguments, **options)

        await dispatcher.serve(interaction, handler if route.for_anyone else unless_barred(handler), route.cost)

    return callback


def _autocomplete(core: Core, suggest: Suggest) -> Any:
    """Return what discord.py calls to autocomplete an option."""

    async def callback(interaction: Interaction, typed: str) -> list[Choice[str]]:
        return await suggest(core, interaction, typed)

    return callback


def command_tree(
    client: discord.Client, core: Core, dispatcher: Dispatcher, routes: Iterable[Routes]
) -> app_commands.CommandTree[discord.Client]:
    """Build the command tree. A route named "sorry …" goes in the `/sorry` group, and any other at the top level."""
    tree = app_commands.CommandTree(client)
    group = app_commands.Group(name="sorry", description="Play the board game Sorry!")
    tree.add_command(group)
    for route in (route for each in routes for route in each.commands):
        callback = _callback(dispatcher, route)
        if route.description is None:
            tree.add_command(app_commands.ContextMenu(name=route.name, callback=callback))
            continue
        parent, _, name = route.name.rpartition(" ")
        command: Any = app_commands.Command(name=name, description=route.description, callback=callback)
        for option, suggest in route.suggest.items():
            command.autocomplete(option)(_autocomplete(core, suggest))
        (group if parent else tree).add_command(command)
    return tree
