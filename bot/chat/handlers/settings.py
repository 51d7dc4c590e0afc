"""Changing a table's options, and a server's settings."""

from functools import partial
from typing import Any

from bot.chat.handlers.call import Call
from bot.chat.screens.panels import FOLLOW_DISCORD, server_panel, table_panel
from bot.table import lobby
from bot.table.refusals import require_open
from bot.table.servers import change_settings, load_settings
from bot.table.state import Pace
from bot.words.language import language
from bot.words.refusals import Refused
from engine.computer.players import Level
from engine.rules import EDITIONS, MODERN


async def show_options(call: Call) -> None:
    table = await call.table()
    require_open(table)
    await call.reply.tell(table_panel(call.language, table, call.actor))


async def _configure(call: Call, **changes: Any) -> None:
    await call.act(
        partial(lobby.configure, **changes), private=lambda table: table_panel(call.language, table, call.actor)
    )


async def set_ways(call: Call) -> None:
    edition = next((EDITIONS[value] for value in call.values if value in EDITIONS), MODERN)
    await call.act(partial(lobby.configure, rules=edition.with_variants(call.values)))


async def set_pace(call: Call) -> None:
    await _configure(call, pace=Pace(call.values[0]))


async def set_language(call: Call) -> None:
    await _configure(call, language=language(call.values[0]).code)


async def set_level(call: Call) -> None:
    await _configure(call, level=Level(call.values[0]))


async def set_first(call: Call) -> None:
    await _configure(call, first=int(call.values[0]) if call.values else None)


async def set_hints(call: Call, on: str) -> None:
    await _configure(call, hints=on == "1")


async def set_rated(call: Call, on: str) -> None:
    await _configure(call, rated=on == "1")


def _require_admin(call: Call) -> None:
    _, held = call.language, call.interaction.permissions
    call.require_server()
    if not (held.manage_guild or held.administrator):
        raise Refused(_("That takes the Manage Server permission. Ask one of this server’s admins."))


async def show_server(call: Call) -> None:
    _require_admin(call)
    await call.reply.tell(server_panel(call.language, await load_settings(call.tables.database, call.guild)))


async def set_server(call: Call, field: str, on: str = "") -> None:
    _require_admin(call)
    value: object
    match field:
        case "edition":
            value = EDITIONS[call.values[0]].name
        case "pace":
            value = Pace(call.values[0])
        case "language":
            value = None if call.values[0] == FOLLOW_DISCORD else language(call.values[0]).code
        case "channels":
            value = tuple(map(int, call.values))
        case _:
            value = on == "1"
    settings = await change_settings(call.tables.database, call.guild, **{field: value})
    await call.reply.tell(server_panel(call.language, settings), in_place=True)
