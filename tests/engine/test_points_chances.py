"""Chances in games for points: the correction, its fit, and what is built on it."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine import CLASSIC, MODERN
from engine.board import COLOURS, playing
from engine.computer import evaluator
from engine.computer.correction import TERMS, shipped_correction, table_name
from engine.computer.correction_fitting import TABLES, expert_games, fit
from engine.computer.evaluator import chances, evaluate, move_chances, network_chances
from engine.computer.matches import experts_play_out, play_out
from engine.computer.players import PLAYERS
from engine.computer.recap import recap
from engine.game import Game
from tests.support.judging import bands
from tests.support.positions import played

FOR_POINTS = replace(MODERN, points=True)


def test_a_leader_wins_about_as_often_as_is_shown():
    """Between 60% and 90%, the network alone is some 15 points too low."""
    games = [
        (rules, outcome)
        for rules in (FOR_POINTS, replace(CLASSIC, points=True))
        for outcome in expert_games(rules, 2, 60, "test")
    ]

    def mean_error(estimate):
        return np.mean([band.won - band.shown for band in bands(games, estimate) if 6 <= band.tenth <= 8])

    assert abs(mean_error(evaluate)) < 6
    assert mean_error(network_chances) > 10


@pytest.mark.parametrize(("rules", "players"), TABLES, ids=[table_name(*table) for table in TABLES])
def test_every_table_is_corrected_and_its_sides_chances_sum_to_one(rules, players):
    ((rows, _winner),) = expert_games(rules, players, 1, "test")
    odds = evaluate(rules, rows)
    assert np.abs(odds - network_chances(rules, rows)).max() > 0.03
    assert set(np.flatnonzero(odds.any(axis=0))) == set(playing(rows[0][:16]))
    assert odds.sum(axis=1) == pytest.approx(2 if rules.teams else 1, abs=1e-5)
    if rules.teams:
        assert odds[:, :2] == pytest.approx(odds[:, 2:])


def test_the_chart_the_chances_and_the_hint_agree():
    record = played(FOR_POINTS, COLOURS[:3])
    summary = recap(record)
    for (game, move), charted in zip(record.replay(), summary.chances[1:-1], strict=False):
        after = game.play(move)
        assert chances(after.view()) == pytest.approx(charted, abs=1e-4)
        if after.deck.shuffles == game.deck.shuffles:  # a hint does not foresee a reshuffle
            assert move_chances(game.view(), [move]) == pytest.approx([charted[move.colour]], abs=1e-3)


@pytest.mark.parametrize("rules", [MODERN, FOR_POINTS], ids=["plain", "points"])
def test_experts_play_the_same_side_by_side_as_alone_and_never_use_the_correction(rules, monkeypatch):
    monkeypatch.delattr(evaluator, "corrected")
    games = [Game.new(rules, COLOURS[::2], first=COLOURS[0], seed=str(n)) for n in range(3)]
    together = list(experts_play_out(games))
    for number, game in enumerate(games):
        alone = [move for move, _ in play_out(game, dict.fromkeys(COLOURS, PLAYERS["expert"]), Random(1))]
        assert [move for each, _, move in together if each == number] == alone


def test_a_small_fit_finds_much_the_same_as_the_shipped_one():
    def sharpness(weights):
        """How many times the network's log-odds the corrected ones are, near an even game that is half over."""
        by_term = dict(zip(TERMS, weights, strict=True))
        return by_term["log_chance"] + by_term["log_chance_by_distance"] / 2 + by_term["chance_squared"] / 2

    shipped = sharpness(shipped_correction()[table_name(FOR_POINTS, 2)])
    assert sharpness(fit(FOR_POINTS, 2, 60, seed=2)) == pytest.approx(shipped, rel=0.4)
