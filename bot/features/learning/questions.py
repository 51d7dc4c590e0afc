"""A position put as a question, and its answer: for a review, and for the daily puzzle."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.chat.controls import ControlId
from bot.chat.screens.message import Item, Message, Picture, button, rows
from bot.chat.screens.public import board_image
from bot.features.learning import lessons
from bot.words import names, plays
from bot.words.language import Language
from engine.board import unlettered
from engine.computer.judge import Choice
from engine.moves import Move
from engine.notation import move_code
from render.board import MAX_RINGS, Scene


def picture(_: Language, choice: Choice, moves: Sequence[Move]) -> Picture:
    view = choice.view
    return board_image(_, Scene(view.board, view.turn, view.hand[0], choices=moves, captions=names.captions(_)))


def buttons(_: Language, choice: Choice, control_for: Callable[[str], ControlId]) -> list[Item]:
    """All alike, so that none gives the answer away."""
    labelled = ((f"{n} · {plays.label(_, choice.view.rules, m)}", m) for n, m in enumerate(choice.moves, 1))
    return rows(*(button(label, control_for(move_code(move)), ButtonStyle.primary) for label, move in labelled))


def answer(_: Language, choice: Choice, heading: str, titled: Sequence[tuple[Move, str]], worse: Move) -> Message:
    """The best play, and beside it each other that is not the same. They keep the numbers that they were asked by."""
    outcomes: dict[bytes, tuple[Move, str]] = {}
    for move, title in ((choice.best, _("Best")), *titled):
        outcomes.setdefault(unlettered(move.after), (move, title))
    ringed = choice.moves if len(choice.moves) <= MAX_RINGS else [move for move, _title in outcomes.values()]
    numbers = {unlettered(move.after): n for n, move in enumerate(ringed, 1)}
    lines = [lessons.rated_play(_, choice, numbers[outcome], *titled) for outcome, titled in outcomes.items()]
    note = "-# " + _("Each with your chance of winning after it.")
    text = names.lines(f"### {heading}", *lines, f"💡 {lessons.why(_, choice, worse)}", note)
    return Message(picture(_, choice, ringed), text)
