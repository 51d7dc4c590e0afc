"""From an empty lobby to the first turn, and from a finished game to its rematch."""

import secrets
from dataclasses import replace
from random import Random
from typing import Any

from bot.table.refusals import Why, require, require_host, require_lobby, require_open, require_seat
from bot.table.state import MAX_SEATS, Actor, Options, Seat, Status, Table
from bot.table.turns import run_on
from engine.board import COLOURS, Colour
from engine.game import Game

CHANGEABLE_IN_PLAY = {"pace", "hints", "language"}


def open_table(
    game: int, channel: int, guild: int, host: Actor, options: Options, colour: Colour | None, computers: int
) -> Table:
    seats = (Seat(host.user, colour), *(Seat(level=options.level) for _ in range(computers)))
    return Table(game, channel, guild, host.user, seats, options, since=host.now)


def sit_down(table: Table, actor: Actor) -> Table:
    """A person may take a computer's place at a full table."""
    require(table.seat_of(actor.user) is None, Why.ALREADY_SEATED, table)
    require(len(table.users) < MAX_SEATS, Why.FULL, table)
    if len(table.seats) == MAX_SEATS:
        table = _without_a_computer(table)
    return replace(table, seats=(*table.seats, Seat(actor.user))).waiting_from(actor.now)


def pick_colour(table: Table, actor: Actor, colour: Colour | None) -> Table:
    require_lobby(table)
    taken = [seat.colour for seat in table.seats if seat.user != actor.user]
    require(colour is None or colour not in taken, Why.COLOUR_TAKEN, table)
    if table.seat_of(actor.user) is None:
        table = sit_down(table, actor)
    return table.with_seat(require_seat(table, actor), colour=colour).waiting_from(actor.now)


def add_computer(table: Table, actor: Actor) -> Table:
    require_lobby(table)
    require_seat(table, actor)
    require(len(table.seats) < MAX_SEATS, Why.FULL, table)
    return replace(table, seats=(*table.seats, Seat(level=table.options.level))).waiting_from(actor.now)


def remove_computer(table: Table, actor: Actor) -> Table:
    require_lobby(table)
    require_seat(table, actor)
    return _without_a_computer(table).waiting_from(actor.now)


def _without_a_computer(table: Table) -> Table:
    computers = [seat for seat in table.seats if seat.user is None]
    require(computers, Why.NO_COMPUTER, table)
    return replace(table, seats=tuple(seat for seat in table.seats if seat is not computers[-1]))


def configure(table: Table, actor: Actor, **changes: Any) -> Table:
    """Change some of the table's `Options`."""
    require_open(table)
    if changes.keys() != {"pace"} or table.status is Status.LOBBY or actor.user not in table.users:
        require_host(table, actor)  # in a game any player may set the pace, so that a host cannot stall it
    if not changes.keys() <= CHANGEABLE_IN_PLAY:
        require_lobby(table)
    before, table = table, replace(table, options=replace(table.options, **changes))
    if table.status is Status.LOBBY:
        return table.waiting_from(actor.now)
    return table if before.options.pace is table.options.pace else run_on(table.waiting_from(actor.now), actor.now)


def deal_colours(seats: tuple[Seat, ...], rng: Random) -> tuple[Seat, ...]:
    """A picked colour is kept. The rest are dealt at random, opposite each other when two play."""
    dealt = [seat for seat in seats if seat.colour is not None]
    for seat in (seat for seat in seats if seat.colour is None):
        taken = [other.colour for other in dealt if other.colour is not None]
        free = [taken[0].opposite] if taken and len(seats) == 2 else [c for c in COLOURS if c not in taken]
        dealt.append(replace(seat, colour=rng.choice(free)))
    return tuple(sorted(dealt, key=lambda seat: seat.colour or 0))


def colours_of(seats: tuple[Seat, ...]) -> list[Colour]:
    return [seat.colour for seat in seats if seat.colour is not None]


def _begin(table: Table, first: Colour, now: float, seed: str | None) -> Table:
    rules = table.rules
    game = Game.new(rules, colours_of(table.seats), first=first, seed=seed or secrets.token_hex(16))
    sides = {min(rules.side(seat.colour)) for seat in table.seats if seat.user and seat.colour is not None}
    rated = table.options.rated and len(sides) > 1
    seats = tuple(replace(seat, entrant=None if seat.unconfirmed else seat.user) for seat in table.seats)
    table = replace(table, status=Status.PLAYING, game=game, first=first, rated=rated, seats=seats)
    return run_on(table.waiting_from(now), now)


def start(table: Table, actor: Actor, seed: str | None = None) -> Table:
    require_lobby(table)
    require_seat(table, actor)
    require(len(table.seats) == MAX_SEATS or not table.rules.teams, Why.TEAMS_NEED_FOUR, table)
    require(len(table.seats) > 1, Why.TOO_FEW, table)
    table = replace(table, seats=deal_colours(table.seats, secrets.SystemRandom()))
    # Discord's ids grow with time, so the largest belongs to the youngest account.
    first = table.options.first if table.options.first in table.users else max(table.users)
    colour = next(seat.colour for seat in table.seats if seat.user == first and seat.colour is not None)
    return _begin(table, colour, actor.now, seed)


def rematch(old: Table, actor: Actor, game: int) -> Table:
    """The same seats and options, with the next colour first. Nobody is rated until they take part."""
    require_seat(old, actor)
    seats = tuple(
        Seat(
            user=seat.user or None,
            colour=seat.colour,
            level=seat.level,
            vacated=seat.vacated or seat.user == 0,
            unconfirmed=bool(seat.user) and seat.user != actor.user,
            wins=seat.wins,
            points=seat.points,
        )
        for seat in old.seats
    )
    host = old.host if old.host in old.users else actor.user
    table = Table(game, old.channel, old.guild, host, seats, old.options, actor.now, series=old.series + 1)
    colours = colours_of(seats)
    first = colours[(colours.index(old.first or Colour.RED) + 1) % len(colours)]
    return _begin(table, first, actor.now, None)
