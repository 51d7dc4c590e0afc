"""A tournament as a frozen value, and all that changes it: signing up, rounds, results and the end."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from secrets import SystemRandom
from typing import TypeAlias

from bot.features.tournaments import pairing
from bot.features.tournaments.pairing import Heat, Standing
from bot.features.tournaments.refusals import TournamentWhy
from bot.table import lobby, playable
from bot.table.clock import DAY, MINUTE, SLACK_SECONDS
from bot.table.marks import Person, people_in
from bot.table.playable import Span
from bot.table.refusals import Refusal
from bot.table.state import Actor, Clock, Options, Pace, PingReason, Seat, Status, Summons, Table, TournamentSlot
from bot.table.venue import Place, Venue
from engine.rules import Rules

FEWEST = 4  # people needed to start
MOST = 64  # people who can enter
INTERVAL = MINUTE  # between rounds
INTERVAL_FOR_THE_ABSENT = DAY  # in a league, so that someone who was away at the end has time to join again
SIGN_UP_LIFE = 7 * DAY  # after which a tournament that has not started closes
ROUND_TIME = {Pace.FAST: 30 * MINUTE, Pace.LIVE: 60 * MINUTE, Pace.SLOW: 14 * DAY}  # with three pawns


class Stage(StrEnum):
    """The part of its life that a tournament is in. `INTERVAL` is the pause between two rounds."""

    SIGN_UP = "sign_up"
    ROUND = "round"
    INTERVAL = "interval"
    OVER = "over"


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
    downtime: float = 0  # how much time since then has not been playable
    stage: Stage = Stage.SIGN_UP
    entrants: tuple[Entrant, ...] = ()
    heats: tuple[Heat, ...] = ()
    names: tuple[tuple[Person, str], ...] = ()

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
        """The winner, if the last round was played out, and they scored at a deciding table that was not level."""
        if self.open or self.round < self.rounds or self.unfinished:
            return None
        leader = self.standings[0].person
        for heat in self.heats:
            deciding = heat.round == self.rounds and (heat.final or self.rounds == 1) and not heat.cut_short
            if deciding and leader in heat.people and len(set(heat.scores)) > 1:
                return leader if heat.scores[heat.people.index(leader)].points else None
        return None

    @property
    def interval(self) -> float:
        """The seconds between this round and the next."""
        just_absent = any(entrant.absent_in == self.round > 0 for entrant in self.entrants)
        return INTERVAL_FOR_THE_ABSENT if just_absent and self.options.pace is Pace.SLOW else INTERVAL

    @property
    def deadline(self) -> float:
        """The time at which this stage ends by itself."""
        waits = {Stage.SIGN_UP: SIGN_UP_LIFE, Stage.INTERVAL: self.interval}
        return self.since + self.downtime + waits.get(self.stage, round_time(self.options.rules, self.options.pace))

    def with_names(self, seen: Mapping[int, str]) -> "Tournament":
        """Return a copy with these names added, and with no name of anyone who has no part in it."""
        known = dict(self.names) | dict(seen)
        return replace(self, names=tuple((person, known[person]) for person in sorted(self.people & known.keys())))


Amend: TypeAlias = Callable[[Tournament], Tournament]


def round_time(rules: Rules, pace: Pace) -> float:
    """Return a round's time limit in seconds."""
    return ROUND_TIME[pace] * (1.5 if rules.pawns > 3 else 1)


def _require(condition: object, why: TournamentWhy) -> None:
    if not condition:
        raise Refusal(why)


def require_organiser(tournament: Tournament, actor: Actor) -> None:
    """Refuse anyone but the organiser or a channel manager. With no organiser, any active entrant will do."""
    _require(tournament.open, TournamentWhy.TOURNAMENT_OVER)
    runs_it = actor.user == tournament.organiser if tournament.organiser else actor.user in tournament.active
    _require(runs_it or actor.manager, TournamentWhy.NOT_ORGANISER)


def _with_active(tournament: Tournament, person: int, active: bool, absent_in: int = 0) -> Tournament:
    entrants = tuple(
        replace(entrant, active=active, absent_in=absent_in) if entrant.person == person else entrant
        for entrant in tournament.entrants
    )
    return replace(tournament, entrants=entrants)


def join(tournament: Tournament, actor: Actor) -> Tournament:
    """Enter a person, or bring back one who left. Once the tournament has begun, they play from the next round."""
    _require(tournament.open, TournamentWhy.TOURNAMENT_OVER)
    _require(actor.user not in tournament.active, TournamentWhy.ENTERED)
    _require(tournament.round < tournament.rounds, TournamentWhy.LAST_ROUND)
    if any(entrant.person == actor.user for entrant in tournament.entrants):
        return _with_active(tournament, actor.user, True)
    _require(len(tournament.entrants) < MOST, TournamentWhy.TOURNAMENT_FULL)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(actor.user, SystemRandom().random())))


def leave(tournament: Tournament, actor: Actor) -> Tournament:
    """Take a person out of the rounds to come. Someone who has been seated keeps their points."""
    _require(tournament.open, TournamentWhy.TOURNAMENT_OVER)
    _require(actor.user in tournament.active, TournamentWhy.NOT_ENTERED)
    if any(actor.user in heat.people for heat in tournament.heats):
        return _with_active(tournament, actor.user, False)
    return replace(
        tournament, entrants=tuple(entrant for entrant in tournament.entrants if entrant.person != actor.user)
    )


def _enter_stage(tournament: Tournament, stage: Stage, now: float) -> Tournament:
    return replace(tournament, stage=stage, since=now, downtime=0)


def _next_round(tournament: Tournament, now: float) -> Tournament:
    """Seat the next round, or end the tournament if fewer than two people are left."""
    ranked = [row.person for row in tournament.standings if row.person in tournament.active]
    number = tournament.round + 1
    if len(ranked) < 2:
        return _enter_stage(tournament, Stage.OVER, now)
    heats = pairing.seat(ranked, tournament.heats, number, with_final=1 < number == tournament.rounds)
    return _enter_stage(replace(tournament, heats=(*tournament.heats, *heats)), Stage.ROUND, now)


def start(tournament: Tournament, actor: Actor, number: int) -> Tournament:
    """Begin round `number`. The button carries that number, so an old button cannot begin a later round."""
    require_organiser(tournament, actor)
    _require(tournament.stage is not Stage.ROUND and number == tournament.round + 1, TournamentWhy.ROUND_BEGUN)
    _require(len(tournament.active) >= (2 if tournament.heats else FEWEST), TournamentWhy.TOO_FEW)
    return _next_round(tournament, actor.now)


def end(tournament: Tournament, actor: Actor) -> Tournament:
    """End a tournament early, for its organiser."""
    require_organiser(tournament, actor)
    return _enter_stage(tournament, Stage.OVER, actor.now)


def close(tournament: Tournament) -> Tournament:
    """End a tournament without anyone asking, as when its sign-up lapses or its channel is gone."""
    return replace(tournament, stage=Stage.OVER)


def _with_heat(tournament: Tournament, index: int, heat: Heat, now: float) -> Tournament:
    """Replace one heat, and end the round if every heat now has its scores."""
    tournament = replace(tournament, heats=(*tournament.heats[:index], heat, *tournament.heats[index + 1 :]))
    if tournament.unfinished:
        return tournament
    tournament = replace(tournament, heats=pairing.without_points_if_unplayed(tournament.heats, tournament.round))
    return _enter_stage(tournament, Stage.INTERVAL if tournament.round < tournament.rounds else Stage.OVER, now)


def table_for(tournament: Tournament, index: int, game: int, thread: int, now: float) -> Table:
    """Return an ordinary game for a heat, already begun. The computer sits for anyone forgotten since the draw."""
    heat = tournament.heats[index]
    venue = Venue(Place.THREAD, thread, tournament.server)
    people = tuple(person for person in heat.people if person > 0)
    seats = tuple(Seat(person if person > 0 else None) for person in heat.people)
    options = replace(tournament.options, first=people[0])
    table = lobby.start(Table(game, venue, people[0], seats, options, Clock(now)), Actor(people[0], now))
    ends = now + round_time(options.rules, options.pace) if options.pace is Pace.SLOW else None
    slot = TournamentSlot(tournament.id, index, heat.round, heat.final, tournament.channel, ends)
    table = replace(table, tournament_slot=slot, summons=Summons(PingReason.SEATED, people))
    return table.with_names(dict(tournament.names))


def with_round_end(table: Table, tournament: Tournament, now: float) -> Table:
    """Return a league's open game with its copy of the round's deadline put right.

    Each correction makes a new board, and a round that is held up moves all the time, so a tenth's error is let be.
    """
    slot = table.tournament_slot
    if not (slot and table.open and table.options.pace is Pace.SLOW):
        return table
    copied = slot.ends or 0
    if abs(copied - tournament.deadline) <= max(MINUTE, (copied - now) / 10):
        return table
    return replace(table, tournament_slot=replace(slot, ends=tournament.deadline))


def _absent_at_the_end(table: Table) -> list[int]:
    """Return the players who left a game or went away. Someone who resigned was there to choose."""
    return [player.person for player in table.players if player.out and not player.resigned]


def with_sitters_out_called(table: Table, tournament: Tournament) -> Table:
    """Return a game that has just ended, with a summons for those who will sit out the next round because of it."""
    sitting_out = tuple(person for person in _absent_at_the_end(table) if person in tournament.active)
    if not (sitting_out and tournament.open and tournament.round < tournament.rounds):
        return table
    told_the_result = table.summons.people if table.summons and table.summons.reason is PingReason.ENDED else ()
    return replace(table, summons=Summons(PingReason.ENDED, told_the_result, sitting_out))


def note_game(tournament: Tournament, table: Table, now: float) -> Tournament:
    """Note that one of its tables has opened or ended. Whoever was absent at the end sits out until they rejoin."""
    slot = table.tournament_slot
    if not tournament.open or slot is None or slot.heat not in tournament.unfinished:
        return tournament
    heat = tournament.unfinished[slot.heat]
    if table.open:
        opened = replace(heat, game=table.id, thread=table.venue.channel)
        return _with_heat(_enter_stage(tournament, Stage.ROUND, now), slot.heat, opened, now)
    for person in _absent_at_the_end(table):
        if person in tournament.active:
            tournament = _with_active(tournament, person, False, absent_in=heat.round)
    scored = replace(heat, scores=pairing.scores(table, heat.people), cut_short=table.status is not Status.FINISHED)
    return _with_heat(tournament, slot.heat, scored, now)


def credited(tournament: Tournament, since: float, gaps: Sequence[Span]) -> Tournament:
    """Put the deadline back by the time in which nobody could play, if this is still the stage begun at `since`."""
    lost = playable.lost_time(gaps, since)
    if tournament.since == since and lost > tournament.downtime + SLACK_SECONDS:
        return replace(tournament, downtime=lost)
    return tournament


def apply_deadline(tournament: Tournament, now: float) -> Tournament:
    """End the present stage if its deadline has passed.

    The caller has already ended the round's open games, so any heat still without scores was never played.
    """
    if not tournament.open or now < tournament.deadline:
        return tournament
    if tournament.stage is not Stage.ROUND:
        return _next_round(tournament, now) if tournament.heats else close(tournament)
    for index, heat in tournament.unfinished.items():
        tournament = _with_heat(tournament, index, replace(heat, scores=pairing.unplayed_scores(len(heat.people))), now)
    return tournament


def forget(tournament: Tournament, person: int) -> Tournament:
    """Replace a person's id with a negative number. Their results stay, so that nobody else's standing changes."""
    stand_in = min([0, *(entrant.person for entrant in tournament.entrants)]) - 1
    seated = any(person in heat.people for heat in tournament.heats)
    entrants = []
    for entrant in tournament.entrants:
        if entrant.person != person:
            entrants.append(entrant)
        elif seated:
            entrants.append(Entrant(stand_in, entrant.lot, active=False))
    heats = [
        replace(heat, people=tuple(stand_in if each == person else each for each in heat.people))
        for heat in tournament.heats
    ]
    return replace(
        tournament,
        organiser=None if tournament.organiser == person else tournament.organiser,
        options=replace(tournament.options, first=None) if tournament.options.first == person else tournament.options,
        entrants=tuple(entrants),
        heats=tuple(heats),
    ).with_names({})
