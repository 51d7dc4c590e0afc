"""Changing a table's options, and a server's settings."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.controls import ServerMenu, ServerSwitch
from bot.chat.handlers import places
from bot.chat.handlers.call import Call
from bot.chat.screens.panels import FOLLOW_DISCORD, server_panel, table_panel
from bot.store import guilds
from bot.table import lobby, seating, votes
from bot.table.refusals import Refusal, require_open
from bot.table.server import ServerSettings
from bot.table.state import Action, Options, Pace
from bot.words.language import language
from bot.words.reasons import refusal
from engine.computer.players import Level
from engine.notation import COLOUR_BY_TEXT
from engine.rules import EDITIONS, MODERN


async def show_options(call: Call) -> None:
    require_open(table := await call.table())
    await call.tell(table_panel(call.language, call.actor, table))


async def from_panel(call: Call, action: Action) -> None:
    """The panel stays open, and shows the change. Some of its controls can also be on a lobby."""
    await call.act(action, partial(table_panel, call.language, call.actor) if call.reply.from_private else None)


async def _configure(call: Call, change: Callable[[Options], Options]) -> None:
    await from_panel(call, partial(lobby.configure, change=change))


async def pick_colour(call: Call) -> None:
    await from_panel(call, partial(lobby.pick_colour, colour=COLOUR_BY_TEXT.get(call.values[0])))


async def unseat(call: Call) -> None:
    await from_panel(call, partial(seating.unseat, person=int(call.values[0])))


async def set_ways(call: Call) -> None:
    rules = next((EDITIONS[value] for value in call.values if value in EDITIONS), MODERN).with_variants(call.values)
    await _configure(call, lambda options: replace(options, rules=rules))


async def set_pace(call: Call) -> None:
    await from_panel(call, partial(votes.set_pace, pace=Pace(call.values[0])))


async def agree_to_pace(call: Call, pace: Pace) -> None:
    await call.act(partial(votes.set_pace, pace=pace))


async def set_language(call: Call) -> None:
    await _configure(call, lambda options: replace(options, language=language(call.values[0]).code))


async def set_level(call: Call) -> None:
    await _configure(call, lambda options: replace(options, level=Level(call.values[0])))


async def set_first(call: Call) -> None:
    await _configure(call, lambda options: replace(options, first=int(call.values[0]) if call.values else None))


async def set_hints(call: Call, on: bool) -> None:
    await _configure(call, lambda options: replace(options, hints=on))


async def set_rated(call: Call, on: bool) -> None:
    await _configure(call, lambda options: replace(options, rated=on))


async def show_server(call: Call) -> None:
    settings = await guilds.settings(call.tables.database, call.require_admin())
    await call.tell(server_panel(call.language, call.without_deleted_channels(settings)))


async def _set_for_server(call: Call, change: Callable[[ServerSettings], ServerSettings]) -> None:
    settings = await guilds.change_settings(call.tables.database, call.require_admin(), change)
    await call.tell(server_panel(call.language, call.without_deleted_channels(settings)), in_place=True)


async def choose_for_server(call: Call, field: ServerMenu) -> None:
    def change(old: ServerSettings) -> ServerSettings:
        match field:
            case "edition":
                return replace(old, edition=EDITIONS[call.values[0]].name)
            case "pace":
                return replace(old, pace=Pace(call.values[0]))
            case "language":
                return replace(old, language=None if FOLLOW_DISCORD in call.values else language(call.values[0]).code)
            case "channels":
                return replace(old, channels=tuple(map(int, call.values)))

    await _set_for_server(call, change)


async def switch_for_server(call: Call, field: ServerSwitch, on: bool) -> None:
    def change(old: ServerSettings) -> ServerSettings:
        match field:
            case "hints":
                return replace(old, hints=on)
            case "rated":
                return replace(old, rated=on)
            case "keep_boards":
                return replace(old, keep_boards=on)
            case "threads":
                return replace(old, threads=on)

    await _set_for_server(call, change)
    if field == "threads" and on and places.text_channel(call.interaction):
        try:
            call.thread_parent()
        except Refusal as error:
            await call.tell(refusal(call.language, error, call.actor))
