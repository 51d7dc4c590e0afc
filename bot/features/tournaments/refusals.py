"""The reasons for which an action on a tournament is refused, and their words."""

from enum import StrEnum, auto

from bot.table.refusals import Refusal
from bot.words import names
from bot.words.language import Language


class TournamentWhy(StrEnum):
    """A reason to refuse an action on a tournament."""

    TOURNAMENT_OVER = auto()
    TOURNAMENT_DAMAGED = auto()
    NOT_ORGANISER = auto()
    OWN_INTEREST = auto()
    ENTERED = auto()
    NOT_ENTERED = auto()
    TOURNAMENT_FULL = auto()
    LAST_ROUND = auto()
    ROUND_BEGUN = auto()
    TOO_FEW = auto()
    REMOVED_ENTRANT = auto()
    NOT_REMOVABLE = auto()
    STILL_ATTENDED = auto()
    STARTS_BY_ITSELF = auto()
    NOT_WEEKLY = auto()
    MAY_NOT_REPEAT = auto()
    REPEAT_NEEDS_A_TIME = auto()
    TOO_FAR_FOR_A_MEMBER = auto()
    REQUEST_LAPSED = auto()
    SEASON_CLOSED = auto()
    SEASON_EMPTY = auto()


def require(condition: object, why: TournamentWhy) -> None:
    """Raise a `Refusal` for this reason unless the condition holds."""
    if not condition:
        raise Refusal(why)


def refusal_text(_: Language, why: TournamentWhy) -> str:
    return {
        TournamentWhy.TOURNAMENT_OVER: names.sentences(
            _("That tournament is over."), _.advice("`/sorry tournament` shows the next, or opens one.")
        ),
        TournamentWhy.TOURNAMENT_DAMAGED: names.sentences(
            _("That tournament’s data is damaged, so it has been set aside."),
            _.advice("Open another with `/sorry tournament`."),
        ),
        TournamentWhy.NOT_ORGANISER: _("Only the organiser, or someone who can manage this channel, may do that."),
        TournamentWhy.OWN_INTEREST: _(
            "You have played in this tournament, so doing that could decide the title. Ask someone who can manage this "
            "channel."
        ),
        TournamentWhy.ENTERED: _(
            "You are already in. Play when your table pings you: if you are away at its end, you sit out."
        ),
        TournamentWhy.NOT_ENTERED: _("You are not playing in this tournament."),
        TournamentWhy.TOURNAMENT_FULL: _("The tournament is full. You can watch any table."),
        TournamentWhy.LAST_ROUND: _("The last round has begun, so there is none to join. You can watch any table."),
        TournamentWhy.ROUND_BEGUN: _("That round has already begun."),
        TournamentWhy.TOO_FEW: _(
            "A tournament starts with four people, and goes on with two. Wait for more to press Join."
        ),
        TournamentWhy.REMOVED_ENTRANT: _("You were removed from this tournament, so you cannot join it again."),
        TournamentWhy.NOT_REMOVABLE: _("That person has no round left to play in this tournament."),
        TournamentWhy.STILL_ATTENDED: _("That tournament is in use again, so it stays."),
        TournamentWhy.STARTS_BY_ITSELF: _("This tournament starts by itself, at the time shown."),
        TournamentWhy.NOT_WEEKLY: _("This tournament does not repeat."),
        TournamentWhy.MAY_NOT_REPEAT: _(
            "A weekly tournament takes the Manage Server or Manage Events permission. Leave out `repeat` for a "
            "single one."
        ),
        TournamentWhy.REPEAT_NEEDS_A_TIME: _("A weekly tournament needs `starts` too, such as `friday 8pm`."),
        TournamentWhy.TOO_FAR_FOR_A_MEMBER: _(
            "A tournament keeps its channel until it is over, so one that is more than eight days away takes the "
            "Manage Server or Manage Events permission."
        ),
        TournamentWhy.REQUEST_LAPSED: names.sentences(
            _("That question is too old."), _.advice("Use `/sorry tournament` again.")
        ),
        TournamentWhy.SEASON_CLOSED: _("That season has already been closed. Its page can post the podium again."),
        TournamentWhy.SEASON_EMPTY: _("Nobody has points in this season yet, so there is nothing to close."),
    }[why]
