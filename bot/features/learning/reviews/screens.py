"""A review's question and answer, and the parts of a person's stats that come from their reviews."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from bot.chat.controls import Control, Cost
from bot.chat.screens.message import Item, Message, Picture, button, menu, option, pager, rows
from bot.features.learning import lessons, questions
from bot.table.results import Outcome, result_of
from bot.table.state import Table
from bot.words import finale, grades, names, plays
from bot.words.language import Language
from bot.words.typed_moves import MAX_LISTED
from engine.computer.judge import Choice, Grade, grade
from engine.moves import Move
from engine.notation import move_code
from render.board import MAX_RINGS
from render.grades import draw_grades

# These controls carry the id of a game that the person has played, which may have been in any channel.
REVIEW = Control[int | None]("review", Cost.LOOK)  # the turn of the mistake just seen; without one, from the start
RETRY = Control[int, str | None]("retry")  # the turn, and the move's code; without one, it gives up
RETRY_PICK = Control[int]("repick")  # the turn
RETRY_PAGE = Control[int, int]("repage")  # the turn, and a page of its plays
OWN_REPLAY = Control[()]("rerun", Cost.REPLAY)
OWN_RECORD = Control[()]("record", Cost.EXPORT)


def _paged_menu(_: Language, choice: Choice, game: int, turn: int, page: int) -> list[Item]:
    """Return a menu of one page of the plays. All of them at once could be more than a message may hold."""
    listed = choice.moves[page * MAX_LISTED :][:MAX_LISTED]
    options = (option(plays.label(_, choice.view.rules, move), move_code(move)) for move in listed)
    return [
        menu(_("Choose one of {n} plays", n=len(choice.moves)), RETRY_PICK.id(game, turn), options),
        *pager(_, partial(RETRY_PAGE.id, game, turn), page, (len(choice.moves) - 1) // MAX_LISTED),
    ]


def review_question(_: Language, heading: str, choice: Choice, game: int, turn: int, page: int = 0) -> Message:
    """Make the message that asks for a better play: by buttons if the plays are few, and otherwise by a menu."""
    moves = choice.moves
    if len(moves) <= MAX_RINGS:
        tries = questions.buttons(_, choice, lambda code: RETRY.id(game, turn, code))
    else:
        tries = _paged_menu(_, choice, game, turn, page)
    give_up = button(_("Show the answer"), RETRY.id(game, turn, None))
    return Message(heading, questions.picture(_, choice, moves), lessons.question(_, choice), *tries, *rows(give_up))


def review_answer(_: Language, choice: Choice, made: Move, tried: Move | None) -> Message:
    """Make the message that compares the best play with the one made in the game, and with any new try."""
    heading = _("The answer")
    titled = [(made, _("In the game"))]
    if tried:
        heading = lessons.verdict(_, choice.right(tried))
        titled.append((tried, _("Your try")))
    return questions.answer(_, choice, heading, titled)


def grade_chart(_: Language, losses: Sequence[float]) -> Message:
    """Make the chart of a person's skill. `losses` holds each game's mean loss, the oldest first."""
    title = _("Your skill, game by game")
    mean = fmean(losses)
    summary = _(
        "Recent skill: **{grade}**, giving up {points} points of winning chance a choice",
        grade=grades.grade(_, grade(mean)),
        points=grades.figure(_, mean, 2),
    )
    alt = f"{title}: {', '.join(grades.grade(_, grade(loss)) for loss in losses)}."
    draw = partial(draw_grades, title, [grades.grade(_, each) for each in Grade], losses)
    return Message(summary, Picture("skill.png", draw, alt))


def recent_game(_: Language, table: Table, person: int, ended: float, mean_loss: float | None) -> Message:
    """Make one entry of a person's recent games, with its buttons."""
    buttons = rows(
        None if table.rules.points else button(_("Review"), REVIEW.id(table.id, None)),
        button(_("Replay"), OWN_REPLAY.id(table.id)) if table.history.turns else None,
        button(_("Export"), OWN_RECORD.id(table.id)),
    )
    return Message(_game_line(_, table, person, ended, mean_loss), *buttons)


def _game_line(_: Language, table: Table, person: int, ended: float, mean_loss: float | None) -> str:
    """Describe one of a person's finished games to that person."""
    result = result_of(table)
    own = next(placing for placing in result.placings if placing.player.person == person)
    rivals = finale.opponents(_, table, result, own.player)
    if own.outcome is Outcome.WON:
        outcome = _("🏆 **Won** against {rivals}", rivals=rivals)
    elif own.outcome is Outcome.LOST:
        outcome = _("**Lost** against {rivals}", rivals=rivals)
    elif own.outcome is Outcome.PLACED and (result.winners or own.player.dropped):
        outcome = _("**Place {place} of {sides}** against {rivals}", place=own.place, sides=result.sides, rivals=rivals)
    else:
        outcome = _("**No winner** against {rivals}", rivals=rivals)
    graded = None if mean_loss is None else grades.grade(_, grade(mean_loss))
    notes = filter(None, [names.relative_time(ended), names.ways(_, table.rules), graded])
    return f"{outcome}\n-# {' · '.join(notes)}"
