"""The story of a finished game in numbers: chances, the turning point, luck, and what each choice cost."""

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

LEAD_SWING, LARGE_SWING, SETTLED = 0.03, 0.1, 0.9  # a smaller change of lead is only the turn passing
TURNS_AT_ONCE = 6  # more would save little, and make each step of a recap longer

Worth: TypeAlias = Mapping[Card, tuple[bool, float]]  # whether it must be played, and the chance after its best play


@dataclass(frozen=True, slots=True)
class Recap:
    """Luck is a sum of changes in the chance of winning, where 1 is a whole game."""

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


def _judged(record: Record) -> Iterator[tuple[Game, Move, Worth]]:
    """Each turn, with what any card would have been worth."""
    rules, replay = record.rules, record.replay()
    while turns := list(islice(replay, TURNS_AT_ONCE)):
        choices = [(game.view(), _with_any_card(game)) for game, _made in turns]
        for (game, made), (_, moves), estimates in zip(turns, choices, all_move_chances(rules, choices), strict=True):
            yield game, made, _card_worth(moves, estimates)


def _hand_worth(worth: Worth, hand: Sequence[Card]) -> float:
    return max(worth[card] for card in hand)[1]


def _next_pile(game: Game, played: Card) -> list[Card]:
    return [Card(value) for value in game.deck.pile or game.deck.discard(played).discards]


def _could_turn(rules: Rules, move: Move, winner: Colour) -> bool:
    """A rival's card that merely fails to win swings the chances too, but nobody remembers it."""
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
    gains = [(after - before) * did for (before, after), did in zip(pairwise(own), eligible, strict=False)]
    behind = [n for n, odds in enumerate(chances) if any(odds[c] >= own[n] for c in odds if c not in side)]
    if behind and behind[-1] < len(gains) and gains[behind[-1]] >= LEAD_SWING:
        return behind[-1]
    undecided = gains[: 1 + max((n for n, chance in enumerate(own) if chance < SETTLED), default=-1)]
    return gains.index(max(undecided)) if max(undecided, default=0) >= LARGE_SWING else None


def recap_in_steps(record: Record) -> Iterator[Recap | None]:
    """None after each turn, so that the caller can do other work between them, and then the recap.

    Luck is what the newest card gave, against the average of the pile it came from.
    """
    rules, first = record.rules, record.moves[0]
    luck, lost = dict.fromkeys(record.colours, 0.0), {}
    rows = [first.before + context(rules, first.colour, ())]
    piles: dict[Colour, Sequence[Card]] = {} if rules.points else {first.colour: FULL_DECK}
    for game, move, worth in _judged(record):
        best = _hand_worth(worth, game.hand)
        if pile := Counter(piles.get(move.colour, ())):
            others = [_hand_worth(worth, (*game.hand[:-1], card)) for card in pile]
            luck[move.colour] += best - fmean(others, list(pile.values()))
        after = game.play(move)
        piles[move.colour if rules.points else after.turn] = _next_pile(game, move.card)
        rows.append(after.board + context(rules, after.turn, after.deck.discards))
        yield None
    for turn, loss in losses(rules, record.moves):
        lost[turn] = loss
        yield None
    winner = record.moves[-1].colour if record.conceded_to is None else record.conceded_to
    history = [{colour: row[colour] for colour in record.colours} for row in evaluate(rules, rows).tolist()]
    if record.conceded_to is None:
        history[-1] = {colour: float(colour in rules.side(winner)) for colour in record.colours}
    eligible = [_could_turn(rules, move, winner) for move in record.moves]
    turned = turning_point(history[:-1] if record.conceded_to is None else history, eligible, rules.side(winner))
    yield Recap(record, winner, tuple(history), turned, luck, lost)


def recap(record: Record) -> Recap:
    return next(filter(None, recap_in_steps(record)))
