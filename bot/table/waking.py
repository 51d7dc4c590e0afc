"""When a short clock starts to run on people who may have gone, they are called back, and it waits for each of them.

Otherwise a losing player could pause, resume while the opponent sleeps, and claim the win. Someone who has been
called back could do the same by moving hours later, so such a move calls the others back in turn.
"""

from dataclasses import replace

from bot.table import clock, playable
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


def _grace_after_a_new_pace(before: Table, after: Table) -> float:
    """Return the seconds to wait for people who were counting on a longer pace.

    In a rated game all have agreed to it, but the last may have done so hours after the rest.
    """
    if after.options.pace is Pace.SLOW or before.options.pace in clock.SHORT_PACES:
        return 0
    if after.may_be_rated:
        return LONGEST_WAIT if after.options.pace in clock.SHORT_PACES else 0
    if before.clock.pace is Pace.SLOW:
        return LONGEST_WAIT
    had_no_clock = before.options.pace is Pace.NONE
    return playable.TIME_TO_RETURN if had_no_clock and clock.is_short(after) and after.venue.member else 0


def _grace_after_standing_still(before: Table, after: Table, now: float) -> float:
    """Return the seconds to wait if this change starts a short clock, or ends a turn that could take hours."""
    could_take_hours = before.awaited in before.clock.called or before.clock.pace not in clock.SHORT_PACES
    moved_on = (before.step, before.awaited) != (after.step, after.awaited)
    wakes_it = not clock.is_short(before) or (could_take_hours and moved_on)
    stood_still = now - (before.clock.since if before.clock.stirred_at is None else before.clock.stirred_at)
    if not (wakes_it and clock.is_short(after) and after.venue.member):
        return 0
    if before.attended and stood_still <= playable.LONG_GAP:
        return 0
    return min(max(stood_still, playable.TIME_TO_RETURN), LONGEST_WAIT if after.may_be_rated else LONGEST_UNRATED_WAIT)


def _present(table: Table) -> list[int]:
    return [seat.user for seat in table.seats if seat.user and seat.present]


def _with_the_move_noted(before: Table, after: Table, now: float) -> Table:
    """Stop waiting for whoever has now had their move or has gone, and note the time of any draw or play."""
    has_moved = before.step != after.step
    mover = before.awaited if has_moved else None
    called = tuple(person for person in after.clock.called if person in _present(after) and person != mover)
    stirred_at = now if has_moved else after.clock.stirred_at
    grace = after.clock.grace if called else 0
    return replace(after, clock=replace(after.clock, stirred_at=stirred_at, called=called, grace=grace))


def _calling(table: Table, people: tuple[int, ...], grace: float, now: float) -> Table:
    """Wait for these people, and ping them unless a ping of the last few minutes still stands."""
    last = table.summons
    just_pinged = last and last.reason is PingReason.WOKEN and table.clock.called and now - last.at <= playable.LONG_GAP
    if not (just_pinged or table.options.pace is Pace.NONE):
        table = replace(table, summons=Summons(PingReason.WOKEN, people, at=now))
    grace = max(grace, table.clock.grace)
    return replace(table, clock=replace(table.clock, stirred_at=now, called=people, grace=grace))


def with_others_called(before: Table, after: Table, now: float, by: int | None) -> Table:
    """Call the others back if this change has woken the game. Its clock must already be up to date."""
    if before.status is not Status.PLAYING or after.status is not Status.PLAYING or after.tournament_slot:
        return after
    after = _with_the_move_noted(before, after, now)
    if before.options.pace is after.options.pace:
        grace = _grace_after_standing_still(before, after, now)
    else:
        grace = _grace_after_a_new_pace(before, after)
    keeps_a_long_turn = after.awaited if after.clock.pace is Pace.SLOW else None
    others = tuple(person for person in _present(after) if person not in (by or before.awaited, keeps_a_long_turn))
    return _calling(after, others, grace, now) if grace and others else after
