"""Why one play is better than another: the weightiest plain fact that holds after one and not after the other.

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
LEAST = 1.5  # a fact that weighs less explains nothing


class Advantage(Enum):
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
    weight: float
    advantage: Advantage
    pawn: Pawn = 0
    amount: float = 0
    cards: tuple[Card, ...] = ()


def _left(board: Board, pawn: Pawn) -> int:
    return DISTANCE[COLOUR_OF[pawn]][board[pawn]]


class _Comparison:
    def __init__(self, view: View, best: Move, worse: Move) -> None:
        self.rules, self.best, self.worse, self.side = view.rules, best, worse, view.rules.side(view.turn)
        self.own = pawns_in_play(view.board, self.side)
        self.rivals = [colour for colour in playing(view.board) if colour not in self.side]
        self.unseen = Counter(FULL_DECK) - Counter([*map(Card, view.discards), best.card]) or Counter(FULL_DECK)

    def _odds(self, cards: set[Card]) -> float:
        return sum(self.unseen[card] for card in cards) / self.unseen.total()

    def _plays(self, move: Move, colours: list[Colour]) -> list[Move]:
        """All that could follow a play, with the cards that are still to come."""
        return [p for c in colours for card in self.unseen for p in card_plays(self.rules, move.after, c, card)]

    def bumps(self) -> Iterator[Explanation]:
        best, worse = self.best, self.worse
        for pawn, square in worse.bumped:
            if pawn in self.own and worse.after[pawn] == START != best.after[pawn]:
                yield Explanation(JOURNEY - DISTANCE[COLOUR_OF[pawn]][square] + 10, Advantage.OWN_BUMP, pawn)
        rivals = pawns_in_play(best.before, self.rivals)
        edge = sum(_left(best.after, pawn) - _left(worse.after, pawn) for pawn in rivals)
        for pawn in rivals:
            if (cost := _left(best.after, pawn) - _left(best.before, pawn)) > 0 and best.after[pawn] != worse.after[
                pawn
            ]:
                yield Explanation(min(cost, edge) / len(self.rivals) ** 0.5, Advantage.SETBACK, pawn, cost)

    def _threats(self, move: Move) -> dict[Pawn, set[Card]]:
        """A Sorry! reaches any pawn on the track, so it is left to `shelter`."""
        threats: dict[Pawn, set[Card]] = {pawn: set() for pawn in self.own}
        for play in self._plays(move, self.rivals):
            for pawn, _square in play.bumped if play.target is None else ():
                threats.get(pawn, set()).add(play.card)
        return threats

    def exposure(self) -> Iterator[Explanation]:
        if next_turn(self.rules, self.worse) is self.worse.colour:
            return
        spared, faced = self._threats(self.best), self._threats(self.worse)

        def risk(move: Move, threats: dict[Pawn, set[Card]], pawn: Pawn) -> float:
            return self._odds(threats[pawn]) * (JOURNEY - _left(move.after, pawn))

        extra = {pawn: risk(self.worse, faced, pawn) - risk(self.best, spared, pawn) for pawn in self.own}
        if faced[pawn := max(extra, key=extra.__getitem__)] - spared[pawn]:
            yield Explanation(
                min(extra[pawn], sum(extra.values())), Advantage.EXPOSED, pawn, cards=tuple(sorted(faced[pawn]))
            )

    def shelter(self) -> Iterator[Explanation]:
        def sheltered(move: Move) -> set[Pawn]:
            return {pawn for pawn in self.own if TRACK <= move.after[pawn] <= HOME}

        def waiting(move: Move) -> int:
            return sum(move.after[pawn] == START for pawn in self.own)

        best, worse = self.best, self.worse
        if len(sheltered(best)) > len(sheltered(worse)):
            yield from (
                Explanation(14, Advantage.SAFE, s.pawn)
                for s in best.steps
                if s.pawn in sheltered(best) - sheltered(worse)
            )
        kept = any(best.before[pawn] == START == best.after[pawn] for pawn in self.own)
        prey = any(not TRACK <= best.after[pawn] <= HOME for pawn in pawns_in_play(best.after, self.rivals))
        if kept and prey and not waiting(worse) and self.unseen[Card.SORRY]:
            yield Explanation(100 * self._odds({Card.SORRY}), Advantage.RESERVE)
        if self.rules.start_cards and waiting(best) < waiting(worse):
            yield from (Explanation(12, Advantage.OUT, step.pawn) for step in best.steps if step.source == START)

    def _poised(self, move: Move) -> set[Pawn]:
        """The pawns that a 4 could take back to their entrance, at no cost to their own side."""

        def short_cut(pawn: Pawn, after: Board) -> bool:
            spared = all(after[other] == move.after[other] for other in self.own if other != pawn)
            return spared and _left(after, pawn) < _left(move.after, pawn) - 40

        fours = {pawn: advance(self.rules, Card.FOUR, move.after, pawn, -4) for pawn in self.own}
        return {pawn for pawn, landed in fours.items() if landed and short_cut(pawn, landed[1])}

    def short_cuts(self) -> Iterator[Explanation]:
        best, worse = self.best, self.worse
        for step in best.steps:
            if step.squares < 0 and (left := _left(best.after, step.pawn)) < _left(best.before, step.pawn) - 40:
                yield Explanation(self._lead() + 1, Advantage.SHORT_CUT, step.pawn, left)
        if not self._poised(worse):
            yield from (
                Explanation(110 * self._odds({Card.FOUR}), Advantage.POISED, pawn) for pawn in self._poised(best)
            )

    def _lead(self) -> int:
        turn = self.best.colour
        return side_to_go(self.rules, self.worse.after, turn) - side_to_go(self.rules, self.best.after, turn)

    def _turns_alone(self, move: Move) -> float | None:
        """The table is of three pawns of one colour."""
        spots = sorted(int(SPOT[move.colour, move.after[pawn]]) for pawn in self.own)
        return None if any(spots[:-3]) else float(shipped_weights(self.rules.name)[1][*(0, *spots)[-3:]])

    def race(self) -> Iterator[Explanation]:
        best, worse = self.best, self.worse
        winning, few = ({p.card for p in self._plays(m, [m.colour]) if wins(self.rules, p)} for m in (best, worse))
        yield Explanation(100 * (self._odds(winning) - self._odds(few)), Advantage.FINISH, cards=tuple(sorted(winning)))
        yield Explanation(0.8 * self._lead(), Advantage.AHEAD, amount=self._lead())
        if not self.rules.teams and (quick := self._turns_alone(best)) and (slow := self._turns_alone(worse)):
            yield Explanation(min(SQUARES_A_TURN * (slow - quick), 5), Advantage.QUICKER, amount=round(slow - quick, 1))


def explain(view: View, best: Move, worse: Move) -> Explanation | None:
    if wins(view.rules, best):
        return None if wins(view.rules, worse) else Explanation(JOURNEY, Advantage.WINS)
    both = _Comparison(view, best, worse)
    facts = [*both.bumps(), *both.exposure(), *both.shelter(), *both.short_cuts(), *both.race()]
    return max((fact for fact in facts if fact.weight >= LEAST), key=lambda fact: fact.weight, default=None)
