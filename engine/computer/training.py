"""Train a network for one edition by self-play, with TD(lambda) on many games at once."""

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
CARDS_PER_TABLE = 32  # cards played in each game between rounds of learning
CARDS_PER_ROUND = TABLES * CARDS_PER_TABLE
MEMORY = 10  # examples are drawn from this many rounds, so that they come from many games
BATCH = 512
BATCHES = 32
LAMBDA = 0.6
FIRST_RATE = 2e-3
LAST_RATE = 2e-5
WEIGHT_DECAY = 0.03

Examples: TypeAlias = tuple[Features, Floats]  # positions, and the shares of the win to learn for them


def _new_game(edition: Rules, rng: random.Random) -> Game:
    """A game from the mix that the expert must play. Short games come more often, to even out the cards."""
    players = rng.choices((2, 3, 4), weights=(62, 8, 30))[0]
    colours = COLOURS[::2] if players == 2 and rng.random() < 0.85 else tuple(rng.sample(COLOURS, players))
    rules = replace(edition, teams=players == 4 and rng.random() < 0.15, quick=rng.random() < 0.04)
    return Game.new(rules, colours, first=rng.choice(colours), seed=str(rng.getrandbits(64)))


def _play_one_card(
    edition: Rules, network: Network, cube: Floats, games: list[Game], rng: random.Random
) -> tuple[Features, Floats, Floats]:
    """Play the best move in every game, replacing those that end.

    Gives the new positions, each colour's estimated share of the win, and the results of the games that ended.
    """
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
    inputs = features(edition, cube, rows)
    shares = inputs.by_colour(network.shares(inputs))
    worth = (shares * sides.repeat([len(moves) for moves in options], axis=0)).sum(axis=1).tolist()

    results = np.zeros_like(sides)
    chosen = []
    row = 0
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
    return _select(inputs, np.array(chosen)), shares[chosen], results


def _select(inputs: Features, rows: np.ndarray) -> Features:
    return Features(inputs.colours[rows], inputs.shared[rows], inputs.present[rows], inputs.turn[rows])


def _examples(history: list[tuple[Features, Floats, Floats]]) -> Examples:
    """Each position with its lambda-return, by seat. Won positions need no evaluator and are left out."""
    examples = []
    following = history[-1][1]
    for index in reversed(range(len(history))):
        inputs, shares, results = history[index]
        over = np.asarray(results.any(axis=1))
        if index < len(history) - 1:
            examples.append((_select(inputs, ~over), inputs.by_seat(following)[~over]))
        following = np.where(over[:, None], results, (1 - LAMBDA) * shares + LAMBDA * following)
    return _joined(examples)


def _joined(examples: Sequence[Examples]) -> Examples:
    positions, targets = zip(*examples, strict=True)
    return Features(*map(np.concatenate, zip(*positions, strict=True))), np.concatenate(targets)


def _sample(memory: Sequence[Examples], numpy_rng: np.random.Generator) -> Examples:
    """A batch of examples, drawn equally from each remembered round."""
    picks = [
        (inputs, targets, numpy_rng.integers(len(targets), size=BATCH // len(memory))) for inputs, targets in memory
    ]
    return _joined([(_select(inputs, rows), targets[rows]) for inputs, targets, rows in picks])


class _Adam:
    """The Adam optimiser with weight decay. It updates the network in place."""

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
    rng = random.Random(seed)
    numpy_rng = np.random.default_rng(seed)
    network = Network.random(numpy_rng)
    cube = as_cube(solitaire)
    optimiser = _Adam(network)
    games = [_new_game(edition, rng) for _ in range(TABLES)]
    memory: deque[Examples] = deque(maxlen=MEMORY)
    for done in range(rounds):
        memory.append(_examples([_play_one_card(edition, network, cube, games, rng) for _ in range(CARDS_PER_TABLE)]))
        rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * (1 - done / rounds) ** 2
        for _ in range(BATCHES):
            optimiser.step(network.gradient(*_sample(memory, numpy_rng)), rate)
        on_round(network)
    return network
