"""How a turn's plays are divided between screens, and numbered."""

from random import Random

import pytest

from engine import CLASSIC, MODERN
from engine.game import wins
from engine.moves import Kind
from engine.offers import EVERYTHING, Scope, offer
from tests.support.positions import H, S, holding, scattered

RIVALS = {"blue": [20, 27, S], "yellow": [35, 44, S], "green": [50, 9, S]}


def screens(rules, plays, scope=EVERYTHING, taps=1):
    """Each offer that can be reached, with the taps that one of its plays takes."""
    offered = offer(rules, plays, scope)
    yield offered, taps
    for part in offered.scopes:
        yield from screens(rules, plays, part, taps + 1)


@pytest.mark.parametrize("rules", [MODERN, CLASSIC, CLASSIC.with_variants(["teams"]), MODERN.with_variants(["points"])])
def test_every_play_can_be_reached_and_keeps_one_number_of_its_own(rules):
    rng = Random(27)
    for _ in range(60):
        cards = rng.choices(["7", "11", "sorry", "10", "3"], k=5 if rules.points else 1)
        plays = holding(" ".join(cards), rules, **scattered(rng, rules)).moves()
        found = list(screens(rules, plays))
        numbered = {pair for offered, _taps in found for pair in zip(offered.plays, offered.numbers, strict=True)}
        assert sorted(map(repr, plays)) == sorted(repr(play) for play, _number in numbered)
        numbers = sorted(number for _play, number in numbered if number)
        assert numbers == list(range(1, len(numbers) + 1))
        assert max(taps for _offered, taps in found) <= (3 if rules.teams or rules.points else 2)


def test_a_seven_with_three_pawns_out_is_a_pair_and_then_how_far():
    plays = holding("7", red=[5, 20, 35]).moves()
    first = offer(MODERN, plays)
    assert [play.kind for play in first.plays] == [Kind.MOVE] * 3
    assert first.scopes == [Scope(0, 1), Scope(0, 2), Scope(1, 2)]
    assert [play.steps[0].squares for play in offer(MODERN, plays, first.scopes[0]).plays] == [1, 2, 3, 4, 5, 6]


def test_every_target_of_a_sorry_has_a_number_on_the_first_screen():
    offered = offer(MODERN, holding("sorry", red=[13, 30, S], **RIVALS).moves())
    assert (list(offered.numbers), offered.scopes) == (list(range(1, 10)), [])


def test_a_winning_play_is_first_and_never_behind_a_tap():
    rules = MODERN.with_variants(["points"])
    plays = holding("11 1 2 4 sorry", rules, red=[57, H, H], **RIVALS).moves()
    offered = offer(rules, plays)
    assert Scope(card=offered.plays[0].card) in offered.scopes
    assert wins(rules, offered.plays[0])
