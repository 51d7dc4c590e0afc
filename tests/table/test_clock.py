import pytest

from bot.table import alarms, clock, endings, playable, seating, turns, votes
from bot.table.clock import DAY, HOUR
from bot.table.playable import Span
from bot.table.state import Ending, Need, Pace, Status
from tests.support.positions import S
from tests.support.sitting import ANN, BOB, EVE, MOD, Sitting


def test_after_two_misses_the_computer_holds_the_seat_until_they_are_back():
    game = Sitting.begun(BOB)
    for _ in range(2):
        game.wait(180)
        game.play_turn(BOB)
    game.wait(1)
    assert len(game.log) == 5 and "(away)" in game.text
    assert "holding your seat" in game.refused(ANN, turns.draw)
    assert "watching" in game.refused(EVE, seating.come_back)
    game.do(ANN, seating.come_back)
    game.play_turn(BOB)
    game.wait(1)
    assert game.table.awaited == ANN and "I’m back" not in game.labels


def test_a_classic_two_is_part_of_one_missed_turn():
    game = Sitting.begun(BOB, rules="classic")
    game.rig("", top="2 2 5 5", red=[S] * 4)
    game.wait(180)
    assert (len(game.log), game.table.seats[0].missed, game.table.awaited) == (3, 1, BOB)


def test_a_game_with_nobody_left_pauses_and_at_last_expires():
    game = Sitting.begun(BOB, computers=1)
    for _ in range(12):
        game.wait(180)
    assert game.table.need is Need.RESUME and len(game.log) <= 6 and "nobody is left" in game.text
    game.do(BOB, seating.resume)
    assert game.table.need is not Need.RESUME
    game.do(BOB, seating.leave)
    game.do(ANN, seating.leave)
    game.wait(30 * DAY - 1)
    assert game.table.need is Need.RESUME and game.table.open
    game.wait(1)
    assert game.table.ending is Ending.EXPIRED


def test_a_lobby_expires_after_a_day_idle():
    game = Sitting()
    game.wait(DAY - 1)
    game.do(BOB, seating.join)
    game.wait(DAY - 1)
    assert game.table.status is Status.LOBBY
    game.wait(1)
    assert "has closed" in game.text


def test_downtime_is_what_no_stretch_covers():
    uptime = [Span(0, 20), Span(15, 30), Span(50, 60), Span(90, 120)]
    assert playable.lost_time(playable.gaps_between(uptime, 10, 100), 10) == 20 + 30
    assert playable.lost_time(playable.gaps_between([], 10, 100), 10) == 90


STALLS = {
    "pausing": [(clock.pause, {}), (seating.resume, {})],
    "leaving": [(seating.leave, {}), (seating.join, {})],
    "flipping the pace": [(votes.set_pace, {"pace": Pace.SLOW}), (votes.set_pace, {"pace": Pace.LIVE})],
    "drawing": [(turns.draw, {})],
}


@pytest.mark.parametrize("rated", [True, False])
@pytest.mark.parametrize("stall", STALLS)
def test_nothing_restarts_a_turns_clock(stall, rated):
    game = Sitting.begun(BOB, rated=rated, ways=["by_hand"]).enter()
    game.to_turn_of(ANN)
    played = len(game.log)
    game.wait(170)
    for action, arguments in STALLS[stall]:
        game.do(ANN, action, **arguments)
    game.wait(9)
    assert len(game.log) == played
    game.wait(1)
    assert len(game.log) == played + 1


def test_a_pause_suspends_the_clock_and_a_rated_player_has_two():
    game = Sitting.begun(BOB).enter()
    for resumer, time_left in ((ANN, 130), (BOB, 80 + 600)):  # Bob's resuming calls her back
        game.wait(50)
        game.do(ANN, clock.pause)
        assert "**Paused** by ann" in game.text
        game.wait(4 * 60)
        game.do(resumer, seating.resume)
        assert clock.deadline(game.table) == game.now + time_left
    assert "bob resumed" in game.text
    assert "used your pauses" in game.refused(ANN, clock.pause)
    game.do(MOD, clock.pause)


def test_pausing_does_not_put_off_the_ping():
    game = Sitting.begun(BOB, rated=False)
    for _ in range(5):
        game.wait(25)
        game.do(BOB, clock.pause)
        game.do(BOB, seating.resume)
    assert game.table.clock.nudged and game.log == ()


@pytest.mark.parametrize("pace", [Pace.LIVE, Pace.NONE])
def test_a_rated_games_pace_changes_only_when_everyone_agrees(pace):
    game = Sitting.begun(BOB, pace=Pace.SLOW).enter()
    game.to_turn_of(BOB)
    played = len(game.log)
    game.do(ANN, votes.set_pace, pace=pace)
    assert "watching" in game.refused(MOD, votes.set_pace, pace=pace)
    game.wait(2 * HOUR)
    assert len(game.log) == played and not clock.stalled(game.table, game.now) and "Agree to the pace" in game.labels
    game.do(BOB, votes.set_pace, pace=pace)
    assert game.table.options.pace is pace and "ann changed the pace" in game.text
    assert clock.turn_time_ends(game.table) == game.now + 22 * HOUR  # the turn in hand keeps its time


def test_a_proposed_pace_lapses():
    game = Sitting.begun(BOB).enter()
    game.do(ANN, votes.set_pace, pace=Pace.SLOW)
    for _ in range(8):
        game.tap()
    assert "Agree to the pace" not in game.labels and game.table.options.pace is Pace.LIVE


def test_with_no_clock_a_rated_player_is_pinged_after_an_hour_and_then_has_a_day():
    game = Sitting.begun(BOB, pace=Pace.NONE).enter()
    assert alarms.next_alarm(game.table, 1) == (game.now + HOUR, alarms.Event.NUDGE)
    game.wait(HOUR)
    game.wait(DAY - 1)
    assert "already has a game" in game.refused(EVE, endings.end_for_new_game)
    game.wait(1)
    assert clock.stalled(game.table, game.now)


def test_a_game_that_time_outs_have_paused_gives_advice_that_works():
    game = Sitting.begun(BOB).enter()
    for _ in range(4):
        game.wait(180)
    assert "press I’m back" in game.text and "/sorry new" not in game.text and "seat" not in game.text
    for person in (ANN, BOB):
        game.do(person, seating.leave)
    assert "Take the free seat to play on. `/sorry new`" in game.text
    game.do(EVE, endings.end_for_new_game)
