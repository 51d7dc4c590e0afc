"""What a table is waiting for, and what happens when the time comes. Time is always passed in."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.table.seating import abandon, pause_if_deserted, stalling
from bot.table.state import MISSES_ALLOWED, By, Ending, Pace, Status, Table
from bot.table.turns import computer_plays, run_on

MINUTE, HOUR, DAY = 60, 3600, 86_400
LOBBY_LIFE, GAME_LIFE = DAY, 30 * DAY
NUDGE_AFTER = {Pace.LIVE: 30, Pace.SLOW: 18 * HOUR}
TIMEOUT_AFTER = {Pace.LIVE: 3 * MINUTE, Pace.SLOW: DAY}
STALLED_AFTER = {Pace.LIVE: HOUR, Pace.SLOW: 3 * DAY, Pace.NONE: HOUR}


class Event(Enum):
    COMPUTER = auto()
    NUDGE = auto()
    TIMEOUT = auto()
    EXPIRY = auto()


class Alarm(NamedTuple):
    at: float
    event: Event


def waits_for_person(table: Table) -> bool:
    return table.status is Status.PLAYING and not table.paused and table.mover.present


def deadline(table: Table) -> float | None:
    """When the computer will play for the person to move. One person against computers has no clock."""
    timed = table.options.pace in TIMEOUT_AFTER and len(table.users) > 1 and not table.muted
    if timed and waits_for_person(table):
        return table.since + table.downtime + TIMEOUT_AFTER[table.options.pace]
    return None


def next_alarm(table: Table, computer_pause: float) -> Alarm | None:
    if not table.open:
        return None
    began = table.since + table.downtime
    if table.status is Status.LOBBY:
        return Alarm(began + LOBBY_LIFE, Event.EXPIRY)
    if not table.paused and not table.mover.present:
        return Alarm(table.since + computer_pause, Event.COMPUTER)
    if (timeout := deadline(table)) is None:
        return Alarm(began + GAME_LIFE, Event.EXPIRY)
    if table.nudged:
        return Alarm(timeout, Event.TIMEOUT)
    return Alarm(began + NUDGE_AFTER[table.options.pace], Event.NUDGE)


def _missed_turn(table: Table) -> Table:
    """The computer plays the whole turn, with any card that a 2 adds."""
    colour, missed = table.started.turn, table.mover.missed + 1
    # Someone who sits out the start of a rematch cannot step in later, once it is going well, and be rated.
    table = table.with_seat(table.mover, missed=missed, unconfirmed=table.mover.unconfirmed and missed < MISSES_ALLOWED)
    while table.status is Status.PLAYING and table.started.turn is colour:
        table = computer_plays(table, By.CLOCK)
    return table


def ring(table: Table, event: Event, now: float) -> Table:
    match event:
        case Event.COMPUTER:
            return run_on(computer_plays(table).waiting_from(now), now)
        case Event.NUDGE:
            return replace(table, nudged=True)
        case Event.TIMEOUT:
            return run_on(pause_if_deserted(_missed_turn(table).waiting_from(now), now), now)
        case Event.EXPIRY:
            return abandon(table, Ending.EXPIRED, stalling(table))


def downtime(since: float, now: float, up: Iterable[tuple[float, float]]) -> float:
    """How much of the time between `since` and `now` lies in none of the stretches of uptime."""
    down, reached = 0.0, since
    for began, ended in sorted([*up, (now, now)]):
        down += max(0.0, min(began, now) - reached)
        reached = max(reached, ended)
    return down


def stalled(table: Table, now: float) -> bool:
    """Whether a new game may replace this one. One that everybody has left may go at once."""
    return not table.users or now - table.since - table.downtime >= STALLED_AFTER[table.options.pace]


def set_muted(table: Table, muted: bool, now: float) -> Table:
    """No clock runs while players cannot be told of their turn, so it starts afresh when they can."""
    if table.muted == muted:
        return table
    table = replace(table, muted=muted)
    return table if muted else table.waiting_from(now)
