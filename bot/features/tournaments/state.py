"""A tournament as a frozen value: its terms, its entrants, and the heats of its rounds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias

from bot.features.tournaments import pairing
from bot.features.tournaments.pairing import Heat, Standing
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.marks import Person, is_among, people_in
from bot.table.state import Options, Pace
from engine.rules import Rules

FEWEST = 4  # people needed to start
MOST = 64  # people who can enter
INTERVAL = MINUTE  # between rounds
INTERVAL_FOR_THE_ABSENT = DAY  # in a league, so that someone who was away at the end has time to join again
LONGEST_BREAK = HOUR  # between rounds, when the organiser holds the next
LONGEST_LEAGUE_BREAK = 7 * DAY
SIGN_UP_LIFE = 7 * DAY  # after which a tournament with no set time closes, if nobody has started it
QUIET = HOUR  # how long an organiser may press nothing before others can start or replace such a sign-up
QUIET_WITH_A_SET_TIME = DAY  # the same for a member's sign-up with a set time, which too few have joined
MEMBERS_FURTHEST = 8 * DAY  # how far ahead someone who does not manage events may set one
MAX_NAME = 60
ROUND_TIME = {Pace.FAST: 30 * MINUTE, Pace.LIVE: 60 * MINUTE, Pace.SLOW: 14 * DAY}  # with three pawns


class Stage(StrEnum):
    """The part of its life that a tournament is in. `INTERVAL` is the pause between two rounds."""

    SIGN_UP = "sign_up"
    ROUND = "round"
    INTERVAL = "interval"
    OVER = "over"


class Closure(StrEnum):
    """Why a tournament closed before its time, where its message has something to explain."""

    TOO_FEW = "too_few"
    DIED_OUT = "died_out"  # too few came for several weeks running, so it no longer repeats
    OVERDUE = "overdue"
    SKIPPED = "skipped"
    REPLACED = "replaced"
    NOT_ALLOWED = "not_allowed"  # the server no longer allows games in its channel
    INTERRUPTED = "interrupted"  # the bot was away for long between two rounds


@dataclass(frozen=True, slots=True)
class Weekly:
    """How a tournament repeats."""

    zone: str  # an IANA name
    local_start: str  # this week's, as ISO 8601 with no offset, so that the next is at the same time on the clock
    empty_weeks: int = 0  # in a row, before this one


@dataclass(frozen=True, slots=True)
class Entrant:
    """Someone who has joined a tournament."""

    person: Person  # below zero for someone who asked to be forgotten
    lot: float  # a random number that seats the first round, and breaks ties that nothing else does
    active: bool = True  # wants a seat in the next round
    absent_in: int = 0  # the round whose game they did not finish, if that is why they are not active


@dataclass(frozen=True, slots=True)
class Tournament:
    """One tournament: its terms, its entrants, and the heats (tables) of every round so far."""

    id: int
    server: int
    channel: int
    organiser: Person | None
    options: Options
    rounds: int
    since: float  # when this stage began; for a round, when its last table opened
    downtime: float = 0  # how far this stage's deadline has been put back, for time that was not playable
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    heats: tuple[Heat, ...] = ()
    names: tuple[tuple[Person, str], ...] = ()
    name: str | None = None  # as its organiser typed it
    starts: float | None = None  # the time that was set for it, if it starts by itself
    imminent: bool = False  # the time to remind its entrants has come
    official: bool = False  # someone with Manage Server or Manage Events opened it
    weekly: Weekly | None = None
    follows: int | None = None  # the tournament of the week before
    closure: Closure | None = None
    held: bool = False  # the next round waits for the organiser
    # The organiser's last press, less the `downtime` by then, or when a sign-up with a set time fell short of people.
    quiet_since: float = 0
    removed: tuple[Person, ...] = ()  # whom the organiser took out, and who cannot come back

    @property
    def open(self) -> bool:
        return self.stage is not Stage.OVER

    @property
    def round(self) -> int:
        """The number of the latest round to have begun, or 0 before the first."""
        return self.heats[-1].round if self.heats else 0

    @property
    def unfinished(self) -> dict[int, Heat]:
        """The heats that have no scores yet, by index."""
        return {index: heat for index, heat in enumerate(self.heats) if not heat.scores}

    @property
    def unopened(self) -> list[int]:
        """The indexes of this round's heats that still need a game. A heat of forgotten people needs none."""
        waiting = [index for index, heat in self.unfinished.items() if heat.game is None and max(heat.people) > 0]
        return waiting if self.stage is Stage.ROUND else []

    @property
    def active(self) -> list[int]:
        """The people who want a seat in the next round."""
        return [entrant.person for entrant in self.entrants if entrant.active]

    @property
    def people(self) -> set[int]:
        """Everyone who has a part in the tournament, and whose name it may therefore keep."""
        return people_in(self, except_field="names")

    @property
    def standings(self) -> list[Standing]:
        """Every entrant's totals, the leader first."""
        by_lot = sorted(self.entrants, key=lambda entrant: entrant.lot)
        return pairing.standings((entrant.person for entrant in by_lot), self.heats)

    @property
    def champion(self) -> int | None:
        """The winner, once the deciding table has been played out, if they scored there and it was not level.

        That table is the final. With only one round there is none, and every table has to finish.
        """
        if self.round < self.rounds or (self.rounds == 1 and self.unfinished):
            return None
        standings = self.standings
        if sum(row.games > 0 for row in standings) < 2:  # nobody else turned up
            return None
        leader = standings[0].person
        for heat in self.heats:
            deciding = heat.round == self.rounds and (heat.final or self.rounds == 1) and not heat.cut_short
            if deciding and leader in heat.people and len(set(heat.scores)) > 1:
                return leader if heat.scores[heat.people.index(leader)].points else None
        return None

    @property
    def was_cut_short(self) -> bool:
        """Whether it is over with games still to play, and so has no champion."""
        return not (self.open or self.champion) and (self.round < self.rounds or bool(self.unfinished))

    @property
    def is_league(self) -> bool:
        """Whether its turns take days."""
        return self.options.pace is Pace.SLOW

    @property
    def has_results(self) -> bool:
        return any(heat.scores for heat in self.heats)

    @property
    def awaits_its_time(self) -> bool:
        """Whether it is a sign-up that will start by itself."""
        return self.stage is Stage.SIGN_UP and self.starts is not None

    @property
    def unattended_from(self) -> float | None:
        """When others may take over this sign-up, unless its organiser presses something first. None if never."""
        quiet_since = max(self.since, self.quiet_since)
        if self.stage is not Stage.SIGN_UP:
            return None
        if self.starts is None:
            return quiet_since + self.downtime + QUIET
        return None if self.official or len(self.active) >= FEWEST else quiet_since + QUIET_WITH_A_SET_TIME

    def is_unattended(self, now: float) -> bool:
        return self.unattended_from is not None and self.unattended_from <= now

    def has_removed(self, person: int) -> bool:
        """Return whether the organiser took someone out, even if they have since been forgotten."""
        return is_among(person, self.removed)

    @property
    def interval(self) -> float:
        """The seconds between this round and the next."""
        if self.held:
            return LONGEST_LEAGUE_BREAK if self.is_league else LONGEST_BREAK
        just_absent = any(entrant.absent_in == self.round > 0 for entrant in self.entrants)
        return INTERVAL_FOR_THE_ABSENT if just_absent and self.is_league else INTERVAL

    @property
    def deadline(self) -> float:
        """The time at which this stage ends by itself."""
        if self.stage is Stage.SIGN_UP and self.starts is not None:
            return self.starts + self.downtime
        waits = {Stage.SIGN_UP: SIGN_UP_LIFE, Stage.INTERVAL: self.interval}
        return self.since + self.downtime + waits.get(self.stage, round_time(self.options.rules, self.options.pace))

    def in_language(self, code: str) -> "Tournament":
        """Return a copy to show in private, to a reader of another language."""
        return replace(self, options=replace(self.options, language=code))

    def with_names(self, seen: Mapping[int, str]) -> "Tournament":
        """Return a copy with these names added, and with no name of anyone who has no part in it."""
        known = dict(self.names) | dict(seen)
        return replace(self, names=tuple((person, known[person]) for person in sorted(self.people & known.keys())))


Amend: TypeAlias = Callable[[Tournament], Tournament]


def round_time(rules: Rules, pace: Pace) -> float:
    """Return a round's time limit in seconds."""
    return ROUND_TIME[pace] * (1.5 if rules.pawns > 3 else 1)
