"""What a table is waiting for, and what happens when the time comes."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.table.seating import abandon, pause_if_deserted, stalling
from bot.table.state import MISSES_ALLOWED, By, Ending, Need, Pace, Played, Table
from bot.table.turns import computer_plays
from bot.table.venue import Reach, Venue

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


def deadline(table: Table) -> float | None:
    """When the computer will play for the person to move. One person against computers has no clock."""
    timed = table.options.pace in TIMEOUT_AFTER and len(table.users) > 1 and table.venue.reach is Reach.POSTS
    if timed and table.awaited:
        return table.clock.since + table.clock.downtime + TIMEOUT_AFTER[table.options.pace]
    return None


def next_alarm(table: Table, computer_pause: float) -> Alarm | None:
    began = table.clock.since + table.clock.downtime
    match table.need:
        case Need.NOTHING:
            return None
        case Need.START:
            return Alarm(began + LOBBY_LIFE, Event.EXPIRY)
        case Need.COMPUTER:
            return Alarm(table.clock.since + computer_pause, Event.COMPUTER)
    if (timeout := deadline(table)) is None:
        return Alarm(began + GAME_LIFE, Event.EXPIRY)
    if table.clock.nudged:
        return Alarm(timeout, Event.TIMEOUT)
    return Alarm(began + NUDGE_AFTER[table.options.pace], Event.NUDGE)


def _missed_turn(table: Table) -> Played:
    """The computer plays the whole turn, with any card that a 2 adds."""
    seat = replace(table.mover, missed=table.mover.missed + 1)
    # Someone who sits out the start of a rematch cannot step in later, once it is going well, and be rated.
    played = Played(table.with_seat(replace(seat, unconfirmed=seat.unconfirmed and seat.missed < MISSES_ALLOWED)))
    while played.table.open and played.table.started.turn is seat.colour:
        played = played.then(lambda table: computer_plays(table, By.CLOCK))
    return played


def ring(table: Table, event: Event, now: float) -> Table | Played:
    match event:
        case Event.COMPUTER:
            return computer_plays(table.waiting_from(now))
        case Event.NUDGE:
            return replace(table, clock=replace(table.clock, nudged=True))
        case Event.TIMEOUT:
            return _missed_turn(table.waiting_from(now)).then(lambda table: pause_if_deserted(table, now))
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
    return not table.users or now - table.clock.since - table.clock.downtime >= STALLED_AFTER[table.options.pace]


def change_venue(table: Table, change: Callable[[Venue], Venue], now: float) -> Table:
    """No clock runs while players cannot be told of their turn, so it starts afresh when they can."""
    before, table = table.venue, replace(table, venue=change(table.venue))
    return (
        table.waiting_from(now)
        if table.open and (before.reach, table.venue.reach) == (Reach.ANSWERS, Reach.POSTS)
        else table
    )
