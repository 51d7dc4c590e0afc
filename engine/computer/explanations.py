"""Explain why one play is better than another, by the most important fact that is true of only one of them.

The network gives no reasons, so each is read off the two boards, and weighed roughly in squares.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.board import (
    COLOUR_OF,
    DISTANCE,
    HOME,
    JOURNEY,
    START,
    TRACK,
    Board,
    Colour,
    Pawn,
    pawns_in_play,
    playing,
)
from engine.cards import FULL_DECK, Card
from engine.computer.evaluator import shipped_weights
from engine.computer.solitaire import SPOT
from engine.game import View, next_turn, wins
from engine.moves import Move, advance, card_plays
from engine.scoring import side_to_go

SQUARES_A_TURN = 6
MIN_WEIGHT = 1.5  # a fact that weighs less than this is not worth giving as a reason


class Advantage(Enum):
    """The kinds of reason. In the comments, "it" is the best play, and names are fields of `Explanation`."""

    WINS = auto()
    OWN_BUMP = auto()  # the worse play sends its own side's pawn back
    SETBACK = auto()  # the best play costs a rival's pawn `amount` squares
    EXPOSED = auto()  # the worse play leaves a pawn where `cards` bump it
    SAFE = auto()  # the best play takes a pawn off the track
    SHORT_CUT = auto()  # it backs a pawn to `amount` squares from Home
    POISED = auto()  # it leaves a pawn where a 4 would do that
    RESERVE = auto()  # it keeps a pawn in Start, for a Sorry!
    OUT = auto()  # it brings a pawn out, where few cards can
    FINISH = auto()  # it leaves `cards` to win with
    AHEAD = auto()  # it leaves `amount` fewer squares to go
    QUICKER = auto()  # it leaves pawns that need `amount` fewer turns, if nobody is in their way


class Explanation(NamedTuple):
    """One reason that the best play is better. Its `weight` is roughly what it is worth in squares."""

    weight: float
    advantage: Advantage
    pawn: Pawn = 0
    amount: float = 0
    cards: tuple[Card, ...] = ()


def _steps_to_home(board: Board, pawn: Pawn) -> int:
    return DISTANCE[COLOUR_OF[pawn]][board[pawn]]


class _Comparison:
    """Two plays of one position. Each public method yields the reasons of one kind to prefer `best`."""

    def __init__(self, view: View, best: Move, worse: Move) -> None:
        self.rules = view.rules
        self.best = best
        self.worse = worse
        self.side = view.rules.side(view.turn)
        self.own = pawns_in_play(view.board, self.side)
        self.rivals = [colour for colour in playing(view.board) if colour not in self.side]
        self.unseen = Counter(FULL_DECK) - Counter([*map(Card, view.discards), best.card]) or Counter(FULL_DECK)

    def _odds(self, cards: set[Card]) -> float:
        """The chance that the next card is one of these."""
        return sum(self.unseen[card] for card in cards) / self.unseen.total()

    def _next_plays(self, move: Move, colours: list[Colour]) -> list[Move]:
        """Every play that these colours could make after a move, with the cards that are still to come."""
        return [p for c in colours for card in self.unseen for p in card_plays(self.rules, move.after, c, card)]

    def bumps(self) -> Iterator[Explanation]:
        """Reasons about pawns that are sent back, on either side."""
        best = self.best
        worse = self.worse
        for pawn, square in worse.bumped:
            if pawn in self.own and worse.after[pawn] == START != best.after[pawn]:
                yield Explanation(JOURNEY - DISTANCE[COLOUR_OF[pawn]][square] + 10, Advantage.OWN_BUMP, pawn)
        rivals = pawns_in_play(best.before, self.rivals)
        extra_setback = sum(_steps_to_home(best.after, pawn) - _steps_to_home(worse.after, pawn) for pawn in rivals)
        for pawn in rivals:
            cost = _steps_to_home(best.after, pawn) - _steps_to_home(best.before, pawn)
            if cost > 0 and best.after[pawn] != worse.after[pawn]:
                yield Explanation(min(cost, extra_setback) / len(self.rivals) ** 0.5, Advantage.SETBACK, pawn, cost)

    def _threats(self, move: Move) -> dict[Pawn, set[Card]]:
        """The cards with which a rival could bump each own pawn after a move.

        A Sorry! reaches any pawn on the track, so it is left to `shelter`.
        """
        threats: dict[Pawn, set[Card]] = {pawn: set() for pawn in self.own}
        for play in self._next_plays(move, self.rivals):
            for pawn, _square in play.bumped if play.target is None else ():
                threats.get(pawn, set()).add(play.card)
        return threats

    def exposure(self) -> Iterator[Explanation]:
        """The reason, if it holds, that the worse play leaves a pawn at more risk of a bump."""
        if next_turn(self.rules, self.worse) is self.worse.colour:
            return
        best_threats = self._threats(self.best)
        worse_threats = self._threats(self.worse)

        def risk(move: Move, threats: dict[Pawn, set[Card]], pawn: Pawn) -> float:
            return self._odds(threats[pawn]) * (JOURNEY - _steps_to_home(move.after, pawn))

        extra_risk = {
            pawn: risk(self.worse, worse_threats, pawn) - risk(self.best, best_threats, pawn) for pawn in self.own
        }
        pawn = max(extra_risk, key=extra_risk.__getitem__)
        if worse_threats[pawn] - best_threats[pawn]:
            yield Explanation(
                min(extra_risk[pawn], sum(extra_risk.values())),
                Advantage.EXPOSED,
                pawn,
                cards=tuple(sorted(worse_threats[pawn])),
            )

    def shelter(self) -> Iterator[Explanation]:
        """Reasons about pawns off the track: reaching safety, staying in Start, or leaving it."""

        def sheltered(move: Move) -> set[Pawn]:
            return {pawn for pawn in self.own if TRACK <= move.after[pawn] <= HOME}

        def waiting(move: Move) -> int:
            return sum(move.after[pawn] == START for pawn in self.own)

        best = self.best
        worse = self.worse
        if len(sheltered(best)) > len(sheltered(worse)):
            yield from (
                Explanation(14, Advantage.SAFE, moved.pawn)
                for moved in best.steps
                if moved.pawn in sheltered(best) - sheltered(worse)
            )
        keeps_one_in_start = any(best.before[pawn] == START == best.after[pawn] for pawn in self.own)
        rival_not_safe = any(not TRACK <= best.after[pawn] <= HOME for pawn in pawns_in_play(best.after, self.rivals))
        if keeps_one_in_start and rival_not_safe and not waiting(worse) and self.unseen[Card.SORRY]:
            yield Explanation(100 * self._odds({Card.SORRY}), Advantage.RESERVE)
        if self.rules.start_cards and waiting(best) < waiting(worse):
            yield from (Explanation(12, Advantage.OUT, step.pawn) for step in best.steps if step.source == START)

    def _poised(self, move: Move) -> set[Pawn]:
        """The pawns that a 4 could take back to their entrance, at no cost to their own side."""

        def short_cut(pawn: Pawn, after: Board) -> bool:
            spared = all(after[other] == move.after[other] for other in self.own if other != pawn)
            return spared and _steps_to_home(after, pawn) < _steps_to_home(move.after, pawn) - 40

        fours = {pawn: advance(self.rules, Card.FOUR, move.after, pawn, -4) for pawn in self.own}
        return {pawn for pawn, landed in fours.items() if landed and short_cut(pawn, landed[1])}

    def short_cuts(self) -> Iterator[Explanation]:
        """Reasons about moving backward past Start, to skip most of the track."""
        best = self.best
        worse = self.worse
        for step in best.steps:
            left = _steps_to_home(best.after, step.pawn)
            if step.squares < 0 and left < _steps_to_home(best.before, step.pawn) - 40:
                yield Explanation(self._lead() + 1, Advantage.SHORT_CUT, step.pawn, left)
        if not self._poised(worse):
            yield from (
                Explanation(110 * self._odds({Card.FOUR}), Advantage.POISED, pawn) for pawn in self._poised(best)
            )

    def _lead(self) -> int:
        """How many fewer squares the side has to go after the best play than after the worse."""
        turn = self.best.colour
        return side_to_go(self.rules, self.worse.after, turn) - side_to_go(self.rules, self.best.after, turn)

    def _turns_alone(self, move: Move) -> float | None:
        """The expected turns to get Home unopposed after a move.

        None if more than three pawns are not yet Home, since the solved table covers only three.
        """
        spots = sorted(int(SPOT[move.colour, move.after[pawn]]) for pawn in self.own)
        if any(spots[:-3]):
            return None
        _network, turns = shipped_weights(self.rules.name)
        return float(turns[*(0, *spots)[-3:]])  # the 0 is a pawn at Home, to make up three in a quick game

    def race(self) -> Iterator[Explanation]:
        """Reasons about how soon the side can finish."""
        best = self.best
        worse = self.worse
        winning, winning_after_worse = (
            {p.card for p in self._next_plays(m, [m.colour]) if wins(self.rules, p)} for m in (best, worse)
        )
        yield Explanation(
            100 * (self._odds(winning) - self._odds(winning_after_worse)),
            Advantage.FINISH,
            cards=tuple(sorted(winning)),
        )
        yield Explanation(0.8 * self._lead(), Advantage.AHEAD, amount=self._lead())
        if not self.rules.teams and (quick := self._turns_alone(best)) and (slow := self._turns_alone(worse)):
            yield Explanation(min(SQUARES_A_TURN * (slow - quick), 5), Advantage.QUICKER, amount=round(slow - quick, 1))


def explain(view: View, best: Move, worse: Move) -> Explanation | None:
    """The strongest reason that `best` is better than `worse`, or None if no reason is strong enough."""
    if wins(view.rules, best):
        return None if wins(view.rules, worse) else Explanation(JOURNEY, Advantage.WINS)
    comparison = _Comparison(view, best, worse)
    facts = [
        *comparison.bumps(),
        *comparison.exposure(),
        *comparison.shelter(),
        *comparison.short_cuts(),
        *comparison.race(),
    ]
    return max((fact for fact in facts if fact.weight >= MIN_WEIGHT), key=lambda fact: fact.weight, default=None)
