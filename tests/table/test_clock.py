from bot.table import clock, seating, turns
from bot.table.clock import DAY
from bot.table.state import Ending, Status
from tests.support.positions import S
from tests.support.sitting import ANN, BOB, EVE, Sitting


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
    assert game.table.clock.paused and len(game.log) <= 6 and "nobody is left" in game.text
    game.do(BOB, seating.resume)
    assert not game.table.clock.paused
    game.do(BOB, seating.leave)
    game.wait(30 * DAY - 1)
    assert game.table.clock.paused and game.table.open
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
    assert clock.downtime(10, 100, [(0, 20), (15, 30), (50, 60), (90, 120)]) == 20 + 30
    assert clock.downtime(10, 100, []) == 90
