"""A tournament's one message, and its podium."""

from collections.abc import Mapping
from functools import partial

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.screens.message import Message, Picture, button, rows
from bot.table.refusals import Why
from bot.table.state import Table
from bot.table.tournament import Stage, Tournament
from bot.words import tournament as words
from bot.words.language import language
from render.podium import draw_podium

PER_PAGE = 16


def bulletin_message(event: Tournament, playing: Mapping[int, Table], thread_error: Why | None = None) -> Message:
    _, number, stage = language(event.options.language), event.id, event.stage
    if not (event.open or event.champion):
        return Message(words.headline(_, event))
    more_rounds, waiting = event.open and event.round < event.rounds, stage in (Stage.SIGN_UP, Stage.INTERVAL)
    start = _("Next round now") if event.heats else _("Start")
    buttons = rows(
        button(_("Join"), controls.SIGN_UP.id(number), ButtonStyle.primary) if more_rounds else None,
        button(_("Leave"), controls.WITHDRAW.id(number)) if more_rounds else None,
        button(start, controls.BEGIN.id(number, event.round + 1), ButtonStyle.success) if waiting else None,
        button(_("All standings"), controls.STANDINGS.id(number, 0)) if event.heats else None,
        button(_("End early"), controls.CALL_OFF.id(number, None)) if event.open else None,
    )
    if stage is Stage.SIGN_UP:
        return Message(words.sign_up(_, event), *buttons)
    return Message(
        words.headline(_, event),
        words.thread_error(_, thread_error),
        words.tables(_, event, playing) if event.open else None,
        words.standings(_, event, 0, PER_PAGE) if any(heat.scores for heat in event.heats) else None,
        *buttons,
    )


def podium_message(event: Tournament) -> Message:
    _, top = language(event.options.language), [row for row in event.standings[:3] if row.points]
    heading, alt, steps = words.podium(_, event, top)
    draw = partial(draw_podium, _("Tournament champion"), [words.points(_, row.points) for row in top])
    return Message(heading, Picture("podium.png", draw, alt), steps, words.scoring(_))
