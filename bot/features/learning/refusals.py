"""The reasons for which a review or a puzzle is refused, and their words."""

from enum import StrEnum, auto

from bot.words import names
from bot.words.language import Language


class LearningWhy(StrEnum):
    """A reason to refuse an action on a review or a puzzle."""

    NOTHING_TO_REVIEW = auto()
    PUZZLE_CLOSED = auto()
    ALREADY_SHARED = auto()
    NO_MORE_PUZZLES = auto()


def refusal_text(_: Language, why: LearningWhy) -> str:
    return {
        LearningWhy.NOTHING_TO_REVIEW: names.sentences(
            _("You have no finished game to review yet."), _.advice("Start one with `/sorry new`.")
        ),
        LearningWhy.PUZZLE_CLOSED: names.sentences(
            _("That day’s puzzle has closed."), _.advice("Today’s is at `/sorry puzzle`.")
        ),
        LearningWhy.ALREADY_SHARED: _("You have already shared that result here."),
        LearningWhy.NO_MORE_PUZZLES: _("You have answered every earlier puzzle. A new one comes each day."),
    }[why]
