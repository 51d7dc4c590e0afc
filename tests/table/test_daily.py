from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.features.learning.puzzles.days import Daily, Streak, is_open, time_on
from bot.table import attribution, results, seating
from bot.table.clock import DAY
from bot.table.state import By
from engine.computer.players import Level
from tests.support.sitting import ANN, BOB, EVE, Sitting


def test_a_streak_counts_each_day_once_and_lapses_after_48_hours():
    streak = Streak().with_day(10, 0).with_day(11, DAY).with_day(11, 2 * DAY).with_day(10, 2 * DAY)
    assert [streak.length(3 * DAY + seconds) for seconds in (0, 1)] == [2, 0]
    assert streak.with_day(14, 4 * DAY).days == 1


@pytest.mark.parametrize("zone", ["America/New_York", "Europe/London", "Asia/Kathmandu", "Australia/Lord_Howe"])
def test_the_daily_post_has_one_time_in_each_day_and_it_is_the_chosen_hour_but_for_a_change_of_the_clocks(zone):
    for hour in (0, 1, 19, 20):
        times = {day: time_on(day, hour, zone) for day in range(20820, 21185)}
        assert all(time // DAY == day for day, time in times.items())
        assert sum(datetime.fromtimestamp(time, ZoneInfo(zone)).hour != hour for time in times.values()) <= 1


def test_yesterdays_puzzle_can_be_finished_for_an_hour():
    assert [is_open(9, 10 * DAY + seconds) for seconds in (-1, 3599, 3600)] == [True, True, False]
    assert not is_open(11, 10 * DAY)


def test_a_post_stops_after_a_quiet_week_and_starts_again_the_day_after_a_play():
    daily = Daily(1).moved_to(2, 100, "en")
    assert replace(daily, posted=105).due(0) == 106 * DAY and (stopped := replace(daily, posted=106)).due(0) is None
    assert stopped.played(200, 0).due(0) == 201 * DAY and stopped.played(200, 0).until == 207


def test_a_choice_belongs_to_whoever_made_it():
    game = Sitting.begun(BOB)
    while game.table.history.turns < 90:
        turns = game.table.history.turns
        if 30 <= turns < 50 and BOB in game.table.users:
            game.do(BOB, seating.leave)
        if turns >= 50 and EVE not in game.table.users:
            game.do(EVE, seating.join)
        game.tap() if game.table.awaited else game.wait(1)
    every = dict.fromkeys(range(90), 1.0)
    ann, bob, eve = attribution.by_player(game.table, game.log, every).values()
    assert max(bob) < 30 and min(eve) >= 50
    assert sorted([*ann, *bob, *eve]) == [n for n in every if game.log[n].by is By.PLAYER]

    older_log = [turn._replace(player=None) for turn in game.log]  # as earlier releases stored it
    assert list(attribution.by_player(game.table, older_log, every).values()) == [ann, bob, eve]
    unknown = game.table.with_player(replace(game.table.player(EVE), since=None))
    assert list(attribution.by_player(unknown, older_log, every).values()) == [ann, {}, {}]


def test_a_game_counts_against_the_computer_only_with_no_person_on_the_other_side():
    assert results.computer_faced(Sitting.begun(computers=2, level=Level.EXPERT).table, ANN) is Level.EXPERT
    assert results.computer_faced(Sitting.begun(BOB, computers=2).table, ANN) is None
    assert results.computer_faced(Sitting.begun(BOB, computers=2, ways=["teams"]).table, BOB) is Level.NORMAL
