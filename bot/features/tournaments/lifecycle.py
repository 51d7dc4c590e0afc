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
from bot.table.state import Actor, Clock, Options, Pace, PingReason, Seat, Summons, Table, TournamentSlot
from bot.table.venue import Place, Venue
from engine.rules import Rules

FEWEST, MOST = 4, 64
INTERVAL, SIGN_UP_LIFE = MINUTE, 7 * DAY
ROUND_TIME = {Pace.FAST: 30 * MINUTE, Pace.LIVE: 60 * MINUTE, Pace.SLOW: 14 * DAY}  # with three pawns


class Stage(StrEnum):
    SIGN_UP = "sign_up"
    ROUND = "round"
    INTERVAL = "interval"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Entrant:
    person: Person  # below zero for someone who asked to be forgotten
    lot: float  # it draws the first round, and breaks the last ties
    active: bool = True  # wants a seat in the next round


@dataclass(frozen=True, slots=True)
class Tournament:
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
        return self.heats[-1].round if self.heats else 0

    @property
    def unfinished(self) -> dict[int, Heat]:
        return {index: heat for index, heat in enumerate(self.heats) if not heat.scores}

    @property
    def unopened(self) -> list[int]:
        """The heats of the round in play that still need a game. One whose people are all forgotten needs none."""
        waiting = [index for index, heat in self.unfinished.items() if heat.game is None and max(heat.people) > 0]
        return waiting if self.stage is Stage.ROUND else []

    @property
    def active(self) -> list[int]:
        return [entrant.person for entrant in self.entrants if entrant.active]

    @property
    def people(self) -> set[int]:
        """Everyone who has a part in the tournament, and whose name it may therefore keep."""
        return people_in(self, except_field="names")

    @property
    def standings(self) -> list[Standing]:
        return pairing.standings((e.person for e in sorted(self.entrants, key=lambda e: e.lot)), self.heats)

    @property
    def champion(self) -> int | None:
        """The lot alone crowns nobody: some table must have told its people apart."""
        decided = not self.open and any(len(set(heat.scores)) > 1 for heat in self.heats)
        return next((top.person for top in self.standings[:1] if top.points), None) if decided else None

    @property
    def deadline(self) -> float:
        """When this stage ends by itself."""
        waits = {Stage.SIGN_UP: SIGN_UP_LIFE, Stage.INTERVAL: INTERVAL}
        return self.since + self.downtime + waits.get(self.stage, round_time(self.options.rules, self.options.pace))

    def with_names(self, seen: Mapping[int, str]) -> "Tournament":
        known = dict(self.names) | dict(seen)
        return replace(self, names=tuple((person, known[person]) for person in sorted(self.people & known.keys())))


Amend: TypeAlias = Callable[[Tournament], Tournament]


def round_time(rules: Rules, pace: Pace) -> float:
    return ROUND_TIME[pace] * (1.5 if rules.pawns > 3 else 1)


def _require(condition: object, why: TournamentWhy) -> None:
    if not condition:
        raise Refusal(why)


def require_organiser(tournament: Tournament, actor: Actor) -> None:
    _require(tournament.open, TournamentWhy.TOURNAMENT_OVER)
    runs_it = actor.user == tournament.organiser if tournament.organiser else actor.user in tournament.active
    _require(runs_it or actor.manager, TournamentWhy.NOT_ORGANISER)


def _with_active(tournament: Tournament, person: int, active: bool) -> Tournament:
    return replace(
        tournament, entrants=tuple(replace(e, active=active) if e.person == person else e for e in tournament.entrants)
    )


def join(tournament: Tournament, actor: Actor) -> Tournament:
    """Once it has begun, from the next round."""
    _require(tournament.open, TournamentWhy.TOURNAMENT_OVER)
    _require(actor.user not in tournament.active, TournamentWhy.ENTERED)
    _require(tournament.round < tournament.rounds, TournamentWhy.LAST_ROUND)
    if any(entrant.person == actor.user for entrant in tournament.entrants):
        return _with_active(tournament, actor.user, True)
    _require(len(tournament.entrants) < MOST, TournamentWhy.TOURNAMENT_FULL)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(actor.user, SystemRandom().random())))


def leave(tournament: Tournament, actor: Actor) -> Tournament:
    """Someone who has been seated keeps their points."""
    _require(tournament.open, TournamentWhy.TOURNAMENT_OVER)
    _require(actor.user in tournament.active, TournamentWhy.NOT_ENTERED)
    if any(actor.user in heat.people for heat in tournament.heats):
        return _with_active(tournament, actor.user, False)
    return replace(
        tournament, entrants=tuple(entrant for entrant in tournament.entrants if entrant.person != actor.user)
    )


def _at(tournament: Tournament, stage: Stage, now: float) -> Tournament:
    return replace(tournament, stage=stage, since=now, downtime=0)


def _next_round(tournament: Tournament, now: float) -> Tournament:
    ranked, number = (
        [row.person for row in tournament.standings if row.person in tournament.active],
        tournament.round + 1,
    )
    if len(ranked) < 2:
        return _at(tournament, Stage.OVER, now)
    heats = pairing.seat(ranked, tournament.heats, number, with_final=1 < number == tournament.rounds)
    return _at(replace(tournament, heats=(*tournament.heats, *heats)), Stage.ROUND, now)


def start(tournament: Tournament, actor: Actor, number: int) -> Tournament:
    """Begin the round that a button was made for."""
    require_organiser(tournament, actor)
    _require(tournament.stage is not Stage.ROUND and number == tournament.round + 1, TournamentWhy.ROUND_BEGUN)
    _require(len(tournament.active) >= (2 if tournament.heats else FEWEST), TournamentWhy.TOO_FEW)
    return _next_round(tournament, actor.now)


def end(tournament: Tournament, actor: Actor) -> Tournament:
    require_organiser(tournament, actor)
    return _at(tournament, Stage.OVER, actor.now)


def close(tournament: Tournament) -> Tournament:
    return replace(tournament, stage=Stage.OVER)


def _with_heat(tournament: Tournament, index: int, heat: Heat, now: float) -> Tournament:
    tournament = replace(tournament, heats=(*tournament.heats[:index], heat, *tournament.heats[index + 1 :]))
    if tournament.unfinished:
        return tournament
    tournament = replace(tournament, heats=pairing.without_points_if_unplayed(tournament.heats, tournament.round))
    return _at(tournament, Stage.INTERVAL if tournament.round < tournament.rounds else Stage.OVER, now)


def table_for(tournament: Tournament, index: int, game: int, thread: int, now: float) -> Table:
    """An ordinary game, already begun. The computer sits for anyone forgotten since the draw."""
    heat, venue = tournament.heats[index], Venue(Place.THREAD, thread, tournament.server)
    people = tuple(person for person in heat.people if person > 0)
    seats, options = (
        tuple(Seat(p if p > 0 else None) for p in heat.people),
        replace(tournament.options, first=people[0]),
    )
    table = lobby.start(Table(game, venue, people[0], seats, options, Clock(now)), Actor(people[0], now))
    slot = TournamentSlot(tournament.id, index, heat.round, heat.final, tournament.channel)
    return replace(table, tournament_slot=slot, summons=Summons(PingReason.SEATED, people)).with_names(
        dict(tournament.names)
    )


def follow(tournament: Tournament, table: Table, now: float) -> Tournament:
    """Note that one of its tables has opened or ended. Whoever was absent at the end sits out until they rejoin."""
    if not (
        tournament.open and table.tournament_slot and (heat := tournament.unfinished.get(table.tournament_slot.heat))
    ):
        return tournament
    if table.open:
        opened = replace(heat, game=table.id, thread=table.venue.channel)
        return _with_heat(_at(tournament, Stage.ROUND, now), table.tournament_slot.heat, opened, now)
    for player in table.players:
        tournament = (
            _with_active(tournament, player.person, False) if player.out and not player.resigned else tournament
        )
    return _with_heat(
        tournament, table.tournament_slot.heat, replace(heat, scores=pairing.scores(table, heat.people)), now
    )


def credited(tournament: Tournament, since: float, gaps: Sequence[Span]) -> Tournament:
    """Put the deadline back by the time in which nobody could play, if the stage is still the one that began then."""
    lost = playable.lost_time(gaps, since)
    return (
        replace(tournament, downtime=lost)
        if tournament.since == since and lost > tournament.downtime + SLACK_SECONDS
        else tournament
    )


def in_time(tournament: Tournament, now: float) -> Tournament:
    """What the deadline brings. By then a round's open games have been ended, so any table left was never played."""
    if not tournament.open or now < tournament.deadline:
        return tournament
    if tournament.stage is not Stage.ROUND:
        return _next_round(tournament, now) if tournament.heats else close(tournament)
    for index, heat in tournament.unfinished.items():
        tournament = _with_heat(tournament, index, replace(heat, scores=pairing.level(len(heat.people))), now)
    return tournament


def forget(tournament: Tournament, person: int) -> Tournament:
    """Their results stay, under a number of their own, so that nobody else's standing changes."""
    nobody = min([0, *(entrant.person for entrant in tournament.entrants)]) - 1
    seated = any(person in heat.people for heat in tournament.heats)
    entrants = (Entrant(nobody, e.lot, False) if e.person == person else e for e in tournament.entrants)
    return replace(
        tournament,
        organiser=None if tournament.organiser == person else tournament.organiser,
        options=replace(tournament.options, first=None) if tournament.options.first == person else tournament.options,
        entrants=tuple(entrant for entrant in entrants if seated or entrant.person != nobody),
        heats=tuple(replace(h, people=tuple(nobody if p == person else p for p in h.people)) for h in tournament.heats),
    ).with_names({})
