"""When a short clock starts to run on people who may have gone, they are called back, and it waits for each of them.

Otherwise a losing player could pause, resume while the opponent sleeps, and claim the win.
"""

from dataclasses import replace

from bot.table import clock, holdups, playable
from bot.table.state import MISSES_ALLOWED, Pace, PingReason, Status, Summons, Table

LONGEST_WAIT = clock.DAY
LONGEST_UNRATED_WAIT = clock.HOUR  # after a stop. Less is at stake, and those who are there want to play


def with_the_away_back(before: Table, after: Table) -> Table:
    """When someone returns to a game that everyone had gone away from, give the others one more turn too."""
    if before.status is not Status.PLAYING or before.attended or not after.attended or after.tournament_slot:
        return after
    for player in after.players:
        seat = after.seat_of(player.person)
        if seat and seat.away and player.entered:
            after = after.with_seat(replace(seat, missed=MISSES_ALLOWED - 1))
    return after


def _after_a_new_pace(before: Table, after: Table, now: float) -> float:
    """Return the seconds to wait for people whose unrated game has lost the pace that they were counting on."""
    if before.options.pace is Pace.SLOW and before.clock.pace is Pace.SLOW:
        turn_ends = holdups.playable_from(before)  # where there is no clock, the turn in hand keeps its time
        return LONGEST_WAIT if turn_ends is None else turn_ends - now
    return (
        playable.TIME_TO_RETURN
        if before.options.pace is Pace.NONE and clock.is_short(after) and after.venue.member
        else 0
    )


def _time_to_return(before: Table, after: Table, now: float) -> float:
    """Return the seconds for which a change's clock should wait for the others, or 0 if it is no surprise to them."""
    if before.options.pace is not after.options.pace:
        all_agreed = after.may_be_rated
        return 0 if all_agreed or after.options.pace is Pace.SLOW else _after_a_new_pace(before, after, now)
    clock_starts = clock.is_short(after) and not clock.is_short(before) and after.venue.member
    stood_still = now - before.clock.since
    if not clock_starts or (before.attended and stood_still <= playable.LONG_GAP):
        return 0
    return min(max(stood_still, playable.TIME_TO_RETURN), LONGEST_WAIT if after.may_be_rated else LONGEST_UNRATED_WAIT)


def with_others_called(before: Table, after: Table, now: float, by: int | None) -> Table:
    """Call the others back if this change has woken the game, and stop waiting for one who has drawn or played."""
    if before.status is not Status.PLAYING or after.status is not Status.PLAYING or after.tournament_slot:
        return after
    waited_for = after.clock.called if now < after.clock.called_until else ()
    if by == before.awaited and before.step != after.step:
        waited_for = tuple(person for person in waited_for if person != by)
    after = replace(after, clock=replace(after.clock, called=waited_for))
    seconds = _time_to_return(before, after, now)
    others = tuple(seat.user for seat in after.seats if seat.user and seat.present and seat.user != by)
    if seconds <= 0 or not others:
        return after
    is_told = after.summons is not None and after.summons.reason is PingReason.WOKEN
    if is_told and set(others) <= set(waited_for):
        return after
    until = max(now + seconds, after.clock.called_until if waited_for else 0)
    summons = None if after.options.pace is Pace.NONE else Summons(PingReason.WOKEN, others)
    return replace(after, clock=replace(after.clock, called=others, called_until=until), summons=summons)
