"""The reasons for which an action on a tournament is refused, and their words."""

from enum import StrEnum, auto

from bot.words.language import Language


class TournamentWhy(StrEnum):
    """A reason to refuse an action on a tournament."""

    TOURNAMENT_OVER = auto()
    TOURNAMENT_DAMAGED = auto()
    NOT_ORGANISER = auto()
    ENTERED = auto()
    NOT_ENTERED = auto()
    TOURNAMENT_FULL = auto()
    LAST_ROUND = auto()
    ROUND_BEGUN = auto()
    TOO_FEW = auto()


def refusal_text(_: Language, why: TournamentWhy) -> str:
    return {
        TournamentWhy.TOURNAMENT_OVER: _("That tournament is over. Open another with `/sorry tournament`."),
        TournamentWhy.TOURNAMENT_DAMAGED: _(
            "That tournament’s data is damaged, so it has been set aside. Open another with `/sorry tournament`."
        ),
        TournamentWhy.NOT_ORGANISER: _("Only the organiser, or someone who can manage this channel, may do that."),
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
    }[why]
