"""Grade a player's choices by their loss: the percentage points of winning chance given up against the best play."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice

from engine.board import unlettered
from engine.cards import FULL_DECK
from engine.computer.evaluator import all_move_chances, move_chances
from engine.game import View
from engine.moves import Move, hand_plays
from engine.rules import Rules

RIGHT_WITHIN = 1.0  # a play that loses no more than this counts as right
GRADE_BOUNDS = (0.2, 0.45, 0.8, 1.4)  # the mean losses that part one grade from the next
FEWEST_GRADED = 8  # the fewest choices that earn a grade
BATCH_SIZE = 12  # choices in one pass of the network


class Fault(IntEnum):
    """The names for bad choices. Each value is the least loss that earns the name."""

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
    """The worst name that a loss earns, or None if it is too small for any."""
    return max((each for each in Fault if loss >= each), default=None)


def grade(mean_loss: float) -> Grade:
    return Grade(bisect(GRADE_BOUNDS, mean_loss))


def mean_loss(total: float, choices: int) -> float | None:
    """The average loss for each choice, or None if there are too few choices to grade."""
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
        """The chance of winning after a play, which may differ from one of `moves` in which pawn ends where."""
        if play in self.moves:
            return self.chances[self.moves.index(play)]
        return self.chances[[unlettered(move.after) for move in self.moves].index(unlettered(play.after))]

    def loss(self, play: Move) -> float:
        """The percentage points that a play gives up against the best.

        It is rounded as it is shown, so that a figure never disagrees with the `Fault` named beside it.
        """
        return round(100 * (max(self.chances) - self.chance(play)), 1)

    def right(self, play: Move) -> bool:
        return self.loss(play) <= RIGHT_WITHIN


def _moves(view: View) -> list[Move]:
    return hand_plays(view.rules, view.board, view.turn, view.hand, twins=False)


def judge(view: View) -> Choice:
    """Evaluate every play of the card in a view."""
    moves = _moves(view)
    return Choice(view, moves, move_chances(view, moves))


def view_at(rules: Rules, moves: Sequence[Move], turn: int) -> View:
    """What the player of one of a game's moves could see. Not for a game for points."""
    move = moves[turn]
    discards = moves[turn - turn % len(FULL_DECK) : turn]
    return View(rules, move.before, move.colour, (move.card,), bytes(each.card for each in discards))


def losses(rules: Rules, moves: Sequence[Move]) -> dict[int, float]:
    """The loss of each move that had an alternative, by its turn.

    A game for points gives none, because the networks know nothing of hands.
    """
    views = ((turn, view_at(rules, moves, turn)) for turn in range(0 if rules.points else len(moves)))
    choices = ((turn, view, plays) for turn, view in views if len(plays := _moves(view)) > 1)
    found = {}
    while batch := list(islice(choices, BATCH_SIZE)):
        chances = all_move_chances(rules, [(view, plays) for _turn, view, plays in batch])
        for (turn, view, plays), play_chances in zip(batch, chances, strict=True):
            found[turn] = Choice(view, plays, play_chances).loss(moves[turn])
    return found
