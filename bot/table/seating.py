"""Coming and going: joining, leaving, returning, pausing and ending."""

from dataclasses import replace

from bot.table.lobby import sit_down
from bot.table.refusals import Refusal, Why, require, require_host, require_open, require_playing, require_seat
from bot.table.state import FORGOTTEN, Actor, Clock, Ending, Status, Table, Votes
from bot.table.venue import Reach
from engine.board import Colour


def join(table: Table, actor: Actor) -> Table:
    """Sit down in a lobby. In a game, come back to one's own seat, or take one that was left."""
    require_open(table)
    if table.status is Status.LOBBY:
        return sit_down(table, actor)
    deserted = not table.attended
    if seat := table.seat_of(actor.user):
        require(seat.away, Why.ALREADY_SEATED, table)
    else:
        free = sorted((s for s in table.seats if s.vacated), key=lambda s: s.entrant != actor.user)
        if not free:
            raise Refusal(Why.NO_FREE_SEAT, table)
        seat = free[0]
    # A second person brings a clock, which must not be found already run down.
    fresh_clock = seat is table.mover or (seat.vacated and len(table.users) == 1)
    table = table.with_seat(replace(seat, user=actor.user, vacated=False, missed=0, seen=table.history.turns))
    table = replace(table, host=table.host or actor.user)
    if deserted:
        return replace(table, clock=Clock(actor.now))
    return table.waiting_from(actor.now) if fresh_clock else table


def pause_if_deserted(table: Table, now: float) -> Table:
    if table.status is Status.PLAYING and not table.attended:
        return replace(table, clock=Clock(now, paused=True, paused_by=table.clock.paused_by))
    return table


def leave(table: Table, actor: Actor) -> Table:
    require_open(table)
    seat = require_seat(table, actor)
    if table.status is Status.LOBBY:
        table = replace(table, seats=tuple(s for s in table.seats if s is not seat)).waiting_from(actor.now)
    else:
        table = table.waiting_from(actor.now) if seat is table.mover else table
        table = table.with_seat(replace(seat, user=None, vacated=True, missed=0, unconfirmed=False))
    if table.host == actor.user:
        heirs = sorted((s for s in table.seats if s.user), key=lambda s: s.away)
        table = replace(table, host=heirs[0].user if heirs else None)
    if table.status is Status.LOBBY:
        return table if table.users else abandon(table, Ending.ENDED)
    return pause_if_deserted(table, actor.now)


def _colour_of(table: Table, user: int) -> tuple[Colour, ...]:
    return tuple(s.colour for s in table.seats if user in (s.user, s.entrant) and s.colour is not None)


def pause(table: Table, actor: Actor) -> Table:
    require_playing(table)
    if not actor.manager:
        require_seat(table, actor)
    require(not table.clock.paused, Why.PAUSED, table)
    by = next(iter(_colour_of(table, actor.user)), None)
    return replace(table, clock=Clock(actor.now, paused=True, paused_by=by))


def resume(table: Table, actor: Actor) -> Table:
    """Resuming also brings back a player who was away."""
    require_playing(table)
    seat = table.seat_of(actor.user)
    if seat and seat.away:
        table = join(table, actor)
        if not table.clock.paused:
            return table
    if not (actor.manager and table.attended):
        require_seat(table, actor)
    require(table.clock.paused, Why.NOT_PAUSED, table)
    return replace(table, clock=Clock(actor.now))


def abandon(table: Table, ending: Ending, blamed: tuple[Colour, ...] = ()) -> Table:
    """In a rated game, those who left take a loss, and so does the side of anyone to blame."""
    losers = {own for colour in blamed for own in table.rules.side(colour)}
    losers |= {seat.colour for seat in table.seats if seat.user != seat.entrant and seat.colour is not None}
    forfeits = tuple(sorted(losers)) if table.rated else ()
    return replace(table, status=Status.ABANDONED, ending=ending, forfeits=forfeits, votes=Votes())


def must_consent(table: Table, user: int) -> bool:
    """Whether this person would lose a rated game by ending it alone. Being away is not consent."""
    others = [seat for seat in table.seats if seat.user and seat.entrant == seat.user != user]
    return table.rated and bool(others) and any(seat.entrant == user for seat in table.seats)


def require_may_end(table: Table, actor: Actor) -> None:
    require_open(table)
    require_host(table, actor)


def end(table: Table, actor: Actor) -> Table:
    require_may_end(table, actor)
    return abandon(table, Ending.ENDED, _colour_of(table, actor.user) if must_consent(table, actor.user) else ())


def vote_to_end(table: Table, actor: Actor) -> Table:
    """The host asks, and the game ends with no loser once every rated player has agreed."""
    require_playing(table)
    seat = require_seat(table, actor)
    require(table.votes.to_end or actor.manager or actor.user == table.host, Why.OLD_BUTTON, table)
    require(seat.colour not in table.votes.to_end, Why.ALREADY_VOTED, table)
    votes = (*table.votes.to_end, *_colour_of(table, actor.user))
    if all(seat.colour in votes for seat in table.seats if seat.user and seat.user == seat.entrant):
        return abandon(table, Ending.AGREED)
    return replace(table, votes=Votes(votes))


def stalling(table: Table) -> tuple[Colour, ...]:
    """Who is keeping a game waiting."""
    if table.game is None or table.venue.reach is Reach.ANSWERS:
        return ()
    if table.clock.paused:
        return () if table.clock.paused_by is None else (table.clock.paused_by,)
    return (table.game.turn,)


def give_way(table: Table, actor: Actor) -> Table:
    """Make room for a new game. A player who does so ends it without the others' consent."""
    own = _colour_of(table, actor.user)
    blamed = own if must_consent(table, actor.user) else () if own else stalling(table)
    return abandon(table, Ending.REPLACED, blamed)


def forget(table: Table, actor: Actor) -> Table:
    """Take a person's id out of a table. In an open game they leave first."""
    if table.open and actor.user in table.users:
        table = leave(table, actor)

    def scrub(person: int | None, blank: int | None) -> int | None:
        return blank if person == actor.user else person

    seats = tuple(replace(s, user=scrub(s.user, FORGOTTEN), entrant=scrub(s.entrant, FORGOTTEN)) for s in table.seats)
    table = replace(
        table,
        seats=tuple(replace(s, rating=None) if s.entrant == FORGOTTEN else s for s in seats),
        host=scrub(table.host, None),
        options=replace(table.options, first=scrub(table.options.first, None)),
        history=replace(table.history, bumps=tuple(b for b in table.history.bumps if actor.user not in b[:2])),
    )
    return table.with_names({})


def channel_gone(table: Table) -> Table:
    table = replace(table, venue=replace(table.venue, permitted=False))
    return abandon(table, Ending.CHANNEL_GONE) if table.open else table


def come_back(table: Table, actor: Actor) -> Table:
    require_seat(table, actor)  # so that a spectator's press does not seat them
    return join(table, actor)
