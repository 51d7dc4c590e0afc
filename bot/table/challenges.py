"""Challenges and rematches: lobbies with fixed terms, whose seats are held until their people accept."""

from collections.abc import Collection
from dataclasses import replace

from bot.table import clock, lobby
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.endings import close
from bot.table.refusals import Refusal, Why, require, require_open, require_own_game, require_player
from bot.table.state import FORGOTTEN, MAX_SEATS, Actor, Clock, Ending, Pace, PingReason, Seat, Status, Summons, Table
from engine.board import Colour

WINDOW = HOUR  # for which a challenge that was not accepted counts against its challenger
MOST_UNANSWERED = 5  # how many such challenges one person may have
STILL_WATCHING = 2 * MINUTE  # a challenger who is answered sooner is still watching


def check_limits(asked_lately: bool, unanswered: int) -> None:
    """Refuse a challenge or a rematch that would pester people.

    Within `WINDOW`, the challenger has made `unanswered` that were not accepted, and may have `asked_lately` one of the
    same people.
    """
    if asked_lately:
        raise Refusal(Why.CHALLENGED_LATELY)
    if unanswered >= MOST_UNANSWERED:
        raise Refusal(Why.MANY_CHALLENGES)


def issue(table: Table, opponent: int) -> Table:
    """Turn a new lobby into a challenge: hold a seat for the opponent, and ping them."""
    summons = Summons(PingReason.CHALLENGED, (opponent,))
    return replace(table, seats=table.seats[: MAX_SEATS - 1], held_seats=(Seat(opponent),), summons=summons)


def rematch(old: Table, actor: Actor, game: int, unpinged: Collection[int] = ()) -> Table:
    """Return a new table with the same seats and options, and the next colour first.

    Each other person's seat is held until they accept, and they are pinged unless they are among the `unpinged`. With
    no other person, it starts at once. An actor who had left gets their seat back if it is free.
    """
    require_own_game(old)
    own = old.seat(require_player(old, actor).colour)
    require(own.user in (None, actor.user), Why.SEAT_PASSED_ON, old)
    seats = [
        Seat(seat.user or None, seat.colour, seat.level, vacated=seat.vacated or seat.user == FORGOTTEN)
        for seat in old.with_seat(replace(own, user=actor.user, vacated=False)).seats
    ]
    colours = old.started.colours
    table = Table(
        id=game,
        venue=old.venue,
        host=actor.user,
        seats=tuple(seat for seat in seats if seat.user in (None, actor.user)),
        held_seats=tuple(seat for seat in seats if seat.user not in (None, actor.user)),
        options=old.options,
        clock=Clock(actor.now),
        first=colours[(colours.index(old.first or Colour.RED) + 1) % len(colours)],
        series=replace(old.series, number=old.series.number + 1),
        names=old.names,
    )
    if not table.invited:
        return lobby.start(table, actor)
    pinged = tuple(person for person in table.invited if person not in unpinged)
    return replace(table, summons=Summons(PingReason.CHALLENGED, pinged))


def lapses_at(table: Table) -> float:
    """Return when a challenge that nobody answers expires."""
    return clock.idle_from(table) + (DAY if table.options.pace is Pace.SLOW else HOUR)


def _require_invited(table: Table, actor: Actor) -> None:
    require_open(table)
    require(table.status is Status.LOBBY, Why.STARTED, table)
    require(actor.user in table.invited, Why.NOT_INVITED, table)


def accept(table: Table, actor: Actor) -> Table:
    """Seat an invited person. After the last, the game starts, and those who may have stopped watching are pinged."""
    _require_invited(table, actor)
    own = tuple(seat for seat in table.held_seats if seat.user == actor.user)
    others = tuple(seat for seat in table.held_seats if seat.user != actor.user)
    seated = replace(table, seats=table.seats + own, held_seats=others)
    if others:
        return seated
    late = actor.now - table.clock.since >= STILL_WATCHING
    summons = Summons(PingReason.ACCEPTED, tuple(table.users)) if late else None
    return replace(lobby.start(seated, actor), summons=summons)


def decline(table: Table, actor: Actor) -> Table:
    """Close the table. It keeps only the seat of whoever declined, so that it can name them."""
    _require_invited(table, actor)
    return close(replace(table, held_seats=(Seat(actor.user),)), Ending.DECLINED)


def active_summons(table: Table) -> Summons | None:
    """Return the table's summons while it is still needed, and None after that."""
    summons = table.summons
    if summons is None:
        return None
    if summons.reason in (PingReason.CHALLENGED, PingReason.JOINED):
        return summons if table.status is Status.LOBBY else None
    if summons.reason is PingReason.ENDED:
        return summons
    if summons.reason is PingReason.BOT_BACK:
        return summons if table.open and table.clock.since < table.clock.held_until else None
    if summons.reason is PingReason.WOKEN:
        return summons if table.open and table.clock.called else None
    summoned = [player for player in table.players if player.person in summons.people]
    yet_to_come = any(not (player.entered or player.out) for player in summoned)
    return summons if table.open and yet_to_come else None
