"""Score the ways to guess a puzzle's answer from its buttons, without looking at the board.

A button names a play and what it does. So each rule of thumb goes by what the words give away, in any language.
"""

from collections.abc import Callable, Sequence

import numpy as np

from engine.board import COLOUR_OF, HOME
from engine.computer.features import Floats
from engine.moves import Kind, Move

# Roughly how many letters a label spends on each thing.
KIND_LETTERS = {Kind.PASS: 4, Kind.SPLIT: 8, Kind.MOVE: 11, Kind.SWAP: 23, Kind.SORRY: 27}
SLIDE_LETTERS = 10
HOME_LETTERS = 12
BUMP_LETTERS = 19
OWN_BUMP_LETTERS = 21


def _slides(move: Move) -> int:
    return sum(step.end != step.landing for step in move.steps)


def _gets_home(move: Move) -> int:
    return sum(step.end == HOME for step in move.steps)


def _bumps_rival(move: Move) -> bool:
    return any(COLOUR_OF[pawn] is not move.colour for pawn, _square in move.bumped)


def _bumps_own(move: Move) -> bool:
    return any(COLOUR_OF[pawn] is move.colour for pawn, _square in move.bumped)


def _goes_back(move: Move) -> bool:
    return any(step.squares < 0 for step in move.steps)


def _letters(move: Move) -> int:
    """Roughly the length of a move's label. The words for a Sorry! already name the pawn that it lands on."""
    bumped = [pawn for pawn, _square in move.bumped if move.kind is not Kind.SORRY or pawn != move.target]
    return (
        KIND_LETTERS[move.kind]
        + SLIDE_LETTERS * _slides(move)
        + HOME_LETTERS * _gets_home(move)
        + BUMP_LETTERS * any(COLOUR_OF[pawn] is not move.colour for pawn in bumped)
        + OWN_BUMP_LETTERS * _bumps_own(move)
    )


# A guesser may always take the play with the most of one of these, or always the one with the least.
CLUES: tuple[Callable[[Move], float | tuple[float, ...]], ...] = (
    lambda move: (_letters(move), _goes_back(move)),  # "back" is the longer word in some languages
    lambda move: (_letters(move), not _goes_back(move)),  # and "forward" in others
    _bumps_rival,
    _bumps_own,
    _slides,
    _gets_home,
    _goes_back,
    lambda move: move.target is not None,
    lambda move: move.target is not None or _bumps_rival(move),  # it names a rival
    lambda move: (not _bumps_own(move), _bumps_rival(move), _gets_home(move), _slides(move)),  # what sounds best
)


def guess_scores(moves: Sequence[Move], best: Move) -> Floats:
    """Each rule's chance of guessing the best of some moves. Where its clue leaves a tie, it takes any of them."""
    answer = moves.index(best)
    scores = []
    for clue in CLUES:
        values = [clue(move) for move in moves]
        for wanted in (max(values), min(values)):
            tied = [index for index, value in enumerate(values) if value == wanted]
            scores.append((answer in tied) / len(tied))
    return np.array(scores, np.float32)
