"""Changing a table's options."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.handlers.call import Call
from bot.chat.screens.panels import table_panel
from bot.table import lobby, seating, votes
from bot.table.refusals import require_open
from bot.table.state import Action, Options, Pace
from bot.words.language import language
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
