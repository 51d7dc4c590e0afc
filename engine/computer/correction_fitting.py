"""Fit the correction for games for points to the results of games between experts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from engine.board import COLOURS, Colour
from engine.computer.correction import TERMS, shares, terms
from engine.computer.evaluator import network_chances
from engine.computer.features import Floats, context
from engine.computer.matches import experts_play_out
from engine.game import Game, wins
from engine.rules import EDITIONS, Rules

# Each kind of table that has its own weights: its rules, and the number of players.
TABLES = tuple(
    (replace(edition, points=True, teams=teams), players)
    for edition in EDITIONS.values()
    for players, teams in ((2, False), (3, False), (4, False), (4, True))
)
GAMES_FOR_EACH_QUICK = 4  # full games played for each quick one
CAUTION = 10.0  # how strongly the weights are drawn towards making no correction
NEWTON_STEPS = 10


class PlayedGame(NamedTuple):
    """A finished game: what everyone could see before each card, as rows for `evaluate`, and who won."""

    rows: list[bytes]
    winner: Colour


def _new_game(rules: Rules, players: int, seed: str) -> Game:
    """A game with random seats. Two players mostly sit opposite, as they do unless they choose their colours."""
    rng = Random(seed)
    colours = COLOURS[::2] if players == 2 and rng.random() < 0.85 else tuple(rng.sample(COLOURS, players))
    return Game.new(rules, colours, first=rng.choice(colours), seed=seed)


def expert_games(rules: Rules, players: int, count: int, seed: str) -> Iterator[PlayedGame]:
    """Play games between experts, and yield each as it ends."""
    table = "/".join((rules.name, *rules.variants, str(players)))
    games = (_new_game(rules, players, f"{seed}/{table}/{number}") for number in range(count))
    rows = defaultdict[int, list[bytes]](list)
    for number, game, move in experts_play_out(games):
        rows[number].append(game.board + context(rules, game.turn, game.deck.discards))
        if wins(rules, move):
            yield PlayedGame(rows.pop(number), move.colour)


def _likeliest_weights(values: Floats, present: Floats, winners: list[Colour]) -> Floats:
    """The weights under which the winners were likeliest to win, by Newton's method."""
    uncorrected = np.array([term == "log_chance" for term in TERMS], np.float64)
    weights = uncorrected.copy()
    for _ in range(NEWTON_STEPS):
        expected = shares(values @ weights.astype(np.float32), present)
        centred = values - np.einsum("nc,nct->nt", expected, values)[:, None]
        slope = centred[np.arange(len(winners)), winners].sum(axis=0) - CAUTION * (weights - uncorrected)
        curvature = np.einsum("nc,nct,ncu->tu", expected, centred, centred) + CAUTION * np.eye(len(TERMS))
        weights += np.linalg.solve(curvature, slope)
    return weights.astype(np.float32)


def fit(rules: Rules, players: int, games: int, seed: int) -> Floats:
    """The weights for one of the `TABLES`, from every position of so many full games, and of some quick ones."""
    examples = []
    winners = []
    for variant, count in ((rules, games), (replace(rules, quick=True), games // GAMES_FOR_EACH_QUICK)):
        for rows, winner in expert_games(variant, players, count, f"fit/{seed}"):
            examples.append(terms(variant, rows, network_chances(variant, rows)))
            winners += [winner] * len(rows)
    values, present = map(np.concatenate, zip(*examples, strict=True))
    return _likeliest_weights(values, present, winners)
