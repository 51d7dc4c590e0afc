"""The story of a finished game in numbers: chances, the turning point, luck and skill."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from statistics import fmean
from typing import TypeAlias

from engine.board import Colour
from engine.cards import CARDS, FULL_DECK, Card
from engine.computer.evaluator import all_move_chances, evaluate
from engine.computer.features import context
from engine.game import Game
from engine.moves import Kind, Move, hand_plays
from engine.records import Record

TURNS_AT_ONCE = 6  # more would save little, and make each step of a recap longer

Worth: TypeAlias = Mapping[Card, tuple[bool, float]]  # whether it must be played, and the chance after its best play


@dataclass(frozen=True, slots=True)
class Recap:
    """Luck and cost are sums of changes in the chance of winning, where 1 is a whole game."""

    record: Record
    winner: Colour
    chances: tuple[dict[Colour, float], ...]  # before the first card, then after each
    turning_point: int  # the index of the move that raised the winner's chance most
    luck: dict[Colour, float]
    cost: dict[Colour, float]


def _with_any_card(game: Game) -> list[Move]:
    return [move for card in CARDS for move in hand_plays(game.rules, game.board, game.turn, [card], twins=False)]


def _card_worth(moves: Sequence[Move], estimates: Sequence[float]) -> Worth:
    best: dict[Card, float] = {}
    for move, estimate in zip(moves, estimates, strict=True):
        best[move.card] = max(estimate, best.get(move.card, 0))
    optional = {move.card for move in moves if move.kind is Kind.DISCARD}
    return {card: (card not in optional, best[card]) for card in CARDS}


def _judged(record: Record) -> Iterator[tuple[Game, Move, Worth, float]]:
    """Each turn, with what any card would have been worth, and the chance after the move made."""
    rules, replay = record.rules, record.replay()
    while turns := list(islice(replay, TURNS_AT_ONCE)):
        choices = [(game.view(), [*_with_any_card(game), made]) for game, made in turns]
        for (game, made), (_, moves), estimates in zip(turns, choices, all_move_chances(rules, choices), strict=True):
            yield game, made, _card_worth(moves[:-1], estimates[:-1]), estimates[-1]


def _hand_worth(worth: Worth, hand: Sequence[Card]) -> float:
    return max(worth[card] for card in hand)[1]


def _next_pile(game: Game, played: Card) -> list[Card]:
    return [Card(value) for value in game.deck.pile or game.deck.discard(played).discards]


def recap_in_steps(record: Record) -> Iterator[Recap | None]:
    """None after each turn, so that the caller can do other work between them, and then the recap.

    Luck is what the newest card gave, against the average of the pile it came from.
    Cost is what the play made gave up, against the expert's choice with the same cards.
    """
    rules, first = record.rules, record.moves[0]
    luck, cost = dict.fromkeys(record.colours, 0.0), dict.fromkeys(record.colours, 0.0)
    rows = [first.before + context(rules, first.colour, ())]
    piles: dict[Colour, Sequence[Card]] = {} if rules.points else {first.colour: FULL_DECK}
    for game, move, worth, made in _judged(record):
        best = _hand_worth(worth, game.hand)
        if pile := Counter(piles.get(move.colour, ())):
            others = [_hand_worth(worth, (*game.hand[:-1], card)) for card in pile]
            luck[move.colour] += best - fmean(others, list(pile.values()))
        cost[move.colour] += max(best - made, 0)
        after = game.play(move)
        piles[move.colour if rules.points else after.turn] = _next_pile(game, move.card)
        rows.append(after.board + context(rules, after.turn, after.deck.discards))
        yield None
    winner = record.moves[-1].colour if record.conceded_to is None else record.conceded_to
    history = [{colour: row[colour] for colour in record.colours} for row in evaluate(rules, rows).tolist()]
    if record.conceded_to is None:
        history[-1] = {colour: float(colour in rules.side(winner)) for colour in record.colours}
    gains = [history[n + 1][winner] - history[n][winner] for n in range(len(record.moves))]
    yield Recap(record, winner, tuple(history), gains.index(max(gains)), luck, cost)


def recap(record: Record) -> Recap:
    return next(filter(None, recap_in_steps(record)))
