"""A position put as a question, and its answer: for a review, and for the daily puzzle."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.chat.controls import ControlId
from bot.chat.screens.message import Item, Message, Picture, button
from bot.chat.screens.public import board_image
from bot.features.learning import lessons
from bot.words import names, plays, position
from bot.words.language import Language
from engine.board import unlettered
from engine.computer.judge import Choice
from engine.moves import Move
from engine.notation import move_code
from engine.offers import EVERYTHING, NUMBERED_WITH_SPLITS, Offer, Scope, numbered_plays, offer
from render.board import Scene

MOST_DESCRIBED = 12  # plays, which is what a message has room for


def offer_in(choice: Choice, scope: Scope = EVERYTHING) -> Offer:
    """Return what a question offers, within one scope of its plays."""
    return offer(choice.view.rules, choice.moves, scope)


def picture(_: Language, choice: Choice, marked: Offer) -> Picture:
    """Draw the position, with the given plays marked on it."""
    view = choice.view
    return board_image(_, Scene(view.board, view.turn, view.hand[0], offer=marked, captions=names.captions(_)))


def buttons(_: Language, choice: Choice, offered: Offer, control_for: Callable[[str], ControlId]) -> list[Item]:
    """Make a button for each play. They all have one style, so that none gives the answer away."""
    labelled = zip(offered.plays, plays.labels(_, choice.view.rules, offered), strict=True)
    return [button(label, control_for(move_code(move)), ButtonStyle.primary) for move, label in labelled]


def as_text(_: Language, choice: Choice, offered: Offer) -> str:
    """Describe all that the picture shows: the pawns, the board's landmarks, and where each play ends."""
    view = choice.view
    labelled = zip(offered.plays, plays.labels(_, view.rules, offered), strict=True)
    ends = [f"- {label}. {position.where_it_ends(_, view.rules, move)}" for move, label in labelled]
    return names.lines(
        _("### The board"),
        *position.pawn_lines(_, view.board, in_full=True),
        *position.landmarks(_, view.board),
        *ends[:MOST_DESCRIBED],
        names.and_more(_, len(ends) - MOST_DESCRIBED) if len(ends) > MOST_DESCRIBED else None,
    )


def _outcome(move: Move) -> bytes:
    return unlettered(move.after)


def answer(_: Language, choice: Choice, heading: str, titled: Sequence[tuple[Move, str]]) -> Message:
    """Make the message that compares the best play with those in `titled`, each above the reason why it is worse.

    Plays with the same outcome are listed once. Each keeps its number, and a split that had none gets a new one.
    """
    outcomes: dict[bytes, tuple[Move, str]] = {}
    for move, title in ((choice.best, _("Best")), *titled):
        outcomes.setdefault(_outcome(move), (move, title))
    numbered = numbered_plays(choice.view.rules, choice.moves)
    numbered += [move for move, _title in outcomes.values() if _outcome(move) not in map(_outcome, numbered)]
    numbers = {_outcome(move): number for number, move in enumerate(numbered, 1)}
    few = len(choice.moves) <= NUMBERED_WITH_SPLITS
    marked = choice.moves if few else [move for move, _title in outcomes.values()]
    asked = Offer(marked, (), [numbers[_outcome(move)] for move in marked])
    lines = []
    for outcome, (move, title) in outcomes.items():
        lines.append(lessons.rated_play(_, choice, numbers[outcome], move, title))
        if not choice.right(move):
            lines.append(f"💡 {lessons.why(_, choice, move)}")
    note = "-# " + _("Each with your chance of winning after it.")
    text = names.lines(f"### {heading}", *lines, note)
    return Message(picture(_, choice, asked), text)
