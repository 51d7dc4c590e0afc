from dataclasses import replace
from importlib.resources import files
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from engine import CLASSIC, MODERN, Card, write_pawns
from engine.board import COLOURS
from engine.computer import training
from engine.computer.evaluator import chances, shipped_weights
from engine.computer.features import context, features
from engine.computer.matches import interval, play_match
from engine.computer.network import Network
from engine.computer.players import PLAYERS, Level, choose
from engine.computer.recap import recap, turning_point
from engine.game import View, wins
from engine.scoring import bumps_in
from tests.benchmarks.baseline import baseline
from tests.support.positions import H, S, holding, played, position


@pytest.mark.parametrize("level", Level)
def test_every_level_takes_a_win(level):
    game = holding("7", red=["safe3", "safe2", H])
    assert wins(MODERN, choose(PLAYERS[level], game, Random(1)))
    game = holding("10", red=[58, H, H])
    assert wins(MODERN, choose(PLAYERS[level], game, Random(1)))


@pytest.mark.parametrize("level", Level)
def test_every_level_spares_its_partner(level):
    game = holding("3", replace(MODERN, teams=True), red=[20, 5, H], yellow=[23, H, H], blue=[S] * 3, green=[S] * 3)
    assert write_pawns(choose(PLAYERS[level], game, Random(1)).after)["yellow"][0] != S


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("rules", [MODERN, replace(CLASSIC, points=True)])
def test_a_choice_depends_on_neither_the_decks_order_nor_other_hands(level, rules):
    for game, _ in played(rules).replay():
        hands = tuple(
            hand if c is game.turn else (Card.SORRY,) * len(hand) for c, hand in zip(COLOURS, game.hands, strict=True)
        )
        other = game._replace(deck=game.deck._replace(seed="other", pile=game.deck.pile[::-1]), hands=hands)
        assert other.view() == game.view()
        assert len({choose(PLAYERS[level], g, Random(3)) for g in (game, other)}) == 1


def test_with_a_hand_the_expert_plans_its_next_play():
    game = holding("12 4 8 5 3", replace(MODERN, points=True), red=[4, H, H], yellow=[45, 50, S])
    assert choose(PLAYERS["expert"], game, Random(1)).card is Card.FOUR  # and then 8, to win


def test_the_solitaire_table_matches_a_case_worked_by_hand():
    """From safety 5, five cards take a pawn Home, four take it back 4, four back 1, and the rest do nothing."""
    turns = shipped_weights("modern")[1]
    assert turns[0, 0, 0] == 0
    assert turns[1, 0, 0] == pytest.approx((45 + 4 * turns[5, 0, 0] + 4 * turns[0, 2, 0]) / 13, rel=2e-3)


def test_training_is_seeded_and_moves_the_weights(monkeypatch):
    monkeypatch.setattr(training, "TABLES", 16)
    solitaire = np.load(files("engine.computer") / "weights" / "classic.npz", allow_pickle=False)["solitaire"]
    one, two = (training.train(CLASSIC, solitaire, 2, 5, lambda network: None) for _ in range(2))
    assert all((a == b).all() for a, b in zip(one, two, strict=True))
    assert (one.out != Network.random(np.random.default_rng(5)).out).any()


@pytest.mark.parametrize(("strong", "weak"), [("expert", "normal"), ("normal", "easy"), ("easy", "random")])
def test_the_levels_are_ordered(strong, weak):
    match = play_match(MODERN, [PLAYERS[strong], PLAYERS[weak]], 160, seed=1)
    assert interval(match.wins[0], match.games)[0] > 0.5


@pytest.mark.parametrize(("rules", "least"), [(MODERN, 0.72), (CLASSIC, 0.66)])
def test_the_shipped_weights_beat_the_baseline(rules, least):
    assert play_match(rules, [PLAYERS["expert"], baseline], 100, seed=1).wins[0] > 100 * least


def test_chances_sum_to_one_and_favour_the_leader():
    at = position(None, red=["safe2", H, H], blue=[S, S, 30], green=[S, S, S])
    odds = chances(View(MODERN, at.board, COLOURS[1], ()))
    assert sum(odds.values()) == pytest.approx(1)
    assert odds[COLOURS[0]] > 0.7


def test_chances_allow_for_a_card_that_is_face_up_and_not_for_a_hand():
    pawns, for_points = {"red": ["safe3", H, H], "yellow": ["safe5", H, H]}, replace(MODERN, points=True)
    odds = [chances(holding(card, **pawns).view())[COLOURS[0]] for card in ("12", "", "3")]
    assert odds[0] < odds[1] < odds[2] == 1
    assert chances(holding("3 12", for_points, **pawns).view()) == chances(holding("5 8", for_points, **pawns).view())


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ([50, 60, 30, 45, 55, 95, 97], 3),  # the lead for good, and not the larger swing after it
        ([50, 49, 51, 70, 92, 91], 3),  # a lead by a hair is only the turn passing
        ([60, 91, 90, 99], 0),
        ([50, 52, 48, 45, 47], None),  # only the winning card did it
        ([55, 58, 62, 66], None),
    ],
)
def test_the_turning_point(own, expected):
    red, yellow = COLOURS[::2]
    odds = [{red: chance / 100, yellow: 1 - chance / 100} for chance in own]
    assert turning_point(odds, [True] * len(own), [red]) == expected
    assert turning_point(odds, [False] * len(own), [red]) is None


def test_the_turning_point_is_never_the_winning_card():
    records = [played(colours=COLOURS[::2], seed=str(n)) for n in range(12)]
    left = [len(record.moves) - at for record in records if (at := recap(record).turning_point) is not None]
    assert left and min(left) > 1


def test_the_gradient_matches_finite_differences():
    moves, rng = played().moves[40:60], np.random.default_rng(1)
    x = features(
        MODERN, shipped_weights("modern")[1], [move.before + context(MODERN, move.colour, ()) for move in moves]
    )
    network = Network(*(part.astype(np.float64) for part in Network.random(rng)))
    targets = rng.dirichlet(np.ones(4), len(moves))
    for part, slope in zip(network, network.gradient(x, targets), strict=True):
        nudge = 1e-7 * rng.normal(size=part.shape)
        before = -(targets * np.log(network.shares(x))).sum() / len(moves)
        part += nudge
        after = -(targets * np.log(network.shares(x))).sum() / len(moves)
        assert after - before == pytest.approx((slope * nudge).sum(), rel=0.01)


def test_wilsons_interval():
    assert interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize("rules", [replace(MODERN, quick=True), replace(MODERN, quick=True, points=True)])
def test_luck_averages_zero(rules):
    luck = [recap(played(rules, COLOURS[::2], str(n))).luck[COLOURS[0]] for n in range(60)]
    assert stdev(luck) > 0.1
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5


def test_the_recap_follows_the_game():
    record = played()
    summary = recap(record)
    assert len(summary.chances) == len(record.moves) + 1 and summary.chances[-1][record.winner] == 1
    bumps = bumps_in(summary.record.rules, summary.record.moves)
    assert bumps and all(victim not in summary.record.rules.side(by) for by, victim in bumps)
