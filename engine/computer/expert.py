"""The expert's judgement: the evaluator's chance after each move, and with a hand, one play further."""

from collections.abc import Sequence
from math import log
from random import Random

from engine.cards import Card
from engine.computer.evaluator import move_chances
from engine.game import View
from engine.moves import Move, card_plays

FOLLOW_UP = 0.8  # how much the next play counts, since opponents move in between
UNPLANNED = -100.0


def _log_odds(chance: float) -> float:
    return log(max(chance, 1e-6) / max(1 - chance, 1e-6))


def _follow_ups(view: View, move: Move) -> list[Move]:
    """What the rest of the hand could do next. A 7 is left out: its splits would take most of the time."""
    rest = list(view.hand)
    rest.remove(move.card)
    cards = sorted(set(rest) - {Card.SEVEN})
    return [play for card in cards for play in card_plays(view.rules, move.after, view.turn, card)] or [move]


def expert_scores(view: View, moves: Sequence[Move], rng: Random) -> list[float]:
    """For one card, each move's chance of winning. For a hand, scores that only rank the moves."""
    chances = move_chances(view, moves)
    if len(view.hand) == 1 or max(chances) == 1:
        return chances
    best_of_card = {moves[index].card: index for index in sorted(range(len(moves)), key=chances.__getitem__)}
    plans = {index: _follow_ups(view, moves[index]) for index in best_of_card.values()}
    later = iter(move_chances(view, [play for plays in plans.values() for play in plays]))
    scores = [UNPLANNED + chance for chance in chances]
    for index, plays in plans.items():
        then = max([next(later) for _ in plays])
        scores[index] = (1 - FOLLOW_UP) * _log_odds(chances[index]) + FOLLOW_UP * _log_odds(then)
    return scores
