"""All that changes a tournament, as pure functions: signing up, rounds, results and the end."""

from collections.abc import Sequence
from dataclasses import replace
from secrets import SystemRandom

from bot.features.tournaments import pairing
from bot.features.tournaments.pairing import Heat
from bot.features.tournaments.refusals import TournamentWhy, require
from bot.features.tournaments.state import FEWEST, MOST, Closure, Entrant, Stage, Tournament
from bot.table import playable
from bot.table.clock import SLACK_SECONDS
from bot.table.marks import with_blurred
from bot.table.playable import Span
from bot.table.state import Actor, Status, Table


def require_organiser(tournament: Tournament, actor: Actor) -> None:
    """Refuse anyone but the organiser or a manager."""
    require(tournament.open, TournamentWhy.TOURNAMENT_OVER)
    require(actor.user == tournament.organiser or actor.manager, TournamentWhy.NOT_ORGANISER)


def require_organiser_or_stand_in(tournament: Tournament, actor: Actor) -> None:
    """As `require_organiser`, but any entrant will do for a single tournament that has lost its organiser."""
    stands_in = tournament.organiser is None and not tournament.weekly and actor.user in tournament.active
    require_organiser(tournament, replace(actor, manager=actor.manager or stands_in))


def with_press_noted(tournament: Tournament, actor: Actor) -> Tournament:
    """Note that the organiser is still there, if it is they who have pressed something during the sign-up."""
    if actor.user != tournament.organiser or tournament.stage is not Stage.SIGN_UP:
        return tournament
    return replace(tournament, quiet_since=actor.now - tournament.downtime)


def _with_active(tournament: Tournament, person: int, active: bool, absent_in: int = 0) -> Tournament:
    entrants = tuple(
        replace(entrant, active=active, absent_in=absent_in) if entrant.person == person else entrant
        for entrant in tournament.entrants
    )
    return replace(tournament, entrants=entrants)


def join(tournament: Tournament, actor: Actor) -> Tournament:
    """Enter a person, or bring back one who left. Once the tournament has begun, they play from the next round."""
    require(tournament.open, TournamentWhy.TOURNAMENT_OVER)
    require(actor.user not in tournament.active, TournamentWhy.ENTERED)
    require(not tournament.has_removed(actor.user), TournamentWhy.REMOVED_ENTRANT)
    require(tournament.round < tournament.rounds, TournamentWhy.LAST_ROUND)
    if any(entrant.person == actor.user for entrant in tournament.entrants):
        return _with_active(tournament, actor.user, True)
    require(len(tournament.entrants) < MOST, TournamentWhy.TOURNAMENT_FULL)
    return replace(tournament, entrants=(*tournament.entrants, Entrant(actor.user, SystemRandom().random())))


def _without(tournament: Tournament, person: int) -> Tournament:
    """Take a person out of the rounds to come. Someone who has been seated keeps their points."""
    if any(person in heat.people for heat in tournament.heats):
        return _with_active(tournament, person, False)
    return replace(tournament, entrants=tuple(entrant for entrant in tournament.entrants if entrant.person != person))


def leave(tournament: Tournament, actor: Actor) -> Tournament:
    require(tournament.open, TournamentWhy.TOURNAMENT_OVER)
    require(actor.user in tournament.active, TournamentWhy.NOT_ENTERED)
    # If it now falls short, its quiet day starts here. Otherwise an entrant could leave, and replace it at once.
    if tournament.awaits_its_time and len(tournament.active) == FEWEST:
        tournament = replace(tournament, quiet_since=actor.now)
    return _without(tournament, actor.user)


def removable(tournament: Tournament) -> list[int]:
    """Return the entrants who have a seat in a round to come, or could take one."""
    people = [entrant.person for entrant in tournament.entrants if entrant.person > 0]
    return [person for person in people if person not in tournament.removed and tournament.round < tournament.rounds]


def _has_a_stake(tournament: Tournament, actor: Actor) -> bool:
    """Return whether an organiser, who is no manager, has had a seat in a tournament."""
    return not actor.manager and any(actor.user in heat.people for heat in tournament.heats)


def _is_a_rival(tournament: Tournament, organiser: int, person: int) -> bool:
    """Return whether someone has more points than the organiser, or is needed to fill their final."""
    points = {row.person: row.points for row in tournament.standings}
    return points[person] > points[organiser] or (person in tournament.active and len(tournament.active) <= FEWEST)


def remove(tournament: Tournament, actor: Actor, person: int) -> Tournament:
    """Take someone out of the rounds to come, for good.

    Their game in play goes on, or else an organiser could win their own by removing the opponents.
    """
    require_organiser(tournament, actor)
    require(person in removable(tournament), TournamentWhy.NOT_REMOVABLE)
    if _has_a_stake(tournament, actor):
        require(not _is_a_rival(tournament, actor.user, person), TournamentWhy.OWN_INTEREST)
    return replace(_without(tournament, person), removed=(*tournament.removed, person))


def without_barred(tournament: Tournament, person: int) -> Tournament:
    """Take someone whom the server has barred out of the rounds to come, and out of the organiser's place."""
    organiser = None if tournament.organiser == person else tournament.organiser
    return replace(_without(tournament, person), organiser=organiser).with_names({})


def hold(tournament: Tournament, actor: Actor, number: int, held: bool) -> Tournament:
    """Have round `number` wait for the organiser, or let it start by itself again."""
    require_organiser(tournament, actor)
    require(1 < number == tournament.round + 1 <= tournament.rounds, TournamentWhy.ROUND_BEGUN)
    return replace(tournament, held=held)


def _enter_stage(tournament: Tournament, stage: Stage, now: float) -> Tournament:
    return replace(tournament, stage=stage, since=now, downtime=0)


def next_round(tournament: Tournament, now: float) -> Tournament:
    """Seat the next round, or end the tournament if fewer than two people are left."""
    ranked = [row for row in tournament.standings if row.person in tournament.active]
    number = tournament.round + 1
    if len(ranked) < 2:
        return _enter_stage(tournament, Stage.OVER, now)
    heats = pairing.seat(ranked, tournament.heats, number, with_final=1 < number == tournament.rounds)
    return _enter_stage(replace(tournament, heats=(*tournament.heats, *heats), held=False), Stage.ROUND, now)


def start(tournament: Tournament, actor: Actor, number: int) -> Tournament:
    """Begin round `number`. The button carries that number, so an old button cannot begin a later round."""
    require(not tournament.awaits_its_time, TournamentWhy.STARTS_BY_ITSELF)
    if not (tournament.is_unattended(actor.now) and actor.user in tournament.active):
        require_organiser_or_stand_in(tournament, actor)
    require(tournament.stage is not Stage.ROUND and number == tournament.round + 1, TournamentWhy.ROUND_BEGUN)
    require(len(tournament.active) >= (2 if tournament.heats else FEWEST), TournamentWhy.TOO_FEW)
    return next_round(tournament, actor.now)


def end(tournament: Tournament, actor: Actor) -> Tournament:
    """End a tournament early, for its organiser.

    An organiser who has played cannot end it during the deciding game, since that would deny the winner their title.
    """
    require_organiser_or_stand_in(tournament, actor)
    deciding = [heat for heat in tournament.unfinished.values() if heat.final or tournament.rounds == 1]
    is_being_decided = any(heat.game for heat in deciding)
    require(not (is_being_decided and _has_a_stake(tournament, actor)), TournamentWhy.OWN_INTEREST)
    return _enter_stage(tournament, Stage.OVER, actor.now)


def call_off(tournament: Tournament, closure: Closure, now: float) -> Tournament:
    """Close a tournament, for a reason that its message will give."""
    return replace(_enter_stage(tournament, Stage.OVER, now), closure=closure)


def make_way(tournament: Tournament, actor: Actor) -> Tournament:
    """Close a sign-up whose organiser has gone quiet, so that another can take its channel."""
    require(tournament.is_unattended(actor.now), TournamentWhy.STILL_ATTENDED)
    return call_off(tournament, Closure.REPLACED, actor.now)


def close(tournament: Tournament) -> Tournament:
    """End a tournament for good without anyone asking, as when its sign-up lapses or its channel is gone."""
    return replace(tournament, stage=Stage.OVER, weekly=None)


def _with_heat(tournament: Tournament, index: int, heat: Heat, now: float) -> Tournament:
    """Replace one heat, and end the round if every heat now has its scores."""
    tournament = replace(tournament, heats=(*tournament.heats[:index], heat, *tournament.heats[index + 1 :]))
    if tournament.unfinished:
        return tournament
    tournament = replace(tournament, heats=pairing.without_points_if_unplayed(tournament.heats, tournament.round))
    return _enter_stage(tournament, Stage.INTERVAL if tournament.round < tournament.rounds else Stage.OVER, now)


def absent_at_the_end(table: Table) -> list[int]:
    """Return the players who left a game or went away. Someone who resigned was there to choose."""
    return [player.person for player in table.players if player.out and not player.resigned]


def note_game(tournament: Tournament, table: Table, now: float) -> Tournament:
    """Note that one of its tables has opened or ended. Whoever was absent at the end sits out until they rejoin."""
    slot = table.tournament_slot
    if not tournament.open or slot is None or slot.heat not in tournament.unfinished:
        return tournament
    heat = tournament.unfinished[slot.heat]
    if table.open:
        opened = replace(heat, game=table.id, thread=table.venue.channel)
        return _with_heat(_enter_stage(tournament, Stage.ROUND, now), slot.heat, opened, now)
    for person in absent_at_the_end(table):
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
        return next_round(tournament, now) if tournament.heats else close(tournament)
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
    removed = with_blurred(tournament.removed, person)  # which keeps them out
    if seated and person in tournament.removed:
        removed += (stand_in,)  # which keeps their line of the standings marked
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
        removed=removed,
    ).with_names({})
