"""Play matches between computer players, and measure their win rates."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from math import sqrt
from random import Random

from engine.board import COLOURS, Colour
from engine.computer.expert import all_expert_scores
from engine.computer.players import Strategy, choose
from engine.game import Game, with_card
from engine.moves import Move
from engine.rules import Rules

SIDE_BY_SIDE = 32  # games that share each pass of the network


def play_out(game: Game, players: Mapping[Colour, Strategy], rng: Random) -> Iterator[tuple[Move, Game]]:
    """Each move to the end of a game, with the game after it."""
    while game.winner is None:
        game = with_card(game)
        move = choose(players[game.turn], game, rng)
        game = game.play(move)
        yield move, game


def experts_play_out(games: Iterable[Game]) -> Iterator[tuple[int, Game, Move]]:
    """Each move of many games between experts, with its game's number and the game before it.

    The games have the same rules. They are played side by side, which takes far less time than one after another.
    """
    waiting = enumerate(games)
    live: dict[int, Game] = {}
    while live := live | dict(islice(waiting, SIDE_BY_SIDE - len(live))):
        live = {number: with_card(game) for number, game in live.items()}
        choices = [(game.view(), game.moves()) for game in live.values()]
        all_scores = all_expert_scores(choices[0][0].rules, choices)
        for (number, game), (_view, moves), scores in zip(list(live.items()), choices, all_scores, strict=True):
            move = moves[scores.index(max(scores))]
            yield number, game, move
            live[number] = game.play(move)
        live = {number: game for number, game in live.items() if game.winner is None}


@dataclass(frozen=True, slots=True)
class Match:
    """The totals of a series of games."""

    games: int
    cards: int
    wins: tuple[int, ...]  # in the order of the players; in teams, both partners win


def play_match(rules: Rules, players: Sequence[Strategy], games: int, seed: int) -> Match:
    """Play games with the seats rotated, so that each player sits everywhere and goes first equally."""
    count = len(players)
    rules.check_players(count)
    colours = COLOURS[::2] if count == 2 else COLOURS[:count]
    rng = Random(seed)
    cards = 0
    wins = [0] * count
    for number in range(games):
        seats = {colours[(index + number) % count]: index for index in range(count)}
        game = Game.new(rules, colours, first=colours[number // count % count], seed=f"{seed}/{number}")
        moves = [move for move, _ in play_out(game, {c: players[i] for c, i in seats.items()}, rng)]
        cards += len(moves)
        for colour in rules.side(moves[-1].colour):
            wins[seats[colour]] += 1
    return Match(games, cards, tuple(wins))


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% confidence interval for a win rate."""
    z = 1.96
    rate = wins / games
    centre = rate + z * z / (2 * games)
    spread = z * sqrt(rate * (1 - rate) / games + z * z / (4 * games * games))
    scale = 1 + z * z / games
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)
