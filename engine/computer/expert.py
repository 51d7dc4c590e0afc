"""Score moves for the expert player: by winning chance, looking one play further when it holds a hand."""

from collections.abc import Sequence
from math import log
from random import Random

from engine.cards import Card
from engine.computer.evaluator import move_chances
from engine.game import View
from engine.moves import Move, card_plays

FOLLOW_UP = 0.8  # how much the next play counts, since opponents move in between
UNPLANNED = -100.0  # added to a move that is not its card's best, to rank it below all those that are


def _log_odds(chance: float) -> float:
    return log(max(chance, 1e-6) / max(1 - chance, 1e-6))


def _follow_ups(view: View, move: Move) -> list[Move]:
    """What the rest of the hand could do next. A 7 is left out: its splits would take most of the time."""
    rest = list(view.hand)
    rest.remove(move.card)
    cards = sorted(set(rest) - {Card.SEVEN})
    return [play for card in cards for play in card_plays(view.rules, move.after, view.turn, card)] or [move]


def expert_scores(view: View, moves: Sequence[Move], rng: Random) -> list[float]:
    """Score each move: by its chance of winning for one card, or by a number that only ranks it for a hand."""
    chances = move_chances(view, moves)
    if len(view.hand) == 1 or max(chances) == 1:
        return chances
    best_of_card = {moves[index].card: index for index in sorted(range(len(moves)), key=chances.__getitem__)}
    plans = {index: _follow_ups(view, moves[index]) for index in best_of_card.values()}
    follow_up_chances = iter(move_chances(view, [play for plays in plans.values() for play in plays]))
    scores = [UNPLANNED + chance for chance in chances]
    for index, plays in plans.items():
        best_follow_up = max([next(follow_up_chances) for _ in plays])
        scores[index] = (1 - FOLLOW_UP) * _log_odds(chances[index]) + FOLLOW_UP * _log_odds(best_follow_up)
    return scores
