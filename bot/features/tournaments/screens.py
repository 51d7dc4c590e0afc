"""A tournament's one message, and its podium."""

from collections.abc import Mapping
from functools import partial

from discord import ButtonStyle

from bot.chat.controls import Control, Cost
from bot.chat.screens.message import Message, Picture, button, rows
from bot.features.tournaments import words
from bot.features.tournaments.lifecycle import Stage, Tournament
from bot.table.refusals import Why
from bot.table.state import Table
from bot.words.language import language
from render.podium import draw_podium

PER_PAGE = 16

# In these ids, GAME is the tournament.
SIGN_UP = Control[()]("enter")
WITHDRAW = Control[()]("withdraw")
BEGIN = Control[int]("round")  # its number
STANDINGS = Control[int]("standings", Cost.LOOK)  # the page
CALL_OFF = Control[int | None]("calloff")  # the round in which it asked; without one, the button asks first


def tournament_message(
    tournament: Tournament, playing: Mapping[int, Table], thread_error: Why | None = None
) -> Message:
    _, number, stage = language(tournament.options.language), tournament.id, tournament.stage
    if not (tournament.open or tournament.champion):
        return Message(words.headline(_, tournament))
    more_rounds, waiting = (
        tournament.open and tournament.round < tournament.rounds,
        stage in (Stage.SIGN_UP, Stage.INTERVAL),
    )
    start = _("Next round now") if tournament.heats else _("Start")
    buttons = rows(
        button(_("Join"), SIGN_UP.id(number), ButtonStyle.primary) if more_rounds else None,
        button(_("Leave"), WITHDRAW.id(number)) if more_rounds else None,
        button(start, BEGIN.id(number, tournament.round + 1), ButtonStyle.success) if waiting else None,
        button(_("All standings"), STANDINGS.id(number, 0)) if tournament.heats else None,
        button(_("End early"), CALL_OFF.id(number, None)) if tournament.open else None,
    )
    if stage is Stage.SIGN_UP:
        return Message(words.sign_up(_, tournament), *buttons)
    return Message(
        words.headline(_, tournament),
        words.thread_error(_, thread_error),
        words.tables(_, tournament, playing) if tournament.open else None,
        words.standings(_, tournament, 0, PER_PAGE) if any(heat.scores for heat in tournament.heats) else None,
        *buttons,
    )


def podium_message(tournament: Tournament) -> Message:
    _, top = language(tournament.options.language), [row for row in tournament.standings[:3] if row.points]
    heading, alt, steps = words.podium(_, tournament, top)
    draw = partial(draw_podium, _("Tournament champion"), [words.points(_, row.points) for row in top])
    return Message(heading, Picture("podium.png", draw, alt), steps, words.scoring(_))
