"""Analyse a finished game: the winning chances, the turning point, each player's luck, and what each choice cost."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import fmean
from typing import TypeAlias

from engine.board import Colour
from engine.cards import CARDS, FULL_DECK, Card
from engine.computer.evaluator import all_move_chances, evaluate
from engine.computer.features import context
from engine.computer.judge import losses
from engine.game import Game
from engine.moves import Kind, Move, hand_plays
from engine.records import Record
from engine.rules import Rules
from engine.scoring import side_to_go

LEAD_SWING = 0.03  # the least gain that counts as taking the lead; less comes from the turn passing
LARGE_SWING = 0.1  # the least gain that is a turning point without a change of lead
SETTLED = 0.9  # the chance of winning from which the result is no longer open
TURNS_AT_ONCE = 12  # in one pass of the network; more would save little

# For each card: whether it must be played, and the chance of winning after its best play.
Worth: TypeAlias = Mapping[Card, tuple[bool, float]]


@dataclass(frozen=True, slots=True)
class Recap:
    """The analysis of one game. Luck is a sum of changes in the chance of winning, where 1 is a whole game."""

    record: Record
    winner: Colour
    chances: tuple[dict[Colour, float], ...]  # before the first card, then after each
    turning_point: int | None  # the index of a move
    luck: dict[Colour, float]
    losses: dict[int, float]  # by turn, for each real choice


def _with_any_card(game: Game) -> list[Move]:
    return [move for card in CARDS for move in hand_plays(game.rules, game.board, game.turn, [card], twins=False)]


def _card_worth(moves: Sequence[Move], estimates: Sequence[float]) -> Worth:
    best: dict[Card, float] = {}
    for move, estimate in zip(moves, estimates, strict=True):
        best[move.card] = max(estimate, best.get(move.card, 0))
    optional = {move.card for move in moves if move.kind is Kind.DISCARD}
    return {card: (card not in optional, best[card]) for card in CARDS}


def _turns_with_worth(record: Record) -> Iterator[tuple[Game, Move, Worth]]:
    """Each turn, with what any card would have been worth."""
    rules = record.rules
    replay = record.replay()
    while turns := list(islice(replay, TURNS_AT_ONCE)):
        choices = [(game.view(), _with_any_card(game)) for game, _made in turns]
        for (game, made), (_, moves), estimates in zip(turns, choices, all_move_chances(rules, choices), strict=True):
            yield game, made, _card_worth(moves, estimates)


def _hand_worth(worth: Worth, hand: Sequence[Card]) -> float:
    """The chance of winning after a hand's best play. Cards that must be played come before discards."""
    return max(worth[card] for card in hand)[1]


def _next_pile(game: Game, played: Card) -> list[Card]:
    """The cards from which the next one is drawn, allowing for a reshuffle."""
    return [Card(value) for value in game.deck.pile or game.deck.discard(played).discards]


def _could_turn(rules: Rules, move: Move, winner: Colour) -> bool:
    """Whether a move may be the turning point: the winning side moved a pawn, or a rival set itself back.

    A rival's card that merely fails to win swings the chances too, but nobody remembers it.
    """
    if winner in rules.side(move.colour):
        return bool(move.steps)
    return side_to_go(rules, move.after, move.colour) > side_to_go(rules, move.before, move.colour) + 4


def turning_point(
    chances: Sequence[Mapping[Colour, float]], eligible: Sequence[bool], side: Sequence[Colour]
) -> int | None:
    """The card that put a side ahead for good, or else its largest swing while the result was open.

    `chances` stop short of the winning card, which is no news. Only `eligible` cards count.
    """
    own = [odds[side[0]] for odds in chances]
    gains = [
        (after - before) * is_eligible for (before, after), is_eligible in zip(pairwise(own), eligible, strict=False)
    ]
    behind = [n for n, odds in enumerate(chances) if any(odds[c] >= own[n] for c in odds if c not in side)]
    if behind and behind[-1] < len(gains) and gains[behind[-1]] >= LEAD_SWING:
        return behind[-1]
    undecided = gains[: 1 + max((n for n, chance in enumerate(own) if chance < SETTLED), default=-1)]
    return gains.index(max(undecided)) if max(undecided, default=0) >= LARGE_SWING else None


def recap(record: Record) -> Recap:
    """Analyse a finished game. Luck is what the newest card gave, against the average of the pile it came from."""
    rules = record.rules
    first = record.moves[0]
    luck = dict.fromkeys(record.colours, 0.0)
    rows = [first.before + context(rules, first.colour, ())]
    piles: dict[Colour, Sequence[Card]] = {} if rules.points else {first.colour: FULL_DECK}
    for game, move, worth in _turns_with_worth(record):
        best = _hand_worth(worth, game.hand)
        if pile := Counter(piles.get(move.colour, ())):
            others = [_hand_worth(worth, (*game.hand[:-1], card)) for card in pile]
            luck[move.colour] += best - fmean(others, list(pile.values()))
        after = game.play(move)
        piles[move.colour if rules.points else after.turn] = _next_pile(game, move.card)
        rows.append(after.board + context(rules, after.turn, after.deck.discards))
    winner = record.moves[-1].colour if record.conceded_to is None else record.conceded_to
    history = [{colour: row[colour] for colour in record.colours} for row in evaluate(rules, rows).tolist()]
    if record.conceded_to is None:
        history[-1] = {colour: float(colour in rules.side(winner)) for colour in record.colours}
    eligible = [_could_turn(rules, move, winner) for move in record.moves]
    turning_move = turning_point(history[:-1] if record.conceded_to is None else history, eligible, rules.side(winner))
    return Recap(record, winner, tuple(history), turning_move, luck, losses(rules, record.moves))
