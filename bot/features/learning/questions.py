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
    """Draw the position, with the given plays marked on it."""
    view = choice.view
    return board_image(_, Scene(view.board, view.turn, view.hand[0], choices=moves, captions=names.captions(_)))


def buttons(_: Language, choice: Choice, control_for: Callable[[str], ControlId]) -> list[Item]:
    """Make a button for each play. They all have one style, so that none gives the answer away."""
    made = []
    for number, move in enumerate(choice.moves, 1):
        label = f"{number} · {plays.label(_, choice.view.rules, move)}"
        made.append(button(label, control_for(move_code(move)), ButtonStyle.primary))
    return rows(*made)


def answer(_: Language, choice: Choice, heading: str, titled: Sequence[tuple[Move, str]]) -> Message:
    """Make the message that compares the best play with those in `titled`, each above the reason why it is worse.

    Plays with the same outcome are listed once. If the question numbered the plays, they keep those numbers.
    """
    outcomes: dict[bytes, tuple[Move, str]] = {}
    for move, title in ((choice.best, _("Best")), *titled):
        outcomes.setdefault(unlettered(move.after), (move, title))
    ringed = choice.moves if len(choice.moves) <= MAX_RINGS else [move for move, _title in outcomes.values()]
    numbers = {unlettered(move.after): n for n, move in enumerate(ringed, 1)}
    lines = []
    for outcome, (move, title) in outcomes.items():
        lines.append(lessons.rated_play(_, choice, numbers[outcome], move, title))
        if not choice.right(move):
            lines.append(f"💡 {lessons.why(_, choice, move)}")
    note = "-# " + _("Each with your chance of winning after it.")
    text = names.lines(f"### {heading}", *lines, note)
    return Message(picture(_, choice, ringed), text)
