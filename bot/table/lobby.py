"""From an empty lobby to the first turn, and from a finished game to its rematch."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from bot.table.refusals import Why, require, require_host, require_lobby, require_open, require_seat
from bot.table.state import MAX_SEATS, Actor, Clock, Options, Pace, Seat, Status, Table
from bot.table.venue import Place, Venue
from engine.board import COLOURS, Colour
from engine.computer.players import Level
from engine.game import Game
from engine.notation import COLOUR_BY_TEXT
from engine.rules import EDITIONS


class Wishes(NamedTuple):
    """The options of `/sorry new`. None is what was left unsaid. Buttons carry them, in this order."""

    edition: str | None = None
    colour: str | None = None
    computers: int | None = None
    level: Level | None = None
    pace: Pace | None = None
    first: int | None = None


def open_table(game: int, venue: Venue, host: Actor, usual: Options, wishes: Wishes) -> Table:
    """Naming a level seats a computer, and so does a DM, where nobody else can come."""
    rules, level = EDITIONS.get(wishes.edition or "", usual.rules), wishes.level or usual.level
    options = replace(usual, rules=rules, pace=wishes.pace or usual.pace, level=level, first=wishes.first)
    computers = int(bool(wishes.level) or venue.place is Place.DM) if wishes.computers is None else wishes.computers
    seats = (Seat(host.user, COLOUR_BY_TEXT.get(wishes.colour or "")), *(Seat(level=level) for _ in range(computers)))
    return Table(game, venue, host.user, seats, options, Clock(host.now))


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
    seats = tuple(replace(seat, colour=colour) if seat.user == actor.user else seat for seat in table.seats)
    return replace(table, seats=seats).waiting_from(actor.now)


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


def configure(table: Table, actor: Actor, change: Callable[[Options], Options]) -> Table:
    """Once the game has begun, only its language and its hints can change in this way."""
    require_open(table)
    require_host(table, actor)
    old, new = table.options, change(table.options)
    if new != replace(old, language=new.language, hints=new.hints):
        require_lobby(table)
    table = replace(table, options=new)
    return table.waiting_from(actor.now) if table.status is Status.LOBBY else table


def set_pace(table: Table, actor: Actor, pace: Pace) -> Table:
    """In a game any player may, so that a host cannot stall it."""
    require_open(table)
    if table.status is Status.LOBBY or actor.user not in table.users:
        require_host(table, actor)
    if pace is table.options.pace:
        return table
    return replace(table, options=replace(table.options, pace=pace)).waiting_from(actor.now)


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
    return table.waiting_from(now)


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
        )
        for seat in old.seats
    )
    host = old.host if old.host in old.users else actor.user
    series = replace(old.series, number=old.series.number + 1)
    table = Table(game, old.venue, host, seats, old.options, Clock(actor.now), series=series, names=old.names)
    colours = colours_of(seats)
    first = colours[(colours.index(old.first or Colour.RED) + 1) % len(colours)]
    return _begin(table, first, actor.now, None)
