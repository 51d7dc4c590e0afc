"""The parts of a person's stats that only they see."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from bot.chat import controls
from bot.chat.screens.message import Message, Picture, button, rows
from bot.table.state import Table
from bot.words import lessons, standing
from bot.words.language import Language
from engine.computer.judge import Grade, grade
from render.grades import draw_grades


def grade_chart(_: Language, losses: Sequence[float]) -> Message:
    """`losses` has each game's mean, the oldest first."""
    title, mean = _("Your skill, game by game"), fmean(losses)
    summary = _(
        "Recent skill: **{grade}**, giving up {points} points of winning chance a choice",
        grade=lessons.grade(_, grade(mean)),
        points=lessons.figure(_, mean, 2),
    )
    alt = f"{title}: {', '.join(lessons.grade(_, grade(loss)) for loss in losses)}."
    draw = partial(draw_grades, title, [lessons.grade(_, each) for each in Grade], losses)
    return Message(summary, Picture("skill.png", draw, alt))


def recent_game(_: Language, table: Table, person: int, ended: float, mean_loss: float | None) -> Message:
    buttons = rows(
        None if table.rules.points else button(_("Review"), controls.REVIEW.id(table.id, None)),
        button(_("Replay"), controls.OWN_REPLAY.id(table.id)),
        button(_("Export"), controls.OWN_RECORD.id(table.id)),
    )
    return Message(standing.game_line(_, table, person, ended, mean_loss), *buttons)
