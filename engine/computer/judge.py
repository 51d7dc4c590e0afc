"""What a choice cost against the expert's best, in points of winning chance, and what such costs are called."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice

from engine.board import unlettered
from engine.cards import FULL_DECK
from engine.computer.evaluator import all_move_chances, move_chances
from engine.game import View
from engine.moves import Move, hand_plays
from engine.rules import Rules

RIGHT_WITHIN = 1.0
GRADE_BOUNDS = (0.2, 0.45, 0.8, 1.4)  # the mean losses that part one grade from the next
FEWEST_GRADED = 8
AT_ONCE = 12  # choices in one pass of the network


class Fault(IntEnum):
    """Each is the least that such a choice costs."""

    INACCURACY = 2
    MISTAKE = 4
    BLUNDER = 8


class Grade(IntEnum):
    MASTERLY = 0
    STRONG = 1
    SOLID = 2
    UNEVEN = 3
    WILD = 4


def fault(loss: float) -> Fault | None:
    return max((each for each in Fault if loss >= each), default=None)


def grade(mean_loss: float) -> Grade:
    return Grade(bisect(GRADE_BOUNDS, mean_loss))


def mean_loss(total: float, choices: int) -> float | None:
    """None if there are too few to say."""
    return total / choices if choices >= FEWEST_GRADED else None


@dataclass(frozen=True, slots=True)
class Choice:
    """A face-up card's plays, one for each outcome, with the chance of winning after each."""

    view: View
    moves: Sequence[Move]
    chances: Sequence[float]

    @property
    def ranked(self) -> list[Move]:
        return sorted(self.moves, key=lambda move: -self.chance(move))

    @property
    def best(self) -> Move:
        return self.moves[self.chances.index(max(self.chances))]

    def chance(self, play: Move) -> float:
        """A twin has the chance of the play that stands for it."""
        if play in self.moves:
            return self.chances[self.moves.index(play)]
        return self.chances[[unlettered(move.after) for move in self.moves].index(unlettered(play.after))]

    def loss(self, play: Move) -> float:
        """Rounded as it is shown, so that a figure never disagrees with its name."""
        return round(100 * (max(self.chances) - self.chance(play)), 1)

    def right(self, play: Move) -> bool:
        return self.loss(play) <= RIGHT_WITHIN


def _moves(view: View) -> list[Move]:
    return hand_plays(view.rules, view.board, view.turn, view.hand, twins=False)


def judge(view: View) -> Choice:
    return Choice(view, moves := _moves(view), move_chances(view, moves))


def view_at(rules: Rules, moves: Sequence[Move], turn: int) -> View:
    """What the player of one of a game's moves could see. Not for a game for points."""
    move, discards = moves[turn], moves[turn - turn % len(FULL_DECK) : turn]
    return View(rules, move.before, move.colour, (move.card,), bytes(each.card for each in discards))


def losses(rules: Rules, moves: Sequence[Move]) -> Iterator[tuple[int, float]]:
    """The turn and the loss of each real choice. A game for points has none: the networks know nothing of hands."""
    views = ((turn, view_at(rules, moves, turn)) for turn in range(0 if rules.points else len(moves)))
    real = ((turn, view, plays) for turn, view in views if len(plays := _moves(view)) > 1)
    while some := list(islice(real, AT_ONCE)):
        chances = all_move_chances(rules, [(view, plays) for _turn, view, plays in some])
        for (turn, view, plays), each in zip(some, chances, strict=True):
            yield turn, Choice(view, plays, each).loss(moves[turn])
