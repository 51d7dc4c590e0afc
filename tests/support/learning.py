"""Finished games with mistakes in them, and a day's puzzles, made without waiting for either."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from bot.features.learning.puzzles import store as puzzles
from bot.features.learning.puzzles.days import day_of
from bot.table import turns
from bot.table.state import Actor, Need, Played
from engine.cards import CARDS
from engine.notation import move_code, read_position


def carelessly(table, seed="careless"):
    """From a new game to its end, with each person taking the last play that is listed."""
    played = Played(replace(table, game=table.game._replace(deck=table.game.deck._replace(seed=seed))))

    def step(table):
        if not table.awaited:
            return turns.computer_plays(table)
        if table.need is Need.DRAW:
            return turns.draw(table, Actor(table.awaited, 0))
        return turns.play(table, Actor(table.awaited, 0), table.step, move_code(table.game.moves()[-1]))

    while played.table.open:
        played = played.then(step)
    return played


@cache
def some_puzzles():
    """A set that `find_puzzles` gave."""
    return list(map(read_position, Path(__file__).with_name("some_puzzles.jsonl").read_text().splitlines()))


async def set_puzzles(club):
    await puzzles.add_day(club.database, day_of(club.now), some_puzzles())


def turns_with_rough_worth(record):
    """Stands in for the search of every card at every turn, which is most of a recap's work."""
    worth = {card: (True, 0.5 + place / 1000) for place, card in enumerate(CARDS)}
    return ((game, move, worth) for game, move in record.replay())
