"""What a table is waiting for, and what happens when the time comes."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.table import challenges, clock, endings
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.state import By, Need, Pace, Played, Table
from bot.table.turns import computer_plays, play_forced
from bot.table.venue import Place

LOBBY_LIFE = DAY  # how long a lobby may be idle before it expires
GAME_LIFE = 30 * DAY  # the same for a game
EMPTY_THREAD_LIFE = 10 * MINUTE  # the same for a game that everyone has left, if it holds a thread
# A player is pinged after this long idle, or else when this little of their time is left.
NUDGE = {Pace.FAST: (15, 15), Pace.LIVE: (30, MINUTE), Pace.SLOW: (18 * HOUR, 6 * HOUR), Pace.NONE: (HOUR, DAY)}


class Event(Enum):
    """Something that happens to a table when a time comes, without anyone acting."""

    COMPUTER = auto()
    FORCED = auto()
    NUDGE = auto()
    TIMEOUT = auto()
    EXPIRY = auto()


class Alarm(NamedTuple):
    """An event, and when it is due."""

    at: float
    event: Event


def holds_a_thread_for_nobody(table: Table) -> bool:
    """Return whether everyone has left a game in a thread. A tournament ends its own such games."""
    return table.venue.place is Place.THREAD and not table.users and not table.tournament_slot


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
    end = clock.runs_out(table)
    if end is not None and not table.clock.nudged:
        idle, left = NUDGE[table.clock.pace]
        return Alarm(min(idle_from + idle, end - left), Event.NUDGE)
    deadline = clock.deadline(table)
    if deadline is not None:
        return Alarm(deadline, Event.TIMEOUT)
    return Alarm(idle_from + GAME_LIFE, Event.EXPIRY)


def _missed_turn(table: Table) -> Played:
    """Count a missed turn, and have the computer play all of it, with any card that a 2 adds."""
    seat = table.mover
    played = Played(table.with_seat(replace(seat, missed=seat.missed + 1)))
    while played.table.open and played.table.started.turn is seat.colour:
        played = played.then(lambda table: computer_plays(table, By.CLOCK))
    return played


def ring(table: Table, event: Event, now: float) -> Table | Played:
    """Apply an event that has come due."""
    match event:
        case Event.COMPUTER:
            return computer_plays(table)
        case Event.FORCED:
            return play_forced(table)
        case Event.NUDGE:
            return replace(table, clock=replace(table.clock, nudged=True))
        case Event.TIMEOUT:
            return _missed_turn(table)
        case Event.EXPIRY:
            return endings.expire(table, now)
