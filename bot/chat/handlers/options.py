"""Changing a table's options."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.chat.context import Context
from bot.chat.routes import Routes
from bot.chat.screens.lobby import COLOUR, OPTIONS, WAYS
from bot.chat.screens.panels import FIRST, HINTS, LANGUAGE, LEVEL, PACE, RATED, REMOVE, UNSEAT, table_panel
from bot.chat.screens.public import AGREE_PACE
from bot.table import lobby, seating, votes
from bot.table.refusals import require_open
from bot.table.state import Action, Options, Pace
from bot.words.language import language
from engine.computer.players import Level
from engine.notation import COLOUR_BY_TEXT
from engine.rules import EDITIONS, MODERN

routes = Routes()


@routes.on(OPTIONS)
async def show_options(context: Context) -> None:
    table = await context.table()
    require_open(table)
    await context.tell(table_panel(context.language, context.actor, table))


async def from_panel(context: Context, action: Action) -> None:
    """Apply an action, and refresh the private panel if it came from there. Some controls are also on the lobby."""
    panel = partial(table_panel, context.language, context.actor) if context.reply.from_private else None
    await context.act(action, private=panel)


async def _configure(context: Context, change: Callable[[Options], Options]) -> None:
    await from_panel(context, partial(lobby.configure, change=change))


@routes.on(COLOUR)
async def pick_colour(context: Context) -> None:
    await from_panel(context, partial(lobby.pick_colour, colour=COLOUR_BY_TEXT.get(context.values[0])))


@routes.on(UNSEAT)
async def unseat(context: Context) -> None:
    await from_panel(context, partial(seating.unseat, person=int(context.values[0])))


@routes.on(WAYS)
async def set_ways(context: Context) -> None:
    """Set the edition and the variants, which share one menu."""
    edition = next((EDITIONS[value] for value in context.values if value in EDITIONS), MODERN)
    rules = edition.with_variants(context.values)
    await _configure(context, lambda options: replace(options, rules=rules))


@routes.on(PACE)
async def set_pace(context: Context) -> None:
    await from_panel(context, partial(votes.set_pace, pace=Pace(context.values[0])))


@routes.on(AGREE_PACE)
async def agree_to_pace(context: Context, pace: Pace) -> None:
    await context.act(partial(votes.set_pace, pace=pace))


@routes.on(LANGUAGE)
async def set_language(context: Context) -> None:
    await _configure(context, lambda options: replace(options, language=language(context.values[0]).code))


@routes.on(LEVEL)
async def set_level(context: Context) -> None:
    await _configure(context, lambda options: replace(options, level=Level(context.values[0])))


@routes.on(FIRST)
async def set_first(context: Context) -> None:
    first = int(context.values[0]) if context.values else None
    await _configure(context, lambda options: replace(options, first=first))


@routes.on(HINTS)
async def set_hints(context: Context, on: bool) -> None:
    await _configure(context, lambda options: replace(options, hints=on))


@routes.on(RATED)
async def set_rated(context: Context, on: bool) -> None:
    await _configure(context, lambda options: replace(options, rated=on))


@routes.on(REMOVE)
async def remove_computer(context: Context) -> None:
    await from_panel(context, lobby.remove_computer)
