"""Worked examples of each rule: a position, a card, and every board that it can lead to."""

import pytest

from engine import CLASSIC, MODERN
from tests.support.positions import H, S, outcomes, position, sorted_pawns

# Each is (rules, card, Red, Yellow, the outcomes as (Red, Yellow)).
CASES = {
    "any forward card leaves Start, and the exit is step 1": (
        MODERN,
        "5",
        [S, S, S],
        [S, S, S],
        [([8, S, S], [S, S, S])],
    ),
    "a 4 cannot leave Start": (MODERN, "4", [S, S, S], [S, S, S], []),
    "landing on an opponent bumps it": (MODERN, "2", [20, H, H], [22, S, S], [([22, H, H], [S, S, S])]),
    "pawns are jumped over": (MODERN, "3", [20, H, H], [21, 22, S], [([23, H, H], [21, 22, S])]),
    "no landing on one's own pawn": (MODERN, "2", ["safe3", "safe5", H], [S, S, S], []),
    "a slide bumps one's own pawn too": (
        MODERN,
        "3",
        [13, 19, H],
        [S, S, S],
        [([19, S, H], [S, S, S]), ([13, 22, H], [S, S, S])],
    ),
    "a slide bumps from triangle to end": (MODERN, "3", [21, H, H], [24, 26, 28], [([28, H, H], [S, S, S])]),
    "no slide on one's own side": (MODERN, "3", [6, H, H], [S, S, S], [([9, H, H], [S, S, S])]),
    "a backward move slides, and a pawn never bumps itself": (
        MODERN,
        "4",
        [28, H, H],
        [S, S, S],
        [([28, H, H], [S, S, S])],
    ),
    "backward 1 onto a triangle slides": (
        MODERN,
        "10",
        [17, H, H],
        [S, S, S],
        [([27, H, H], [S, S, S]), ([19, H, H], [S, S, S])],
    ),
    "forward turns in at the entrance": (MODERN, "5", [59, H, H], [S, S, S], [(["safe2", H, H], [S, S, S])]),
    "safety zones are separate": (MODERN, "5", [59, H, H], ["safe2", S, S], [(["safe2", H, H], ["safe2", S, S])]),
    "backward passes the entrance": (MODERN, "4", [4, H, H], [S, S, S], [([0, H, H], [S, S, S])]),
    "from behind the entrance an 8 reaches Home": (MODERN, "8", [0, H, H], [S, S, S], [([H, H, H], [S, S, S])]),
    "just past the entrance means a whole lap": (MODERN, "2", [3, H, H], [S, S, S], [([5, H, H], [S, S, S])]),
    "backward out of the safety zone": (MODERN, "4", ["safe2", H, H], [S, S, S], [([0, H, H], [S, S, S])]),
    "Home takes an exact count": (MODERN, "3", ["safe4", H, H], [S, S, S], []),
    "a last pawn cannot use part of a 7": (MODERN, "7", ["safe3", H, H], [S, S, S], []),
    "a 7 brings two pawns Home": (MODERN, "7", ["safe3", "safe2", H], [S, S, S], [([H, H, H], [S, S, S])]),
    "the second part of a 7 may use the square the first left": (
        MODERN,
        "7",
        ["safe5", 1, H],
        [S, S, S],
        [([H, "safe5", H], [S, S, S])],
    ),
    "the parts of a 7 may not end on one square": (
        MODERN,
        "7",
        [2, "safe1", H],
        [S, S, S],
        [([H, "safe2", H], [S, S, S]), (["safe5", "safe3", H], [S, S, S])],
    ),
    "a pawn swept to Start by the first part of a 7 may play the second": (
        MODERN,
        "7",
        [13, 18, H],
        [S, S, S],
        [
            ([20, 18, H], [S, S, S]),
            ([13, 25, H], [S, S, S]),
            ([14, 28, H], [S, S, S]),
            ([15, 23, H], [S, S, S]),
            ([19, 7, H], [S, S, S]),
            ([19, 22, H], [S, S, S]),
            ([17, 21, H], [S, S, S]),
        ],
    ),
    "a 10 that cannot go forward must go back": (MODERN, "10", ["safe1", H, H], [S, S, S], [([2, H, H], [S, S, S])]),
    "an 11 that cannot go forward may swap or pass": (
        MODERN,
        "11",
        [58, H, H],
        [20, S, S],
        [([20, H, H], [58, S, S]), ([58, H, H], [20, S, S])],
    ),
    "an 11 that can go forward may not pass": (
        MODERN,
        "11",
        [10, H, H],
        [50, S, S],
        [([21, H, H], [50, S, S]), ([50, H, H], [10, S, S])],
    ),
    "no swap with Start, safety or Home": (MODERN, "11", [58, H, H], [S, "safe1", H], []),
    "a swap onto a triangle slides": (
        MODERN,
        "11",
        [58, H, H],
        [24, S, S],
        [([28, H, H], [58, S, S]), ([58, H, H], [24, S, S])],
    ),
    "the other pawn of a swap does not slide": (
        MODERN,
        "11",
        [9, H, H],
        [50, S, S],
        [([20, H, H], [50, S, S]), ([50, H, H], [9, S, S])],
    ),
    "a swap's slide can bump the other pawn": (
        MODERN,
        "11",
        [26, H, H],
        [24, S, S],
        [([37, H, H], [24, S, S]), ([28, H, H], [S, S, S])],
    ),
    "Sorry! replaces an opponent or goes forward 4": (
        MODERN,
        "sorry",
        [S, H, H],
        [40, S, S],
        [([7, H, H], [40, S, S]), ([40, H, H], [S, S, S])],
    ),
    "Sorry! onto a triangle slides": (
        MODERN,
        "sorry",
        [S, H, H],
        [39, S, S],
        [([7, H, H], [39, S, S]), ([43, H, H], [S, S, S])],
    ),
    "Sorry! with no play loses the turn": (MODERN, "sorry", ["safe4", H, H], [40, S, S], []),
    "classic: a 2 starts on the exit": (CLASSIC, "2", [S, S, S, S], [S, S, S, S], [([4, S, S, S], [S, S, S, S])]),
    "classic: a 5 does not start": (CLASSIC, "5", [S, S, S, S], [S, S, S, S], []),
    "classic: one's own pawn blocks the exit": (
        CLASSIC,
        "1",
        [4, S, H, H],
        [S, S, S, S],
        [([5, S, H, H], [S, S, S, S])],
    ),
    "classic: part of a 7 does not start": (CLASSIC, "7", ["safe3", S, H, H], [S, S, S, S], []),
    "classic: Sorry! has no forward 4": (CLASSIC, "sorry", [20, S, H, H], [S, S, S, S], []),
}


@pytest.mark.parametrize("rule", CASES)
def test_rule(rule):
    rules, card, red, yellow, expected = CASES[rule]
    found = outcomes(position(card, rules, red=red, yellow=yellow).moves())
    assert found == sorted(sorted_pawns({"red": red, "yellow": yellow}) for red, yellow in expected)
