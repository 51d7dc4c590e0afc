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


def _has_a_short_clock(table: Table) -> bool:
    """Return whether the turn in hand is being played, and is so short that only someone watching could take it."""
    return clock.keeps_people_waiting(table) and table.clock.pace in clock.SHORT_PACES


def _grace_for_a_shorter_turn(before: Table, after: Table) -> float:
    """Return the seconds to wait for people who were counting on longer turns than this change has brought."""
    if before.clock.pace is Pace.SLOW and after.clock.pace is not Pace.SLOW:
        return LONGEST_WAIT
    if before.clock.pace is Pace.NONE and after.clock.pace in clock.SHORT_PACES:
        return LONGEST_WAIT if after.may_be_rated else playable.TIME_TO_RETURN
    return 0


def _grace_after_standing_still(before: Table, after: Table, now: float) -> float:
    """Return the seconds to wait if this change starts a short clock, or ends a long wait for someone called back."""
    moved_on = (before.step, before.awaited) != (after.step, after.awaited)
    wakes_it = not _has_a_short_clock(before) or (before.awaited in before.clock.called and moved_on)
    stood_still = now - (before.clock.since if before.clock.stirred_at is None else before.clock.stirred_at)
    if not (wakes_it and _has_a_short_clock(after)) or (before.attended and stood_still <= playable.LONG_GAP):
        return 0
    longest = LONGEST_WAIT if after.may_be_rated else LONGEST_UNRATED_WAIT
    return max(min(stood_still, longest), playable.TIME_TO_RETURN)


def _has_missed_a_turn(before: Table, after: Table) -> bool:
    """Return whether this change played the turn for the person who was to move."""
    return before.awaited is not None and after.seat(before.started.turn).missed > before.mover.missed


def _with_the_move_noted(before: Table, after: Table, now: float, by: int | None) -> Table:
    """Stop waiting for whoever has now moved, missed their turn or gone, and note the time of a person's own move."""
    has_moved = by == before.awaited is not None and before.step != after.step
    served = before.awaited if has_moved or _has_missed_a_turn(before, after) else None
    called = tuple(person for person in after.clock.called if person in after.present and person != served)
    stirred_at = now if has_moved else after.clock.stirred_at
    return replace(after, clock=replace(after.clock, stirred_at=stirred_at, called=called))


def _to_call(before: Table, after: Table, by: int | None) -> tuple[int, ...]:
    """Return the people who cannot have expected this change.

    One absent player's time-out gives no new wait to another who has already let theirs pass.
    """
    others = [seat for seat in after.seats if seat.present and seat.user != (by or before.awaited)]
    if _has_missed_a_turn(before, after):
        others = [seat for seat in others if not seat.missed or seat.user in before.clock.called]
    return tuple(seat.user for seat in others if seat.user)


def _calling(table: Table, people: tuple[int, ...], grace: float, now: float) -> Table:
    """Wait for these people, and ping them unless a ping of the last few minutes still stands."""
    last = table.summons
    just_pinged = last and last.reason is PingReason.WOKEN and table.clock.called and now - last.at <= playable.LONG_GAP
    if not (just_pinged or table.clock.pace is Pace.NONE):
        table = replace(table, summons=Summons(PingReason.WOKEN, people, at=now))
    return replace(table, clock=replace(table.clock, stirred_at=now, called=people, grace=grace))


def with_others_called(before: Table, after: Table, now: float, by: int | None) -> Table:
    """Call the others back if this change has woken the game. Its clock must already be up to date."""
    if before.status is not Status.PLAYING or after.status is not Status.PLAYING or after.tournament_slot:
        return after
    grace = _grace_for_a_shorter_turn(before, after) or _grace_after_standing_still(before, after, now)
    unspent = after.clock.grace if before.clock.called else 0  # which the others have seen, and may be counting on
    after = _with_the_move_noted(before, after, now, by)
    people = _to_call(before, after, by)
    return _calling(after, people, max(grace, unspent), now) if grace and people else after
