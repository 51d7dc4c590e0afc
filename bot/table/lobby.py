"""From an empty lobby to the first turn."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from bot.table.refusals import (
    Why,
    require,
    require_host,
    require_lobby,
    require_open,
    require_own_game,
    require_seat,
)
from bot.table.state import (
    MAX_SEATS,
    Actor,
    Clock,
    NoticeKind,
    Options,
    Pace,
    PingReason,
    Player,
    Seat,
    Status,
    Summons,
    Table,
)
from bot.table.venue import Venue
from engine.board import COLOURS, Colour
from engine.computer.players import Level
from engine.game import Game
from engine.notation import COLOUR_BY_TEXT
from engine.rules import EDITIONS

LONG_WAIT = 5 * 60  # after which a lobby's host may have stopped watching it


class NewGameOptions(NamedTuple):
    """The options of `/sorry new`. None is what was left unsaid. Buttons carry them, in this order."""

    edition: str | None = None
    colour: str | None = None
    computers: int | None = None
    level: Level | None = None
    pace: Pace | None = None
    first: int | None = None


def open_table(game: int, venue: Venue, host: Actor, usual: Options, requested: NewGameOptions) -> Table:
    """Return a new lobby with its host seated, and the requested options in place of the usual ones.

    Unless a number of computers is given, naming a level seats one, and so does a place where nobody else can come.
    """
    rules = EDITIONS.get(requested.edition or "", usual.rules)
    level = requested.level or usual.level
    options = replace(usual, rules=rules, pace=requested.pace or usual.pace, level=level, first=requested.first)
    computers = requested.computers
    if computers is None:
        computers = 1 if requested.level or venue.solitary else 0
    seats = (
        Seat(host.user, COLOUR_BY_TEXT.get(requested.colour or "")),
        *(Seat(level=level) for _ in range(computers)),
    )
    return Table(game, venue, host.user, seats, options, Clock(host.now))


def sit_down(table: Table, actor: Actor) -> Table:
    """Seat the actor in a lobby, in a computer's place if it is full. A host who has waited long is pinged."""
    require(table.seat_of(actor.user) is None, Why.ALREADY_SEATED, table)
    require_lobby(table)
    require(not table.has_removed(actor.user), Why.REMOVED, table)
    require(len(table.users) < MAX_SEATS, Why.FULL, table)
    if len(table.seats) == MAX_SEATS:
        table = _without_a_computer(table)
    if table.host and not table.summons and actor.now - table.clock.since >= LONG_WAIT:
        table = replace(table, summons=Summons(PingReason.JOINED, (table.host,)))
    return replace(table, seats=(*table.seats, Seat(actor.user)))


def pick_colour(table: Table, actor: Actor, colour: Colour | None) -> Table:
    """Give the actor a colour, or with None leave it to chance. This seats them if they have no seat."""
    require_lobby(table)
    taken = [seat.colour for seat in table.seats if seat.user != actor.user]
    require(colour is None or colour not in taken, Why.COLOUR_TAKEN, table)
    if table.seat_of(actor.user) is None:
        table = sit_down(table, actor)
    seats = tuple(replace(seat, colour=colour) if seat.user == actor.user else seat for seat in table.seats)
    return replace(table, seats=seats)


def add_computer(table: Table, actor: Actor) -> Table:
    require_lobby(table)
    require_seat(table, actor)
    require(len(table.seats) < MAX_SEATS, Why.FULL, table)
    return replace(table, seats=(*table.seats, Seat(level=table.options.level)))


def remove_computer(table: Table, actor: Actor) -> Table:
    require_lobby(table)
    require_seat(table, actor)
    return _without_a_computer(table)


def _without_a_computer(table: Table) -> Table:
    computers = [seat for seat in table.seats if seat.user is None]
    require(computers, Why.NO_COMPUTER, table)
    return replace(table, seats=tuple(seat for seat in table.seats if seat is not computers[-1]))


def configure(table: Table, actor: Actor, change: Callable[[Options], Options]) -> Table:
    """Change a table's options, for the host.

    Once the game has begun, only its language and its hints can change in this way.
    """
    require_open(table)
    require_own_game(table)
    require_host(table, actor)
    old = table.options
    new = change(old)
    if new != replace(old, language=new.language, hints=new.hints):
        require_lobby(table)
    kind = NoticeKind.HINTS if new.language == old.language else NoticeKind.LANGUAGE
    return table if new == old else replace(table, options=new).telling(kind, actor.user)


def deal_colours(seats: tuple[Seat, ...], rng: Random) -> tuple[Seat, ...]:
    """Return the seats in colour order, each with a colour.

    A picked colour is kept. The rest are dealt at random, opposite each other when two play.
    """
    dealt = [seat for seat in seats if seat.colour is not None]
    for seat in (seat for seat in seats if seat.colour is None):
        taken = [other.colour for other in dealt if other.colour is not None]
        if taken and len(seats) == 2:
            free = [taken[0].opposite]
        else:
            free = [colour for colour in COLOURS if colour not in taken]
        dealt.append(replace(seat, colour=rng.choice(free)))
    return tuple(sorted(dealt, key=lambda seat: seat.colour or 0))


def colours_of(seats: tuple[Seat, ...]) -> list[Colour]:
    return [seat.colour for seat in seats if seat.colour is not None]


def first_person(table: Table) -> int:
    """Return who goes first: the person whom the host named, if seated, or else the youngest account."""
    named = table.options.first
    if named and named in table.users:
        return named
    return max(table.users)  # Discord's ids grow with time


def will_be_rated(table: Table) -> bool | None:
    """Return whether a lobby's game will be rated, or None if that depends on the colours that are dealt."""
    colours = [seat.colour for seat in table.seats if seat.user]
    if not (table.options.rated and table.venue.server and len(colours) > 1):
        return False
    if not table.rules.teams or len(colours) > 2:
        return True
    one, other = colours
    return None if one is None or other is None else table.side(one) is not table.side(other)


def _begin(table: Table, first: Colour, now: float, seed: str | None) -> Table:
    """Shuffle the deck and begin the game, at a table whose seats all have colours."""
    game = Game.new(table.rules, colours_of(table.seats), first=first, seed=seed or secrets.token_hex(16))
    players = tuple(Player(seat.user, seat.colour) for seat in table.seats if seat.user and seat.colour is not None)
    clock = Clock(now, table.options.pace)
    return replace(table, status=Status.PLAYING, game=game, first=first, players=players, clock=clock)


def start(table: Table, actor: Actor, seed: str | None = None) -> Table:
    """Deal the colours and start a lobby's game. Someone who is alone gets as many computers as it needs."""
    require_lobby(table)
    require_seat(table, actor)
    while len(table.users) == 1 and len(table.seats) < (MAX_SEATS if table.rules.teams else 2):
        table = add_computer(table, actor)
    require(len(table.seats) == MAX_SEATS or not table.rules.teams, Why.TEAMS_NEED_FOUR, table)
    table = replace(table, seats=deal_colours(table.seats, secrets.SystemRandom()))
    first = table.first  # which a rematch has set
    if first is None:
        first = next(
            seat.colour for seat in table.seats if seat.user == first_person(table) and seat.colour is not None
        )
    return _begin(table, first, actor.now, seed)
