"""Many stored games, made quickly: each is won with its first card."""

from dataclasses import replace

from bot.features.learning.reviews.store import note_finished
from bot.table import lobby, turns
from bot.table.state import Actor, Clock, Options, Seat, Status, Table
from bot.table.venue import Place, Venue
from engine.board import COLOURS
from tests.support.positions import rigged


def name_of(person):
    return f"name-{person:x}"


async def open_game(tables, game, server, channel, people):
    """Store a game that has just begun, in which everyone can be rated."""
    seats = tuple(Seat(person, colour) for person, colour in zip(people, COLOURS, strict=False))
    table = Table(game, Venue(Place.CHANNEL, channel, server), people[0], seats, Options(), Clock(0))
    table = lobby.start(table, Actor(people[0], 0))
    table = replace(table, players=tuple(replace(player, entered=True) for player in table.players))
    return await tables.create(table.with_names({person: name_of(person) for person in people}), interaction=game)


def _win_at_once(table):
    pawns = {colour.text: ["start"] * 3 for colour in table.game.colours} | {"red": ["home", "home", "safe5"]}
    return turns.computer_plays(rigged(table, "1", **pawns))


async def finish_game(tables, game, server, channel, people):
    """Store a finished game, with its results and the rows that wait for its reviews."""
    stored = await tables.apply(await open_game(tables, game, server, channel, people), _win_at_once)
    assert stored.table.status is Status.FINISHED
    await tables.database.commit([note_finished(person, game, 0) for person in people])
