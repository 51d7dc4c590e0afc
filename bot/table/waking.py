"""When a short clock starts to run on people who may have gone, they are called back, and it waits for each of them.

Otherwise a losing player could pause, resume while the opponent sleeps, and claim the win.
"""

from dataclasses import replace

from bot.table import clock, playable
from bot.table.state import MISSES_ALLOWED, Pace, PingReason, Status, Summons, Table

LONGEST_WAIT = clock.DAY


def with_the_away_back(before: Table, after: Table) -> Table:
    """When someone returns to a game that everyone had gone away from, give the others one more turn too."""
    if before.status is not Status.PLAYING or before.attended or not after.attended or after.tournament_slot:
        return after
    seats = (replace(seat, missed=MISSES_ALLOWED - 1) if seat.away else seat for seat in after.seats)
    return replace(after, seats=tuple(seats))


def _time_to_return(before: Table, after: Table, now: float) -> float:
    """Return the seconds for which a change's clock should wait for the others: as long as the game stood still."""
    if before.options.pace is Pace.SLOW:
        return 0 if after.options.pace is Pace.SLOW or after.may_be_rated else LONGEST_WAIT  # there, all have agreed
    clock_starts = clock.is_short(after) and not clock.is_short(before) and before.options.pace is not Pace.NONE
    stood_still = now - before.clock.since
    if not (clock_starts and after.venue.member) or (before.attended and stood_still <= playable.LONG_GAP):
        return 0
    return min(max(stood_still, playable.TIME_TO_RETURN), LONGEST_WAIT)


def with_others_called(before: Table, after: Table, now: float, by: int | None) -> Table:
    """Call the other players back if this change has woken the game, and stop waiting for whoever made it."""
    if before.status is not Status.PLAYING or after.status is not Status.PLAYING:
        return after
    if by in after.clock.called:
        after = replace(
            after, clock=replace(after.clock, called=tuple(person for person in after.clock.called if person != by))
        )
    seconds = 0 if after.tournament_slot else _time_to_return(before, after, now)
    others = tuple(seat.user for seat in after.seats if seat.user and seat.present and seat.user != by)
    already_called = set(others) <= set(after.clock.called) and now < after.clock.called_until
    if not (seconds and others) or already_called:
        return after
    called = replace(after.clock, called=others, called_until=now + seconds)
    return replace(after, clock=called, summons=Summons(PingReason.WOKEN, others))
