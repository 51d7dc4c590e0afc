"""A position put as a question, and its answer: for a review, and for the daily puzzle."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.controls import ControlId
from bot.chat.screens.message import Item, Message, Picture, button, menu, option, rows
from bot.chat.screens.public import board_image
from bot.words import daily, lessons, names, plays
from bot.words.language import Language
from bot.words.typed_moves import MAX_LISTED
from engine.board import unlettered
from engine.computer.judge import Choice
from engine.computer.puzzles import HARDNESS
from engine.moves import Move
from engine.notation import move_code
from render.board import MAX_RINGS, Scene


def _picture(_: Language, choice: Choice, moves: Sequence[Move]) -> Picture:
    view = choice.view
    return board_image(_, Scene(view.board, view.turn, view.hand[0], choices=moves, captions=names.captions(_)))


def _buttons(_: Language, choice: Choice, answer: Callable[[str], ControlId]) -> list[Item]:
    """All alike, so that none gives the answer away."""
    labelled = ((f"{n} · {plays.label(_, choice.view.rules, m)}", m) for n, m in enumerate(choice.moves, 1))
    return rows(*(button(label, answer(move_code(move)), ButtonStyle.primary) for label, move in labelled))


def _answer(_: Language, choice: Choice, heading: str, titled: Sequence[tuple[Move, str]], worse: Move) -> Message:
    """The best play, and beside it each other that is not the same. They keep the numbers that they were asked by."""
    outcomes: dict[bytes, tuple[Move, str]] = {}
    for move, title in ((choice.best, _("Best")), *titled):
        outcomes.setdefault(unlettered(move.after), (move, title))
    ringed = choice.moves if len(choice.moves) <= MAX_RINGS else [move for move, _title in outcomes.values()]
    numbers = {unlettered(move.after): n for n, move in enumerate(ringed, 1)}
    lines = [lessons.rated_play(_, choice, numbers[outcome], *titled) for outcome, titled in outcomes.items()]
    note = "-# " + _("Each with your chance of winning after it.")
    text = names.lines(f"### {heading}", *lines, f"💡 {lessons.why(_, choice, worse)}", note)
    return Message(_picture(_, choice, ringed), text)


def review_question(_: Language, heading: str, choice: Choice, game: int, turn: int) -> Message:
    moves, rules = choice.moves, choice.view.rules
    menus = (
        menu(
            _("Choose one of {n} plays", n=len(moves)),
            controls.RETRY_PICK.id(game, turn, first),
            (option(plays.label(_, rules, move), move_code(move)) for move in moves[first : first + MAX_LISTED]),
        )
        for first in range(0, len(moves), MAX_LISTED)
    )
    tries = _buttons(_, choice, lambda code: controls.RETRY.id(game, turn, code)) if len(moves) <= MAX_RINGS else menus
    give_up = button(_("Show the answer"), controls.RETRY.id(game, turn, None))
    return Message(heading, _picture(_, choice, moves), lessons.question(_, choice), *tries, *rows(give_up))


def review_answer(_: Language, choice: Choice, made: Move, tried: Move | None) -> Message:
    heading = lessons.verdict(_, choice.right(tried)) if tried else _("The answer")
    return _answer(_, choice, heading, [(made, _("In the game")), *([(tried, _("Your try"))] if tried else [])], made)


def puzzle_question(_: Language, choice: Choice, day: int, number: int) -> Message:
    heading = f"**{daily.title(_, day)}** · {number + 1}/{len(HARDNESS)}"
    buttons = _buttons(_, choice, lambda code: controls.SOLVE.id(0, day, number, code))
    return Message(heading, _picture(_, choice, choice.moves), lessons.question(_, choice), *buttons)


def puzzle_answer(_: Language, choice: Choice, tried: Move) -> Message:
    other, title = (choice.ranked[1], _("Next best")) if tried == choice.best else (tried, _("Your try"))
    return _answer(_, choice, lessons.verdict(_, choice.right(tried)), [(other, title)], other)


def todays_puzzle(_: Language) -> Item:
    return button(_("Today’s puzzle"), controls.PUZZLE.id(0), emoji="🧩")


def puzzle_result(_: Language, day: int, right: Sequence[bool], days: int, today: int) -> Message:
    text, share = daily.result(_, day, right, days), button(_("Share"), controls.SHARE.id(0, day), ButtonStyle.success)
    if day < today:
        return Message(text, *rows(share, todays_puzzle(_)))
    return Message(names.lines(text, daily.next_opens(_, day)), *rows(share))


def puzzle_invitation(_: Language, text: str) -> Message:
    return Message(text, *rows(button(_("Play"), controls.PUZZLE.id(0), ButtonStyle.success, "🧩")))
