"""Add to simcord's page the things that Discord's own app does and the page does not."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from zlib import crc32

import discord
import simcord
from simcord.components import walk_components
from simcord.interactions import parse_option_input
from simcord.preview import _actions
from simcord.preview._server import PreviewServer

from bot.chat.client import SorryBot
from bot.demo.typed import Json, choice, read_command

SLASH_COMMAND = discord.AppCommandType.chat_input.value


def _translated(spec: Json, locale: str) -> Json:
    """Return a command, an option or a choice as a reader in that locale sees it."""
    texts = {key: spec.get(f"{key}_localizations", {}).get(locale) for key in ("name", "description")}
    lists = {key: [_translated(each, locale) for each in spec.get(key, ())] for key in ("options", "choices")}
    return spec | {key: value for key, value in (texts | lists).items() if value}


def _name_in_english(used: Json, specs: Sequence[Json], locale: str) -> None:
    """Rename a used command and its options to English, in place, as Discord does before it sends them to a bot."""
    spec = next(spec for spec in specs if used["name"] in (spec["name"], _translated(spec, locale)["name"]))
    used["name"] = spec["name"]
    for option in used.get("options", ()):
        _name_in_english(option, spec["options"], locale)


def _act_while_the_page_is_behind() -> None:
    """Stop the page from dropping what is done just after any message changes, as when a computer moves."""
    specs = _actions.ACTION_SPECS
    kinds = ("click", "select", "autocomplete_command", "run_command", "send_message")
    _actions.ACTION_SPECS = {**specs, **{kind: replace(specs[kind], revision_bound=False) for kind in kinds}}


class ClientSide:
    """The patches that make simcord act like Discord's app: typed commands, translations and private messages."""

    def __init__(
        self,
        env: simcord.Env,
        channel: simcord.ChannelHandle,
        viewers: Sequence[simcord.MemberActor],
        locale: discord.Locale,
    ) -> None:
        self._backend = env.backend
        self._channel = channel
        self._locale = locale
        self._viewers = {viewer.id: viewer for viewer in viewers}
        registered = self._backend.commands[None].values()
        self._commands = [command for command in registered if command["type"] == SLASH_COMMAND]
        self._offer_translated_commands()
        self._number_controls_by_their_ids()
        _act_while_the_page_is_behind()
        for viewer in viewers:
            viewer.send = partial(self._send, viewer, viewer.send)  # type: ignore[method-assign]
        PreviewServer._STATIC_FILES |= {"/simcord.js": "app.js", "/app.js": str(Path(__file__).with_name("page.js"))}

    async def _send(self, viewer: simcord.MemberActor, chat: Any, channel: Any, text: str, **options: Any) -> Any:
        """Run a text as a command if it is one, and otherwise send it as chat. Return a message for the page to show.

        The page sends as chat any command that was not picked from its list.
        """
        command = read_command(text, self._commands) if text.startswith("/") else None
        if command is None:
            return await chat(channel, text, **options)
        name, typed = command
        people = {person.name.lower(): person for person in self._viewers.values()}
        values: dict[str, Any] = {}
        for option, value in typed:
            if option["type"] == discord.AppCommandOptionType.user.value:
                values[option["name"]] = people.get(value.lstrip("@").lower(), value)
            else:
                values[option["name"]] = parse_option_input(name, option, choice(option, value))
        await viewer.slash(channel, name, **values)
        return channel.history(viewer=viewer)[-1]

    def _offer_translated_commands(self) -> None:
        """List the translated commands beside the English ones, since Discord accepts either name."""
        listed = self._backend.commands[None]
        for command in self._commands:
            local = _translated(command, self._locale.value)
            if local["name"] != command["name"]:
                local["id"] = str(self._backend.snowflake())
            elif local != command:
                names = {option["name"] for option in local["options"]}
                local["options"] += [each for each in command["options"] if each["name"] not in names]
            listed[local["name"], local["type"]] = local

    def _number_controls_by_their_ids(self) -> None:
        """Number each control from its custom id, so that a later board's controls never reuse a number.

        The page knows a control, and keeps a menu's choice, by that number.
        """
        edit = self._backend.edit_message

        def edit_message(channel_id: int, message_id: int, fields: Json) -> Any:
            for component in walk_components(fields.get("components") or []):
                if "custom_id" in component:
                    component["id"] = 1000 + crc32(component["custom_id"].encode()) // 4
            return edit(channel_id, message_id, fields)

        self._backend.edit_message = edit_message  # type: ignore[method-assign]

    def _dismiss_private(self, user: int) -> None:
        for message in self._channel.history(viewer=self._viewers[user]):
            if message.flags.ephemeral:
                self._backend.delete_message(self._channel.id, message.id)

    def prepare(self, interaction: discord.Interaction) -> None:
        """Give an interaction the demo's locale and English command names, and clear old private messages."""
        interaction.locale = interaction.guild_locale = self._locale
        data: Any = interaction.data
        if data.get("type") == SLASH_COMMAND:  # or its autocomplete
            _name_in_english(data, self._commands, self._locale.value)
        # When someone goes back to the board, their private messages would push it out of sight.
        from_private = interaction.message and interaction.message.flags.ephemeral
        if interaction.type is not discord.InteractionType.autocomplete and not from_private:
            self._dismiss_private(interaction.user.id)


class DemoBot(SorryBot):
    """The real bot, with each interaction passed through `ClientSide.prepare` first."""

    client_side: ClientSide

    def dispatch(self, event: str, /, *arguments: Any, **options: Any) -> None:
        if event == "interaction":  # a command's task exists by now, and has yet to run
            self.client_side.prepare(arguments[0])
        super().dispatch(event, *arguments, **options)
