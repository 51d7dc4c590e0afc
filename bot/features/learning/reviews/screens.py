"""A review's question and answer, and the parts of a person's stats that come from their reviews."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from statistics import fmean

from discord import ButtonStyle

from bot.chat.controls import Control, ControlId, Cost
from bot.chat.screens.choices import play_menus, scope_buttons
from bot.chat.screens.message import Message, Picture, button, rows
from bot.features.learning import lessons, questions
from bot.table.results import Outcome, result_of
from bot.table.state import Table
from bot.words import finale, grades, names
from bot.words.language import Language
from engine.computer.judge import Choice, grade
from engine.moves import Move
from engine.offers import AT_A_GLANCE, EVERYTHING, Scope
from render.grades import draw_grades

MOST_DOTS = 24  # on the chart. With more games, each dot is the mean of several
RECENT_GRADES = 10

# These controls carry the id of a game that the person has played, which may have been in any channel.
REVIEW = Control[int | None]("review", Cost.LOOK)  # the turn of the mistake just seen; without one, from the start
RETRY = Control[int, str | None]("retry")  # the turn, and the move's code; without one, it gives up
RETRY_PICK = Control[int, int | None]("repick")  # the turn, and where in a long list this menu begins
RETRY_SCOPE = Control[int, Scope, bool]("rescope")  # the turn, a part of its plays, and whether to give it as text
OWN_GAME = Control[()]("owngame", Cost.LOOK)
OWN_REPLAY = Control[()]("rerun", Cost.REPLAY)
OWN_RECORD = Control[()]("record", Cost.EXPORT)


def review_question(
    _: Language, heading: str, choice: Choice, game: int, turn: int, scope: Scope = EVERYTHING, *, as_text: bool = False
) -> Message:
    """Make the message that asks for a better play, in the same taps as at the table."""
    rules = choice.view.rules
    offered = questions.offer_in(choice, scope)

    def leading_to(part: Scope, in_words: bool = as_text) -> ControlId:
        return RETRY_SCOPE.id(game, turn, part, in_words)

    further = scope_buttons(_, rules, choice.moves, offered, leading_to)
    if len(offered.plays) <= AT_A_GLANCE:
        tries = rows(*questions.buttons(_, choice, offered, lambda code: RETRY.id(game, turn, code)), *further)
    else:
        prompt = _.plural("Choose the {n} play", "Choose one of {n} plays", len(offered.plays))
        tries = play_menus(_, rules, offered, prompt, lambda first: RETRY_PICK.id(game, turn, first)) + rows(*further)
    return Message(
        heading,
        questions.as_text(_, choice, offered) if as_text else questions.picture(_, choice, offered),
        lessons.question(_, choice),
        *tries,
        *rows(
            None if scope == EVERYTHING else button(_("All plays"), leading_to(EVERYTHING)),
            button(_("Show the answer"), RETRY.id(game, turn, None)),
            button(_("Board as a picture") if as_text else _("Board as text"), leading_to(scope, not as_text)),
        ),
    )


def review_answer(_: Language, choice: Choice, made: Move, tried: Move | None) -> Message:
    """Make the message that compares the best play with the one made in the game, and with any new try."""
    heading = _("The answer")
    titled = [(made, _("In the game"))]
    if tried:
        heading = lessons.verdict(_, choice.right(tried))
        titled.append((tried, _("Your try")))
    return questions.answer(_, choice, heading, titled)


def stretches(losses: Sequence[float]) -> list[float]:
    """Return the mean of each of up to `MOST_DOTS` stretches of games, which are as equal in length as can be."""
    count = min(len(losses), MOST_DOTS)
    bounds = [len(losses) * n // count for n in range(count + 1)]
    return [fmean(losses[start:end]) for start, end in pairwise(bounds)]


def grade_chart(_: Language, losses: Sequence[float], unjudged: int) -> Message:
    """Make the chart of a person's skill. `losses` holds the mean loss of each of their games, the oldest first."""
    title = _.picture_plural("Your skill in {n} game", "Your skill over {n} games", len(losses))
    mean = fmean(losses[-RECENT_GRADES:])
    summary = _(
        "Recent skill: **{grade}**. Points of winning chance given up in each choice: {points}",
        grade=grades.grade(_, grade(mean)),
        points=grades.figure(_, mean, 2),
    )
    dots = stretches(losses)
    alt = names.with_stop(_, names.labelled(_, title, ", ".join(grades.grade(_, grade(loss)) for loss in dots)))
    draw = partial(draw_grades, title, grades.grades_in_a_picture(_), dots)
    to_come = _.plural(
        "-# {n} earlier game has yet to be judged. Each look at your stats judges more.",
        "-# {n} earlier games have yet to be judged. Each look at your stats judges more.",
        unjudged,
    )
    return Message(summary, Picture("skill.png", draw, alt), to_come if unjudged else None)


def recent_list(_: Language, entries: Sequence[tuple[int, str]]) -> Message:
    """Make the list of a person's latest games, given as (id, line), with a numbered button that opens each."""
    lines = [f"`{number}` {line}" for number, (_game, line) in enumerate(entries, 1)]
    buttons = [button(_("Game {n}", n=n), OWN_GAME.id(game)) for n, (game, _line) in enumerate(entries, 1)]
    return Message(names.lines(_("### Recent games"), *lines), *rows(*buttons)) if entries else Message()


def own_game(_: Language, table: Table, line: str) -> Message:
    """Make the message for one of a person's games, with what they can do with it."""
    buttons = rows(
        None if table.rules.points else button(_("Review"), REVIEW.id(table.id, None), ButtonStyle.primary),
        button(_("Replay"), OWN_REPLAY.id(table.id)) if table.history.turns else None,
        button(_("Export"), OWN_RECORD.id(table.id)),
    )
    return Message(line, *buttons)


def game_line(_: Language, table: Table, person: int, ended: float, mean_loss: float | None) -> str:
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
