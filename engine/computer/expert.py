"""Score moves for the expert player: by winning chance, looking one play further when it holds a hand."""

from collections.abc import Sequence
from math import log
from random import Random

from engine.cards import Card
from engine.computer.evaluator import all_move_chances, network_chances
from engine.game import View
from engine.moves import Move, card_plays
from engine.rules import Rules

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


def _plans(view: View, moves: Sequence[Move], chances: Sequence[float]) -> dict[int, list[Move]]:
    """The follow-ups of each card's best move, by that move's index. Empty with only one card, or with a win."""
    if len(view.hand) == 1 or max(chances) == 1:
        return {}
    best_of_card = {moves[index].card: index for index in sorted(range(len(moves)), key=chances.__getitem__)}
    return {index: _follow_ups(view, moves[index]) for index in best_of_card.values()}


def all_expert_scores(rules: Rules, choices: Sequence[tuple[View, Sequence[Move]]]) -> list[list[float]]:
    """`expert_scores` for several turns at once, which costs less than one at a time.

    The expert ranks by the network alone. The correction for points is fitted to its games, so must not change them.
    """
    chances = all_move_chances(rules, choices, network_chances)
    plans = [_plans(view, moves, each) for (view, moves), each in zip(choices, chances, strict=True)]
    follow_ups = [(view, plays) for (view, _), plan in zip(choices, plans, strict=True) for plays in plan.values()]
    follow_up_chances = iter(all_move_chances(rules, follow_ups, network_chances) if follow_ups else ())
    all_scores = []
    for now, plan in zip(chances, plans, strict=True):
        scores = [UNPLANNED + chance for chance in now] if plan else now
        for index in plan:
            best_follow_up = max(next(follow_up_chances))
            scores[index] = (1 - FOLLOW_UP) * _log_odds(now[index]) + FOLLOW_UP * _log_odds(best_follow_up)
        all_scores.append(scores)
    return all_scores


def expert_scores(view: View, moves: Sequence[Move], rng: Random) -> list[float]:
    """Score each move: by its chance of winning for one card, or by a number that only ranks it for a hand."""
    return all_expert_scores(view.rules, [(view, moves)])[0]
