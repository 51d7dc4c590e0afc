"""The computer players. Each scores moves from a player's view, and plays the best."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from random import Random
from typing import TypeAlias

from engine.computer.expert import expert_scores
from engine.computer.heuristics import easy_scores, normal_scores
from engine.game import Game, View
from engine.moves import Move

# A strategy gives a score for each move. Higher is better.
Strategy: TypeAlias = Callable[[View, Sequence[Move], Random], Sequence[float]]


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    EXPERT = "expert"


def random_scores(view: View, moves: Sequence[Move], rng: Random) -> list[float]:
    return [rng.random() for _ in moves]


PLAYERS: dict[str, Strategy] = {
    "random": random_scores,
    Level.EASY: easy_scores,
    Level.NORMAL: normal_scores,
    Level.EXPERT: expert_scores,
}


def ranked(player: Strategy, view: View, moves: Sequence[Move], rng: Random) -> list[tuple[Move, float]]:
    """The moves with their scores, best first."""
    scores = player(view, moves, rng) if moves else ()
    return sorted(zip(moves, scores, strict=True), key=lambda pair: -pair[1])


def choose(player: Strategy, game: Game, rng: Random) -> Move:
    """The move that a player makes. It is shown its own view of the game, and only when it has a choice."""
    moves = game.moves()
    if len(moves) == 1:
        return moves[0]
    scores = player(game.view(), moves, rng)
    return moves[scores.index(max(scores))]
