"""Teach a network one edition by self-play, with TD(lambda) on many games at once."""

import random
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from engine.board import COLOURS
from engine.computer.features import Features, Floats, context, features
from engine.computer.network import Network
from engine.computer.solitaire import as_cube
from engine.game import Game, next_turn, wins
from engine.rules import Rules

TABLES = 256  # games played side by side
STRETCH = 32  # cards played at each table between lessons
CARDS_PER_ROUND = TABLES * STRETCH
MEMORY = 10  # lessons are drawn from this many rounds, so that they come from many games
BATCH, BATCHES = 512, 32
LAMBDA = 0.6
FIRST_RATE, LAST_RATE = 2e-3, 2e-5
WEIGHT_DECAY = 0.03

Lessons: TypeAlias = tuple[Features, Floats]


def _new_game(edition: Rules, rng: random.Random) -> Game:
    """A game from the mix that the expert must play. Short games come more often, to even out the cards."""
    players = rng.choices((2, 3, 4), weights=(62, 8, 30))[0]
    colours = COLOURS[::2] if players == 2 and rng.random() < 0.85 else tuple(rng.sample(COLOURS, players))
    rules = replace(edition, teams=players == 4 and rng.random() < 0.15, quick=rng.random() < 0.04)
    return Game.new(rules, colours, first=rng.choice(colours), seed=str(rng.getrandbits(64)))


def _play_one_card(
    edition: Rules, network: Network, cube: Floats, games: list[Game], rng: random.Random
) -> tuple[Features, Floats, Floats]:
    """Every table plays its best move. Gives the new positions, each colour's share, and any results."""
    drawn = [game.draw() for game in games]
    options = [game.moves() for game in drawn]
    rows: list[bytes] = []
    sides = np.zeros((len(games), 4), np.float32)
    for table, (game, moves) in enumerate(zip(drawn, options, strict=True)):
        following = next_turn(game.rules, moves[0])
        rest = context(game.rules, following, (*game.deck.discards, *game.hand))
        rows += [move.after + rest for move in moves]
        for colour in game.rules.side(game.turn):
            sides[table, colour] = 1
    x = features(edition, cube, rows)
    shares = x.by_colour(network.shares(x))
    worth = (shares * sides.repeat([len(moves) for moves in options], axis=0)).sum(axis=1).tolist()

    results, chosen, row = np.zeros_like(sides), [], 0
    for table, (game, moves) in enumerate(zip(drawn, options, strict=True)):
        own = worth[row : row + len(moves)]
        best = own.index(max(own))
        if any(wins(game.rules, move) for move in moves):
            results[table] = sides[table] / sides[table].sum()
            games[table] = _new_game(edition, rng)
        else:
            games[table] = game.play(moves[best])
        chosen.append(row + best)
        row += len(moves)
    return _select(x, np.array(chosen)), shares[chosen], results


def _select(x: Features, rows: np.ndarray) -> Features:
    return Features(x.colours[rows], x.shared[rows], x.present[rows], x.turn[rows])


def _lessons(stretch: list[tuple[Features, Floats, Floats]]) -> Lessons:
    """Each position with its lambda-return, by seat. Won positions need no evaluator and are left out."""
    lessons = []
    following = stretch[-1][1]
    for index in reversed(range(len(stretch))):
        x, shares, results = stretch[index]
        over = np.asarray(results.any(axis=1))
        if index < len(stretch) - 1:
            lessons.append((_select(x, ~over), x.by_seat(following)[~over]))
        following = np.where(over[:, None], results, (1 - LAMBDA) * shares + LAMBDA * following)
    return _joined(lessons)


def _joined(lessons: Sequence[Lessons]) -> Lessons:
    positions, targets = zip(*lessons, strict=True)
    return Features(*map(np.concatenate, zip(*positions, strict=True))), np.concatenate(targets)


def _sample(memory: Sequence[Lessons], numbers: np.random.Generator) -> Lessons:
    picks = [(x, targets, numbers.integers(len(targets), size=BATCH // len(memory))) for x, targets in memory]
    return _joined([(_select(x, rows), targets[rows]) for x, targets, rows in picks])


class _Adam:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.means = [np.zeros_like(part) for part in network]
        self.squares = [np.zeros_like(part) for part in network]
        self.steps = 0

    def step(self, gradient: Network, rate: float) -> None:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for part, slope, mean, square in zip(self.network, gradient, self.means, self.squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            part -= rate * (mean / (np.sqrt(square) + 1e-8) + WEIGHT_DECAY * part)


def train(edition: Rules, solitaire: Floats, rounds: int, seed: int, on_round: Callable[[Network], None]) -> Network:
    """Play `rounds` times CARDS_PER_ROUND cards, learning after each round."""
    rng, numbers = random.Random(seed), np.random.default_rng(seed)
    network, cube = Network.random(numbers), as_cube(solitaire)
    optimiser = _Adam(network)
    games = [_new_game(edition, rng) for _ in range(TABLES)]
    memory: deque[Lessons] = deque(maxlen=MEMORY)
    for done in range(rounds):
        memory.append(_lessons([_play_one_card(edition, network, cube, games, rng) for _ in range(STRETCH)]))
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - done / rounds) ** 2
        for _ in range(BATCHES):
            optimiser.step(network.gradient(*_sample(memory, numbers)), rate)
        on_round(network)
    return network
