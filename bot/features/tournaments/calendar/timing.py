"""What happens as a tournament's set time comes: the reminder, the start, or calling it off."""

from collections.abc import Sequence
from dataclasses import replace

from bot.features.tournaments import lifecycle
from bot.features.tournaments.state import FEWEST, Closure, Stage, Tournament
from bot.table.clock import DAY, MINUTE, SLACK_SECONDS
from bot.table.playable import Span

REMINDER = 10 * MINUTE  # before the start
LATEST_START = 45 * MINUTE  # after the set time. By then, people have made other plans
LATEST_LEAGUE_START = DAY
EMPTY_WEEKS = 3  # in a row, after which a weekly tournament stops


def reminder_time(tournament: Tournament) -> float:
    return tournament.deadline - REMINDER


def needs_a_reminder(tournament: Tournament) -> bool:
    """Return whether there is anyone to remind. There is not if all joined within the last few minutes."""
    return bool(tournament.awaits_its_time and tournament.active and tournament.since < reminder_time(tournament))


def put_off(tournament: Tournament, since: float, gaps: Sequence[Span], reminded: bool) -> Tournament:
    """Put a set start off until the bot has been back for a minute, or for the reminder's ten if that is still owed."""
    if not (gaps and tournament.awaits_its_time and tournament.since == since):
        return tournament
    earliest = max(gap.ended for gap in gaps) + (MINUTE if reminded else REMINDER)
    delay = earliest - tournament.deadline
    return replace(tournament, downtime=tournament.downtime + delay) if delay > SLACK_SECONDS else tournament


def _is_long_overdue(tournament: Tournament, now: float) -> bool:
    latest = LATEST_LEAGUE_START if tournament.is_league else LATEST_START
    return tournament.downtime > latest or now - tournament.deadline > latest


def _was_left_waiting(tournament: Tournament) -> bool:
    """Return whether the bot was away between two rounds for so long that the evening is over."""
    return not tournament.is_league and tournament.downtime > LATEST_START + REMINDER


def _too_few_came(tournament: Tournament, now: float) -> Tournament:
    if tournament.weekly and tournament.weekly.empty_weeks + 1 >= EMPTY_WEEKS:
        return lifecycle.call_off(replace(tournament, weekly=None), Closure.DIED_OUT, now)
    return lifecycle.call_off(tournament, Closure.TOO_FEW, now)


def apply_time(tournament: Tournament, now: float) -> Tournament:
    """Do whatever has come due for a tournament, at any stage."""
    if tournament.starts and tournament.stage is Stage.INTERVAL and _was_left_waiting(tournament):
        return lifecycle.call_off(tournament, Closure.INTERRUPTED, now)
    if not tournament.awaits_its_time:
        return lifecycle.apply_deadline(tournament, now)
    if _is_long_overdue(tournament, now):
        return lifecycle.call_off(tournament, Closure.OVERDUE, now)
    if now < tournament.deadline:
        return replace(tournament, imminent=tournament.imminent or now >= reminder_time(tournament))
    if len(tournament.active) < FEWEST:
        return _too_few_came(tournament, now)
    return lifecycle.next_round(tournament, now)
