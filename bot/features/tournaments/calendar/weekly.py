"""A tournament that repeats. Each week is a tournament of its own, which opens the next when it ends."""

from dataclasses import replace
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from bot.features.tournaments import lifecycle
from bot.features.tournaments.refusals import TournamentWhy, require
from bot.features.tournaments.state import Closure, Tournament, Weekly
from bot.table.clock import HOUR
from bot.table.state import Actor

SHORTEST_SIGN_UP = HOUR  # a week that would leave less is passed over, as after a league or long downtime


def beginning(starts: float, zone: str) -> Weekly:
    """Return how a tournament repeats that first starts at this time."""
    return Weekly(zone, datetime.fromtimestamp(starts, ZoneInfo(zone)).replace(tzinfo=None).isoformat())


def _empty_weeks_after(ended: Tournament, weekly: Weekly) -> int:
    """Count the empty weeks in a row. One that was skipped or called off says nothing about whether people come."""
    if ended.heats:
        return 0
    return weekly.empty_weeks + (ended.closure is Closure.TOO_FEW)


def next_week(ended: Tournament, now: float) -> Tournament | None:
    """Return the sign-up that follows a tournament, if it repeats.

    Adding a week to a local time keeps the time on the clock. On a night when that time is skipped, the tournament
    starts an hour later, and when it comes twice, at the first.
    """
    weekly = ended.weekly
    if weekly is None:
        return None
    start = datetime.fromisoformat(weekly.local_start).replace(tzinfo=ZoneInfo(weekly.zone)) + timedelta(weeks=1)
    while start.timestamp() < now + SHORTEST_SIGN_UP:
        start += timedelta(weeks=1)
    return Tournament(
        id=ended.id + 1,  # only an interaction of the same millisecond as the first week's could have it too
        server=ended.server,
        channel=ended.channel,
        organiser=ended.organiser,
        options=ended.options,
        rounds=ended.rounds,
        since=now,
        name=ended.name,
        starts=start.timestamp(),
        weekly=Weekly(weekly.zone, start.replace(tzinfo=None).isoformat(), _empty_weeks_after(ended, weekly)),
        follows=ended.id,
        official=ended.official,
    ).with_names(dict(ended.names))


def skip(tournament: Tournament, actor: Actor) -> Tournament:
    """Call off this week's tournament before it starts."""
    lifecycle.require_organiser(tournament, actor)
    require(tournament.weekly, TournamentWhy.NOT_WEEKLY)
    require(tournament.awaits_its_time, TournamentWhy.ROUND_BEGUN)
    return lifecycle.call_off(tournament, Closure.SKIPPED, actor.now)


def close_for_good(tournament: Tournament, now: float) -> Tournament:
    """End a series whose channel the server no longer allows games in."""
    return lifecycle.call_off(replace(tournament, weekly=None), Closure.NOT_ALLOWED, now)


def stop(tournament: Tournament, actor: Actor) -> Tournament:
    """Make this week's tournament the last."""
    lifecycle.require_organiser(tournament, actor)
    require(tournament.weekly, TournamentWhy.NOT_WEEKLY)
    return replace(tournament, weekly=None)
