"""Coming and going: joining, returning, leaving, resigning, being removed and being forgotten."""

from dataclasses import replace

from bot.table import challenges, clock
from bot.table.endings import claim, close
from bot.table.lobby import sit_down
from bot.table.marks import with_blurred
from bot.table.refusals import (
    Refusal,
    Why,
    allowed,
    require,
    require_host,
    require_open,
    require_own_game,
    require_player,
    require_playing,
    require_seat,
)
from bot.table.state import (
    FORGOTTEN,
    MISSES_ALLOWED,
    Actor,
    Ending,
    NoticeKind,
    Player,
    Preferences,
    Seat,
    Status,
    Table,
)


def join(table: Table, actor: Actor) -> Table:
    """Sit down in a lobby. In a game, come back to one's own seat, or as a newcomer take one that was left."""
    require_open(table)
    if table.status is Status.LOBBY:
        return challenges.accept(table, actor) if actor.user in table.invited else sit_down(table, actor)
    if player := table.player(actor.user):
        require(not player.resigned, Why.RESIGNED, table)
        require(player.out, Why.ALREADY_SEATED, table)
        seat = table.seat(player.colour)
        holders = [other for other in table.players if other.colour is seat.colour]
        require(holders[-1] is player, Why.SEAT_TAKEN, table)
    else:
        require_own_game(table)
        require(not table.has_removed(actor.user), Why.REMOVED, table)
        free = [colour for colour in table.started.colours if table.seat(colour).vacated]
        if not free:
            raise Refusal(Why.NO_FREE_SEAT, table)
        seat = table.seat(free[0])
        substitute = Player(actor.user, free[0], ratable=False, since=table.history.turns)
        table = replace(table, players=(*table.players, substitute))
    missed = MISSES_ALLOWED - 1 if player else 0  # so that coming back is no way to have the computer play on
    return table.with_seat(replace(seat, user=actor.user, vacated=False, missed=missed, seen=table.history.turns))


def come_back(table: Table, actor: Actor) -> Table:
    """Return a player who was away, or had left, to their own seat."""
    require_player(table, actor)  # so that a spectator's press does not seat them
    return join(table, actor)


def resume(table: Table, actor: Actor) -> Table:
    """Lift a pause, and bring the actor back if they were away. Anyone seated may, and so may a manager."""
    require_playing(table)
    seat = table.seat_of(actor.user) if actor.manager else require_seat(table, actor)
    require(table.clock.paused or (seat and seat.away), Why.NOT_PAUSED, table)
    if seat and seat.away:
        table = join(table, actor)
    return clock.unpaused(table, actor.user) if table.clock.paused else table


def _vacate(table: Table, seat: Seat) -> Table:
    """Hand a seat to the computer, or in a lobby remove it. A lobby with no people left closes.

    So does a challenge or a rematch, whose seats are fixed.
    """
    if table.status is Status.PLAYING:
        return table.with_seat(replace(seat, user=None, vacated=True, missed=0, preferences=Preferences()))
    table = replace(table, seats=tuple(other for other in table.seats if other is not seat))
    return table if table.users and not table.invited else close(table, Ending.ENDED)


def leave(table: Table, actor: Actor) -> Table:
    """Give up the actor's seat. If they are the last person playing and could claim the win, they win instead."""
    require_open(table)
    seat = require_seat(table, actor)
    if len(table.present) == 1 and allowed(claim, table, actor):
        return claim(table, actor)
    return _vacate(table, seat).telling(NoticeKind.LEFT, actor.user)


def resign(table: Table, actor: Actor) -> Table:
    """Take the actor out of the game for good.

    The game goes on without them while two sides have people who are playing or may yet come back.
    """
    require_playing(table)
    player = require_player(table, actor)
    require(not player.resigned, Why.RESIGNED, table)
    others = [other for other in table.players if other.person and other is not player and not other.resigned]
    sides = {table.side(other.colour) for other in others if table.seat(other.colour).user in (None, other.person)}
    only_opponents_left = len(sides) == 1 and table.side(player.colour) not in sides
    if all(other.out for other in others) or only_opponents_left:
        return close(table, Ending.RESIGNED, [player])
    table = table.with_player(replace(player, resigned=True)).telling(NoticeKind.RESIGNED, actor.user)
    seat = table.seat_of(actor.user)
    return _vacate(table, seat) if seat else table


def unseat(table: Table, actor: Actor, person: int) -> Table:
    """Take someone out of a lobby for good, or free the seat of a player who is away."""
    require_open(table)
    require_host(table, actor)
    seat = table.seat_of(person)
    if seat is None:
        raise Refusal(Why.OLD_BUTTON, table)
    require(seat.away or table.status is Status.LOBBY, Why.NOT_AWAY, table)
    if table.status is Status.LOBBY:
        table = replace(table, removed=(*table.removed, person))
    return _vacate(table, seat).telling(NoticeKind.FREED, actor.user)


def step_out(table: Table, actor: Actor) -> Table:
    """Give up any seat that the actor has at an open table, or is offered there."""
    if table.open and actor.user in table.users:
        return leave(table, actor)
    if table.open and actor.user in table.invited:
        return challenges.decline(table, actor)
    return table


def forget(table: Table, actor: Actor) -> Table:
    """Take a person's id out of a table. In an open game they leave first."""
    person = actor.user
    table = step_out(table, actor)

    def scrubbed(someone: int | None) -> int | None:
        return None if someone == person else someone

    def others(people: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(someone for someone in people if someone != person)

    summons = table.summons
    if table.open and table.player(person):  # or they could come back as a newcomer, with their loss left behind
        table = replace(table, removed=(*table.removed, person))
    return replace(
        table,
        seats=tuple(
            replace(seat, user=FORGOTTEN, preferences=Preferences()) if seat.user == person else seat
            for seat in table.seats
        ),
        players=tuple(
            replace(player, person=FORGOTTEN, rating=None) if player.person == person else player
            for player in table.players
        ),
        host=scrubbed(table.host),
        held_seats=tuple(Seat(FORGOTTEN) if seat.user == person else seat for seat in table.held_seats),
        removed=with_blurred(table.removed, person),
        summons=summons and replace(summons, people=others(summons.people), sitting_out=others(summons.sitting_out)),
        votes=replace(table.votes, to_end=others(table.votes.to_end), for_pace=others(table.votes.for_pace)),
        options=replace(table.options, first=scrubbed(table.options.first)),
        clock=replace(
            table.clock,
            paused_by=scrubbed(table.clock.paused_by),
            called=others(table.clock.called),
            wait_passed=others(table.clock.wait_passed),
        ),
        notice=None if table.notice and table.notice.person == person else table.notice,
        history=replace(table.history, bumps=tuple(bump for bump in table.history.bumps if person not in bump[:2])),
    ).with_names({})
