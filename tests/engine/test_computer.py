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
from engine.computer.recap import recap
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
    match = play_match(MODERN, [PLAYERS[strong], PLAYERS[weak]], 300, seed=1)
    assert interval(match.wins[0], match.games)[0] > 0.5


@pytest.mark.parametrize(("rules", "least"), [(MODERN, 0.72), (CLASSIC, 0.66)])
def test_the_shipped_weights_beat_the_baseline(rules, least):
    assert play_match(rules, [PLAYERS["expert"], baseline], 200, seed=1).wins[0] > 200 * least


def test_chances_sum_to_one_and_favour_the_leader():
    at = position(None, red=["safe2", H, H], blue=[S, S, 30], green=[S, S, S])
    odds = chances(View(MODERN, at.board, COLOURS[1], ()))
    assert sum(odds.values()) == pytest.approx(1)
    assert odds[COLOURS[0]] > 0.7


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


def test_the_experts_choices_cost_nothing_and_random_ones_do():
    assert max(recap(played(player="expert")).cost.values()) < 1e-4
    assert sum(recap(played(player="random")).cost.values()) > 0.5


def test_the_recap_follows_the_game():
    record = played()
    summary = recap(record)
    gains = np.diff([odds[record.winner] for odds in summary.chances])
    assert len(gains) == len(record.moves) and summary.chances[-1][record.winner] == 1
    assert gains[summary.turning_point] == gains.max()
    bumps = bumps_in(summary.record.rules, summary.record.moves)
    assert bumps and all(victim not in summary.record.rules.side(by) for by, victim in bumps)
