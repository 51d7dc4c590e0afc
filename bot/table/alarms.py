"""What a table is waiting for, and what happens when the time comes."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.table import challenges, clock, endings
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.state import Need, Pace, Played, Table
from bot.table.turns import computer_plays, miss_turn, play_forced
from bot.table.venue import Place

LOBBY_LIFE = DAY  # how long a lobby may be idle before it expires
GAME_LIFE = 30 * DAY  # the same for a game
EMPTY_THREAD_LIFE = 10 * MINUTE  # the same for a game that everyone has left, if it holds a thread
# A player is pinged after this long idle, or else when this little of their time is left.
NUDGE = {Pace.FAST: (15, 15), Pace.LIVE: (30, MINUTE), Pace.SLOW: (18 * HOUR, 6 * HOUR), Pace.NONE: (HOUR, DAY)}
LAST_WARNING = 6 * HOUR  # before a reserve runs out


class Event(Enum):
    """Something that happens to a table when a time comes, without anyone acting."""

    COMPUTER = auto()
    FORCED = auto()
    NUDGE = auto()
    RESERVE = auto()
    LAST_WARNING = auto()
    TIMEOUT = auto()
    EXPIRY = auto()


class Alarm(NamedTuple):
    """An event, and when it is due."""

    at: float
    event: Event


def holds_a_thread_for_nobody(table: Table) -> bool:
    """Return whether everyone has left a game in a thread. A tournament ends its own such games."""
    return table.venue.place is Place.THREAD and not table.users and not table.tournament_slot


def warning_to_come(table: Table) -> bool:
    """Return whether this turn will have a later warning. With little or no reserve, its reminder is the last."""
    return clock.reserve_left(table) > LAST_WARNING and not table.clock.warned


def _clock_alarm(table: Table) -> Alarm | None:
    """Return the next event of a running clock, if it has one left."""
    turn_time_ends = clock.turn_time_ends(table)
    reserve = clock.reserve_left(table)
    if not table.clock.nudged:
        idle, left = NUDGE[table.clock.pace]
        return Alarm(min(clock.idle_from(table) + idle, turn_time_ends - left), Event.NUDGE)
    if reserve > 0 and not table.clock.on_reserve:
        return Alarm(turn_time_ends, Event.RESERVE)
    if warning_to_come(table):
        return Alarm(turn_time_ends + reserve - LAST_WARNING, Event.LAST_WARNING)
    deadline = clock.deadline(table)
    return None if deadline is None else Alarm(deadline, Event.TIMEOUT)


def next_alarm(table: Table, computer_pause: float) -> Alarm | None:
    """Return the next event that is due if nobody acts, or None for a table that has closed."""
    idle_from = clock.idle_from(table)
    match table.need:
        case Need.NOTHING:
            return None
        case Need.START:
            return Alarm(challenges.lapses_at(table) if table.invited else idle_from + LOBBY_LIFE, Event.EXPIRY)
        case Need.RESUME if holds_a_thread_for_nobody(table):
            return Alarm(idle_from + EMPTY_THREAD_LIFE, Event.EXPIRY)
        case Need.COMPUTER:
            return Alarm(table.clock.since + computer_pause, Event.COMPUTER)
        case Need.FORCED:
            return Alarm(table.clock.since + computer_pause, Event.FORCED)
    alarm = _clock_alarm(table) if clock.runs(table) else None
    return alarm or Alarm(idle_from + GAME_LIFE, Event.EXPIRY)


def ring(table: Table, event: Event, now: float) -> Table | Played:
    """Apply an event that has come due."""
    match event:
        case Event.COMPUTER:
            return computer_plays(table)
        case Event.FORCED:
            return play_forced(table)
        case Event.NUDGE:
            return replace(table, clock=replace(table.clock, nudged=True))
        case Event.RESERVE:
            return replace(table, clock=replace(table.clock, on_reserve=True))
        case Event.LAST_WARNING:
            return replace(table, clock=replace(table.clock, warned=True))
        case Event.TIMEOUT:
            return miss_turn(table)
        case Event.EXPIRY:
            return endings.expire(table, now)
