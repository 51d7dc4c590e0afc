"""Work out how many turns three pawns need to get Home when nobody is in their way.

The answer is exact. It tells the network what squares alone do not: exact counts, slides, and backward short cuts.
"""

from itertools import combinations_with_replacement, permutations

import numpy as np
from numpy.typing import NDArray

from engine.board import DISTANCE, HOME, JOURNEY, START, Colour, make_board, places_of
from engine.cards import CARDS, FULL_DECK, Card
from engine.moves import card_plays
from engine.rules import Rules

SPOTS = JOURNEY + 2  # a spot is a pawn's distance from Home, with one more number for Start
SPOT = np.array(DISTANCE)  # by colour and place
SPOT[:, START] = JOURNEY + 1
SWEEPS = 200  # passes of value iteration


def _states() -> list[tuple[int, ...]]:
    """Every sorted combination of three spots."""
    return list(combinations_with_replacement(range(SPOTS), 3))


def solve(edition: Rules) -> NDArray[np.float32]:
    """The expected turns under best play for each sorted three spots, by value iteration."""
    spot_of = SPOT[Colour.RED].tolist()
    place_of = {spot_of[each]: each for each in places_of(Colour.RED)}
    index_of = {state: index for index, state in enumerate(_states())}
    starts = []
    targets = list[int]()
    for state, index in index_of.items():
        places = [place_of[each] for each in state]
        board = make_board({Colour.RED: places})
        possible = any(state) and all(p >= HOME or places.count(p) == 1 for p in places)
        for card in CARDS:
            plays = card_plays(edition, board, Colour.RED, card) if possible else []
            starts.append(len(targets))
            afters = {play.after[:3] for play in plays}
            targets += [index_of[tuple(sorted(spot_of[p] for p in after))] for after in afters] or [index * possible]
    odds = np.array([FULL_DECK.count(card) for card in CARDS]) / len(FULL_DECK)
    turn_cost = 1 - edition.two_draws_again * odds[CARDS.index(Card.TWO)]
    turns = np.zeros(len(index_of))
    reached = np.array(targets)
    firsts = np.array(starts)
    for _ in range(SWEEPS):
        turns = turn_cost + np.minimum.reduceat(turns[reached], firsts).reshape(-1, len(CARDS)) @ odds
        turns[0] = 0
    return turns.astype(np.float32)


def as_cube(turns: NDArray[np.float32]) -> NDArray[np.float32]:
    """The result of `solve` as a three-dimensional array, indexed by three spots in any order."""
    cube = np.zeros((SPOTS,) * 3, np.float32)
    states = np.array(_states()).T
    for order in permutations(states):
        cube[order] = turns
    return cube
