"""A tournament's one message, and its podium."""

from collections.abc import Mapping
from functools import partial

from discord import ButtonStyle

from bot.chat.controls import Control, Cost, Stakes
from bot.chat.screens.message import Message, Picture, button, rows
from bot.features.tournaments import words
from bot.features.tournaments.lifecycle import Stage, Tournament
from bot.table.refusals import Why
from bot.table.state import Table
from bot.words.language import language
from render.podium import draw_podium

PER_PAGE = 16

# These controls carry the tournament's id where others carry a game's.
SIGN_UP = Control[()]("enter")
WITHDRAW = Control[()]("withdraw")
BEGIN = Control[int]("round")  # the round's number
STANDINGS = Control[int]("standings", Cost.LOOK)  # the page
CALL_OFF = Control[int | None]("calloff")  # the round in which it was confirmed, or None to ask first
# This one carries a game's id.
RESIGN_AND_WITHDRAW = Control[Stakes]("quit")


def tournament_message(
    tournament: Tournament, playing: Mapping[int, Table], thread_error: Why | None = None
) -> Message:
    """Make the one message that shows a tournament at every stage, with the buttons for that stage."""
    _ = language(tournament.options.language)
    if not (tournament.open or any(heat.scores for heat in tournament.heats)):
        return Message(words.headline(_, tournament))
    more_rounds = tournament.open and tournament.round < tournament.rounds
    waiting = tournament.stage in (Stage.SIGN_UP, Stage.INTERVAL)
    start = _("Next round now") if tournament.heats else _("Start")
    buttons = rows(
        button(_("Join"), SIGN_UP.id(tournament.id), ButtonStyle.primary) if more_rounds else None,
        button(_("Leave"), WITHDRAW.id(tournament.id)) if more_rounds else None,
        button(start, BEGIN.id(tournament.id, tournament.round + 1), ButtonStyle.success) if waiting else None,
        button(_("All standings"), STANDINGS.id(tournament.id, 0)) if tournament.heats else None,
        button(_("End early"), CALL_OFF.id(tournament.id, None)) if tournament.open else None,
    )
    if tournament.stage is Stage.SIGN_UP:
        return Message(words.sign_up(_, tournament), *buttons)
    return Message(
        words.headline(_, tournament),
        words.thread_error(_, thread_error),
        words.tables(_, tournament, playing) if tournament.open else None,
        words.standings(_, tournament, 0, PER_PAGE) if any(heat.scores for heat in tournament.heats) else None,
        *buttons,
    )


def podium_message(tournament: Tournament) -> Message:
    """Make the message that shows the top three, leaving out anyone with no points."""
    _ = language(tournament.options.language)
    top = [row for row in tournament.standings[:3] if row.points]
    heading, alt, steps = words.podium(_, tournament, top)
    draw = partial(draw_podium, _("Tournament champion"), [words.points(_, row.points) for row in top])
    return Message(heading, Picture("podium.png", draw, alt), steps, words.scoring(_))
