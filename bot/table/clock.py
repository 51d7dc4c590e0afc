"""A turn's clock, which only runs down. No action sets it: `after_change` updates it after every change."""

import math
from collections.abc import Sequence
from dataclasses import replace

from bot.table import playable
from bot.table.playable import Span
from bot.table.refusals import Why, require, require_own_game, require_playing, require_present
from bot.table.state import Actor, NoticeKind, Pace, PingReason, Status, Summons, Table
from bot.table.venue import Reach

MINUTE = 60
HOUR = 3600
DAY = 86_400
SLACK_SECONDS = 1  # a smaller correction is not worth a new board
PAUSES = 2  # for each player of a rated game
# With no clock nothing is played for anyone, but a rated game cannot be held up for good.
TURN_TIME = {Pace.FAST: 30, Pace.LIVE: 3 * MINUTE, Pace.SLOW: DAY, Pace.NONE: HOUR + DAY}
SHORT_PACES = (Pace.FAST, Pace.LIVE)
RESERVE = 3 * DAY  # for each player of a slow game, to spend on turns that outlast their day
STALLED_AFTER = {Pace.FAST: HOUR, Pace.LIVE: HOUR, Pace.SLOW: 3 * DAY, Pace.NONE: HOUR}


def runs(table: Table) -> bool:
    """Return whether the clock is running.

    It runs only while someone is being kept waiting, and the bot can ping the player.
    """
    timed = table.clock.pace is not Pace.NONE or table.rated
    return bool(table.awaited) and table.shared and table.venue.reach is Reach.POSTS and timed


def _grace(table: Table) -> float:
    """Return the seconds for which the clock waits because the player to move has been called back."""
    return table.clock.grace if table.awaited in table.clock.called else 0


def idle_from(table: Table) -> float:
    """Return when the present wait began, moved later by any downtime since, and by any time to come back."""
    return table.clock.since + table.clock.downtime + _grace(table)


def reserve_left(table: Table) -> float:
    """Return the seconds by which the player to move may overrun this turn. Only a slow turn has any."""
    if table.clock.pace is not Pace.SLOW or not (table.game and table.venue.member):
        return 0
    player = table.player(table.mover.user)
    return RESERVE - player.reserve_used if player else 0


def turn_time_ends(table: Table) -> float:
    """Return when a running clock reaches the time that its pace allows, and any reserve takes over."""
    return idle_from(table) + TURN_TIME[table.clock.pace] - table.clock.used


def runs_out(table: Table) -> float | None:
    """Return when the time of the player to move runs out, reserve and all, or None if the clock is not running."""
    return turn_time_ends(table) + reserve_left(table) if runs(table) else None


def deadline(table: Table) -> float | None:
    """Return when the computer will play for the person to move, or None if it will not."""
    return None if table.clock.pace is Pace.NONE else runs_out(table)


def round_ends_first(table: Table) -> float | None:
    """Return when a league's round ends, if that is before the time of the player to move would run out."""
    round_ends = table.tournament_slot and table.tournament_slot.ends
    end = deadline(table)
    return round_ends if round_ends and end is not None and round_ends < end else None


def play_by(table: Table) -> float | None:
    """Return the next limit on a turn: its day, then its reserve, or its round if that is sooner."""
    end = deadline(table)
    if end is None:
        return None
    return min(end if table.clock.on_reserve else turn_time_ends(table), round_ends_first(table) or end)


def overdue(table: Table, now: float) -> bool:
    """Return whether, in a game with no pace, the player to move has been pinged and has had all their time."""
    end = runs_out(table)
    return end is not None and table.clock.pace is Pace.NONE and table.clock.nudged and now >= end


def stalled(table: Table, now: float) -> bool:
    """Return whether anyone may end or replace the game. One that everybody has left may go at once."""
    if runs(table):
        return overdue(table, now)
    least = DAY if table.rated and table.clock.paused else 0  # or a pause and a friend would undo a losing game
    return not table.users or now - idle_from(table) >= max(STALLED_AFTER[table.options.pace], least)


def _restart_wait(table: Table, now: float) -> Table:
    """Start to count the wait afresh, or from the end of the players' time to come back."""
    return replace(table, clock=replace(table.clock, since=now, downtime=max(0.0, table.clock.held_until - now)))


def _with_time_spent(before: Table, after: Table, now: float) -> Table:
    """Count the wait that a change has ended against any grace, then its turn, then the player's reserve."""
    kept_guests_waiting = before.awaited and not before.venue.member
    if not (runs(before) or kept_guests_waiting):
        return after
    grace_used = min(_grace(before), max(0.0, now - before.clock.since - before.clock.downtime))
    used = before.clock.used + max(0.0, now - idle_from(before))
    overrun = math.ceil(min(used - TURN_TIME[before.clock.pace], reserve_left(before)))
    player = after.player(before.awaited)
    if player and overrun > 0:
        used -= overrun
        after = after.with_player(replace(player, reserve_used=player.reserve_used + overrun))
    return replace(after, clock=replace(after.clock, used=used, grace=after.clock.grace - grace_used))


def _at_faster_pace(table: Table, now: float) -> Table:
    """Apply a faster pace to the turn in hand. The player keeps the time that they had left, up to its limit."""
    clock = table.clock
    pace = table.options.pace
    time_left = TURN_TIME[clock.pace] - clock.used + reserve_left(table)
    return replace(table, clock=replace(clock, pace=pace, used=max(0.0, TURN_TIME[pace] - time_left), on_reserve=False))


def _with_new_turn(table: Table) -> Table:
    """Give a turn that has just begun all its time, with no reminder due."""
    reset = replace(table.clock, used=0, watched=False, nudged=False, on_reserve=False, warned=False)
    return replace(table, clock=replace(reset, pace=table.options.pace))


def after_change(before: Table, after: Table, now: float) -> Table:
    """Return the table `after` a change, with its clock brought up to date.

    Each turn has a new clock; within a turn it is only stopped and started.
    """
    if not after.open:
        return after
    if after.status is Status.LOBBY:
        unchanged = before.seats == after.seats and before.options == after.options
        return after if unchanged else _restart_wait(after, now)
    if before.status is Status.LOBBY or before.history.turns != after.history.turns:
        return _restart_wait(_with_new_turn(_with_time_spent(before, after, now)), now)

    def waiting_for(table: Table) -> object:
        return runs(table), table.clock.paused, table.attended, bool(table.users), table.step, table.options.pace

    if waiting_for(before) == waiting_for(after):
        return after
    after = _with_time_spent(before, after, now)
    if TURN_TIME[after.options.pace] < TURN_TIME[after.clock.pace] and after.venue.member and not after.rated:
        after = _at_faster_pace(after, now)
    return after if before.clock.paused and after.clock.paused and after.users else _restart_wait(after, now)


def pause(table: Table, actor: Actor) -> Table:
    """Pause a game, for a player or a manager. In a rated game, each player has a limited number of pauses."""
    require_playing(table)
    require_own_game(table)
    player = None if actor.manager and not table.player(actor.user) else require_present(table, actor)
    require(not table.clock.paused, Why.PAUSED, table)
    if player and table.may_be_rated:
        require(not (table.awaited == actor.user and overdue(table, actor.now)), Why.OUT_OF_TIME, table)
        require(player.pauses < PAUSES, Why.NO_PAUSES, table)
        table = table.with_player(replace(player, pauses=player.pauses + 1))
    return replace(table, clock=replace(table.clock, paused=True, paused_by=actor.user))


def unpaused(table: Table, by: int) -> Table:
    """Return the table with its pause lifted, and a notice of who resumed it."""
    return replace(table, clock=replace(table.clock, paused=False, paused_by=None)).telling(NoticeKind.RESUMED, by)


def keeps_people_waiting(table: Table) -> bool:
    """Return whether a game is being played, by people who wait for one another."""
    return table.status is Status.PLAYING and table.attended and not table.clock.paused and table.shared


def _needs_watching(table: Table) -> bool:
    """Return whether a game's clock is so short that players who are not watching would lose turns to it."""
    has_long_to_return = _grace(table) > playable.TIME_TO_RETURN
    return keeps_people_waiting(table) and table.options.pace in SHORT_PACES and not has_long_to_return


def _calling_back(table: Table, back_by: float) -> Table:
    """Ping the players, and let no turn's time run before `back_by`."""
    summons = Summons(PingReason.BOT_BACK, tuple(table.present), at=back_by - playable.TIME_TO_RETURN)
    return replace(table, clock=replace(table.clock, held_until=back_by), summons=summons)


def with_shut_out_noted(before: Table, after: Table, now: float) -> Table:
    """Note when the bot is shut out of a game's channel, and when it is let back in.

    If the game has stood still for long by then, its players are called back.
    """
    if before.venue.shut_out == after.venue.shut_out:
        return after
    outages = after.clock.shut_out
    after = replace(after, clock=replace(after.clock, shut_out=outages.failing(now)))
    if after.venue.shut_out:
        return after
    after = replace(after, clock=replace(after.clock, shut_out=outages.recovered(now)))
    stood_still = now - before.clock.since > playable.LONG_GAP and before.step == after.step
    if stood_still and after.clock.held_until < now and _needs_watching(after):
        return _calling_back(after, now + playable.TIME_TO_RETURN)
    return after


def credited(table: Table, gaps: Sequence[Span], now: float) -> Table:
    """Put the clock back by the time in which nobody could play. After a long gap, also call the players back."""
    clock = table.clock
    if not table.open:
        return table
    if clock.since > now + SLACK_SECONDS:  # the system's clock has been set back
        return replace(table, clock=replace(clock, since=now, downtime=0, held_until=0))
    back_by = max((span.ended for span in playable.times_to_return(gaps, clock.since)), default=0)
    if back_by > max(now, clock.held_until + SLACK_SECONDS) and _needs_watching(table):
        table = _calling_back(table, back_by)
    return put_back(table, gaps)


def put_back(table: Table, gaps: Sequence[Span]) -> Table:
    """Take the time that these gaps have cost off the present wait."""
    clock = table.clock
    lost = playable.lost_time(gaps, clock.since, clock.held_until)
    if lost > clock.downtime + SLACK_SECONDS:
        return replace(table, clock=replace(clock, downtime=lost))
    return table
