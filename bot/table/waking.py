"""When a short clock starts to run on people who may have gone, they are called back, and it waits for each of them.

Otherwise a losing player could pause, resume while the opponent sleeps, and claim the win. Someone who has been
called back could do the same by moving hours later, so such a move calls the others back in turn.
"""

from dataclasses import replace

from bot.table import clock, playable
from bot.table.state import MISSES_ALLOWED, Pace, PingReason, Status, Summons, Table

LONGEST_WAIT = clock.DAY
LONGEST_UNRATED_WAIT = clock.HOUR  # after a stop. Less is at stake, and those who are there want to play
PING_STANDS = 6 * clock.HOUR  # or a player could ping a sleeper every few minutes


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


def _grace_after_standing_still(before: Table, after: Table, now: float, by: int | None) -> float:
    """Return the seconds to wait if this change starts a short clock, or ends a long wait for someone called back."""
    moved_on = (before.step, before.awaited) != (after.step, after.awaited)
    wakes_it = not _has_a_short_clock(before) or (before.awaited in before.clock.called and moved_on)
    stood_still = now - (before.clock.since if before.clock.stirred_at is None else before.clock.stirred_at)
    # Only a rated game limits pauses. In another, a wait after each would be a way to stall for good.
    pauser_may_be_gone = after.may_be_rated and before.clock.paused_by in set(after.present) - {by}
    all_are_watching = before.attended and stood_still <= playable.LONG_GAP and not pauser_may_be_gone
    if all_are_watching or not (wakes_it and _has_a_short_clock(after)):
        return 0
    longest = LONGEST_WAIT if after.may_be_rated else LONGEST_UNRATED_WAIT
    return max(min(stood_still, longest), playable.TIME_TO_RETURN)


def _has_missed_a_turn(before: Table, after: Table) -> bool:
    """Return whether this change played the turn for the person who was to move."""
    return before.awaited is not None and after.seat(before.started.turn).missed > before.mover.missed


def _with_the_move_noted(before: Table, after: Table, now: float, by: int | None) -> Table:
    """Stop waiting for whoever has now moved, missed their turn or gone. Note a move's time, or a wait that passed."""
    has_moved = by is not None and by == before.awaited and before.step != after.step
    served = before.awaited if has_moved or _has_missed_a_turn(before, after) else None
    still_called = tuple(person for person in after.present if person in after.clock.called and person != served)
    silent = {*after.clock.wait_passed, *after.clock.called} - {by}
    wait_passed = tuple(person for person in after.present if person in silent and person not in still_called)
    stirred_at = now if has_moved else after.clock.stirred_at
    return replace(
        after, clock=replace(after.clock, stirred_at=stirred_at, called=still_called, wait_passed=wait_passed)
    )


def _with_the_ping_answered(table: Table, by: int | None) -> Table:
    """Take whoever has acted off the last call back's ping, which leaves those who may not have seen it."""
    last = table.summons
    if not (last and last.reason is PingReason.WOKEN and by in last.people):
        return table
    return replace(table, summons=replace(last, people=tuple(person for person in last.people if person != by)))


def _to_call(before: Table, after: Table, by: int | None) -> tuple[int, ...]:
    """Return the people who cannot have expected this change.

    One absent player's time-out gives no new wait to another who has already let theirs pass.
    """
    passed_over = after.clock.wait_passed if _has_missed_a_turn(before, after) else ()
    return tuple(person for person in after.present if person not in (by or before.awaited, *passed_over))


def _last_ping_stands(table: Table, people: tuple[int, ...], now: float) -> bool:
    """Return whether a call back is still unanswered, and is too recent to repeat.

    That is for some minutes, or for some hours if none of these people has answered it.
    """
    last = table.summons
    if not (last and last.reason is PingReason.WOKEN and last.people and table.clock.called):
        return False
    return now - last.at <= (PING_STANDS if set(people) <= set(last.people) else playable.LONG_GAP)


def _calling(table: Table, people: tuple[int, ...], grace: float, now: float) -> Table:
    """Wait for these people, and ping them unless the last ping still stands."""
    if not (_last_ping_stands(table, people, now) or table.clock.pace is Pace.NONE):
        table = replace(table, summons=Summons(PingReason.WOKEN, people, at=now))
    return replace(table, clock=replace(table.clock, stirred_at=now, called=people, grace=grace))


def with_others_called(before: Table, after: Table, now: float, by: int | None) -> Table:
    """Call the others back if this change has woken the game. Its clock must already be up to date."""
    if before.status is not Status.PLAYING or after.status is not Status.PLAYING or after.tournament_slot:
        return after
    grace = max(_grace_for_a_shorter_turn(before, after), _grace_after_standing_still(before, after, now, by))
    unspent = after.clock.grace if before.clock.called else 0  # which the others have seen, and may be counting on
    after = _with_the_ping_answered(_with_the_move_noted(before, after, now, by), by)
    people = _to_call(before, after, by)
    return _calling(after, people, max(grace, unspent), now) if grace and people else after
