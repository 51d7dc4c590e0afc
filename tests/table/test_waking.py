"""Nobody loses to a clock that another player started while they were gone."""

import pytest

from bot.table import challenges, clock, endings, holdups, seating, turns, votes
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.playable import Span
from bot.table.state import Need, Pace, PingReason, Summons
from bot.words import pings
from bot.words.language import ENGLISH
from tests.support.sitting import ANN, BOB, CAT, DAN, GROUP_DM, MOD, Sitting


def called(game):
    summons = challenges.active_summons(game.table)
    return summons.people if summons and summons.reason is PingReason.WOKEN else ()


def ann_plays_on(game, seconds, step=MINUTE):
    for _ in range(seconds // step):
        game.play_turn(ANN)
        game.wait(step)


def stop_and_restart(game, how, seconds):
    stop, restart = {"pause": (clock.pause, seating.resume), "leave": (seating.leave, seating.join)}[how]
    game.do(ANN, stop)
    game.wait(1)
    game.wait(seconds)
    game.do(ANN, restart)


@pytest.mark.parametrize("how", ["pause", "leave"])
@pytest.mark.parametrize(("stood", "waits"), [(30 * MINUTE, 30 * MINUTE), (9 * HOUR, 9 * HOUR), (5 * DAY, DAY)])
def test_after_a_long_stop_the_clock_waits_as_long_for_the_others(how, stood, waits):
    game = Sitting.begun(BOB).enter()
    game.to_turn_of(BOB)
    stop_and_restart(game, how, stood)
    assert game.table.summons == Summons(PingReason.WOKEN, (BOB,), at=game.now)
    ann_plays_on(game, waits, waits // 30)
    assert game.table.seat_of(BOB).missed == 0
    ann_plays_on(game, HOUR)
    assert game.table.seat_of(BOB).away
    assert not called(game)


def test_it_waits_only_for_whoever_has_yet_to_act():
    game = Sitting.begun(BOB, CAT).enter()
    game.to_turn_of(CAT)
    stop_and_restart(game, "pause", 9 * HOUR)
    game.do(BOB, turns.set_auto_draw, on=False)  # which is no move
    game.to_turn_of(CAT)
    game.play_turn(CAT)
    game.do(ANN, clock.pause)
    game.wait(11 * MINUTE)
    game.do(ANN, seating.resume)
    game.to_turn_of(BOB)
    assert clock.deadline(game.table) > game.now + 8 * HOUR
    game.play_turn(BOB)
    game.to_turn_of(BOB)
    assert clock.deadline(game.table) == game.now + 3 * MINUTE
    assert not called(game)


def test_the_bots_downtime_is_added_to_the_wait():
    game = Sitting.begun(BOB).enter()
    game.to_turn_of(BOB)
    stop_and_restart(game, "pause", 9 * HOUR)
    before = clock.deadline(game.table)
    assert clock.deadline(clock.put_back(game.table, [])) == before
    assert clock.deadline(clock.put_back(game.table, [Span(game.now, game.now + 8 * HOUR)])) >= before + 8 * HOUR


def test_downtime_and_pauses_use_up_none_of_the_wait():
    game = Sitting.begun(BOB).enter()
    game.to_turn_of(BOB)
    stop_and_restart(game, "pause", 9 * HOUR)
    game.table = clock.put_back(game.table, [Span(game.now, game.now + 8 * HOUR)])
    game.wait(8 * HOUR + 11 * MINUTE)
    stop_and_restart(game, "pause", 1)
    assert clock.deadline(game.table) > game.now + 9 * HOUR


def test_the_end_of_a_second_long_pause_calls_again():
    game = Sitting.begun(BOB).enter()
    game.to_turn_of(BOB)
    stop_and_restart(game, "pause", 9 * HOUR)
    stop_and_restart(game, "pause", 8 * HOUR)
    assert game.table.summons == Summons(PingReason.WOKEN, (BOB,), at=game.now)
    assert clock.deadline(game.table) > game.now + 9 * HOUR


def bob_plays_after(game, seconds, how):
    game.wait(seconds)
    if how == "behind a pause":
        game.do(BOB, clock.pause)
        game.do(BOB, seating.resume)
    if how == "by running out of time":
        while not game.table.seat_of(BOB).missed:
            game.wait(10 * MINUTE)
    else:
        game.play_turn(BOB)


@pytest.mark.parametrize("how", ["plainly", "behind a pause", "by running out of time"])
def test_whoever_answers_a_call_hours_later_calls_the_others_in_turn(how):
    game = Sitting.begun(BOB, CAT).enter()
    game.to_turn_of(BOB)
    stop_and_restart(game, "pause", 9 * HOUR)
    bob_plays_after(game, 8 * HOUR, how)
    assert called(game) == (ANN, CAT)
    game.to_turn_of(ANN)
    assert clock.deadline(game.table) > game.now + 8 * HOUR


@pytest.mark.parametrize("how", ["plainly", "behind a pause"])
@pytest.mark.parametrize(("proposer", "agrees"), [(ANN, BOB), (BOB, ANN)])
def test_a_faster_pace_that_is_agreed_or_reached_hours_later_ambushes_nobody(proposer, agrees, how):
    game = Sitting.begun(BOB, pace=Pace.SLOW).enter()
    game.to_turn_of(BOB)
    game.do(proposer, votes.set_pace, pace=Pace.FAST)
    game.wait(10 * HOUR)
    game.do(agrees, votes.set_pace, pace=Pace.FAST)
    bob_plays_after(game, 8 * HOUR, how)
    game.to_turn_of(ANN)
    assert called(game) == (ANN,)
    assert clock.deadline(game.table) > game.now + 8 * HOUR


@pytest.mark.parametrize("pace", [Pace.FAST, Pace.SLOW])
def test_a_card_that_a_new_pace_draws_for_someone_is_no_answer_to_their_call(pace):
    game = Sitting.begun(BOB, rated=False).enter()
    game.to_turn_of(BOB)
    game.rig("", top="5", turn="yellow", red=["start"] * 3, yellow=[20, 30, "start"])
    stop_and_restart(game, "pause", 9 * HOUR)
    game.do(ANN, votes.set_pace, pace=pace)
    assert game.table.need is Need.PLAY
    assert clock.deadline(game.table) > game.now + HOUR


def test_each_absent_player_is_waited_for_once():
    game = Sitting.begun(BOB, CAT, DAN).enter()
    stop_and_restart(game, "pause", 9 * HOUR)
    resumed = game.now
    while game.table.present != [ANN]:
        ann_plays_on(game, MINUTE)
    assert 3 * 9 * HOUR < game.now - resumed < 3 * 10 * HOUR


def test_an_early_answer_leaves_the_others_the_rest_of_the_wait():
    game = Sitting.begun(BOB).enter()
    game.to_turn_of(BOB)
    stop_and_restart(game, "pause", 9 * HOUR)
    bob_plays_after(game, 20 * MINUTE, "plainly")
    game.to_turn_of(ANN)
    assert clock.deadline(game.table) > game.now + 8 * HOUR


def test_a_computers_move_does_not_hide_how_long_a_game_stood_still():
    game = Sitting.begun(BOB).enter()
    game.to_turn_of(BOB)
    game.do(BOB, clock.pause)
    game.wait(9 * HOUR)
    game.do(BOB, seating.leave)
    game.do(MOD, seating.resume)
    game.to_turn_of(ANN)
    game.do(BOB, seating.join)
    assert clock.deadline(game.table) > game.now + 9 * HOUR


def test_the_turn_in_hand_decides_whether_to_call():
    game = Sitting.begun(BOB, pace=Pace.SLOW, rated=False).enter()
    game.to_turn_of(BOB)
    game.do(ANN, clock.pause)
    game.do(ANN, votes.set_pace, pace=Pace.LIVE)
    game.do(ANN, seating.resume)
    assert called(game) == (BOB,)
    game.to_turn_of(ANN)
    game.do(ANN, clock.pause)
    game.wait(9 * HOUR)
    game.do(BOB, votes.set_pace, pace=Pace.NONE)
    game.do(BOB, seating.resume)
    assert called(game) == (ANN,)


def test_a_guest_waits_after_a_long_pause_before_play_for_them():
    game = Sitting.begun(BOB, venue=GROUP_DM).enter()
    game.to_turn_of(BOB)
    stop_and_restart(game, "pause", 9 * HOUR)
    assert (called(game), holdups.playable_from(game.table) > game.now + HOUR) == ((BOB,), True)


@pytest.mark.parametrize(
    ("stood", "says"), [(100 * MINUTE, "100 minutes"), (175 * MINUTE, "2 hours"), (DAY, "24 hours")]
)
def test_the_ping_promises_no_more_than_the_clock_gives(stood, says):
    game = Sitting.begun(BOB).enter()
    stop_and_restart(game, "pause", stood)
    assert f"about {says} " in pings.summons(ENGLISH, game.table, game.table.summons)


def test_two_people_cannot_ping_a_third_by_turns():
    game = Sitting.begun(BOB, CAT, pace=Pace.NONE, rated=False).enter()
    game.to_turn_of(BOB)
    sent = set()
    for person in (ANN, CAT) * 3:
        for pace in (Pace.LIVE, Pace.NONE):
            game.do(person, votes.set_pace, pace=pace)
            sent.add(game.table.summons.key)
            game.wait(3)
    assert len(sent) == 1


def test_a_new_pace_during_a_pause_does_not_hide_how_long_it_was():
    game = Sitting.begun(BOB, rated=False).enter()
    game.do(ANN, clock.pause)
    game.wait(9 * HOUR)
    game.do(ANN, votes.set_pace, pace=Pace.FAST)
    game.do(ANN, seating.resume)
    assert (called(game), game.table.clock.grace) == ((BOB,), HOUR)


def test_a_clock_where_there_was_none_gives_ten_minutes_and_undoing_a_slow_pace_gives_nothing():
    game = Sitting.begun(BOB, pace=Pace.NONE, rated=False).enter()
    game.to_turn_of(BOB)
    game.do(ANN, votes.set_pace, pace=Pace.LIVE)
    assert (called(game), clock.deadline(game.table)) == ((BOB,), game.now + 13 * MINUTE)
    game.to_turn_of(ANN)
    game.rig("5", red=[5, 20, "start"])
    game.do(ANN, votes.set_pace, pace=Pace.SLOW)
    game.do(BOB, votes.set_pace, pace=Pace.LIVE)
    assert clock.deadline(game.table) == game.now + 3 * MINUTE


def test_a_short_pause_calls_nobody():
    game = Sitting.begun(BOB).enter()
    stop_and_restart(game, "pause", 5 * MINUTE)
    assert not called(game)
    assert clock.deadline(game.table) <= game.now + 3 * MINUTE


@pytest.mark.parametrize("after", [1, 9 * MINUTE])
def test_lifting_another_players_pause_calls_them_back_however_short_it_was(after):
    game = Sitting.begun(BOB).enter()
    game.to_turn_of(BOB)
    game.do(BOB, clock.pause)
    game.wait(after)
    game.do(ANN, seating.resume)
    assert (called(game), clock.deadline(game.table)) == ((BOB,), game.now + 13 * MINUTE)


def test_it_does_so_even_just_after_the_other_player_was_called():
    game = Sitting.begun(BOB).enter()
    stop_and_restart(game, "pause", 2 * HOUR)
    game.do(ANN, clock.pause)
    game.wait(5 * MINUTE)
    game.do(BOB, seating.resume)
    assert game.table.summons == Summons(PingReason.WOKEN, (ANN,), at=game.now)


def ann_misses_a_turn(game):
    game.to_turn_of(ANN)
    while not game.table.seat_of(ANN).missed:
        game.wait(clock.TURN_TIME[game.table.clock.pace] / 6)
    game.to_turn_of(BOB)


def test_an_ordinary_missed_turn_does_not_cost_a_player_their_wait():
    game = Sitting.begun(BOB).enter()
    ann_misses_a_turn(game)
    stop_and_restart(game, "pause", 9 * HOUR)
    bob_plays_after(game, 8 * HOUR, "by running out of time")
    game.to_turn_of(ANN)
    assert called(game) == (ANN,) and clock.deadline(game.table) > game.now + 8 * HOUR


def test_nor_does_having_been_away():
    game = Sitting.begun(BOB).enter()
    game.to_turn_of(BOB)
    while game.table.attended:
        game.wait(MINUTE)
    game.wait(9 * HOUR)
    game.do(ANN, seating.come_back)
    game.wait(10)
    assert game.table.awaited == BOB
    while game.table.seat_of(BOB).present:
        game.wait(MINUTE)
    game.do(BOB, seating.come_back)
    game.to_turn_of(ANN)
    assert clock.deadline(game.table) > game.now + 8 * HOUR


def test_play_for_them_gives_no_second_wait():
    game = Sitting.begun(BOB, venue=GROUP_DM).enter()
    game.to_turn_of(BOB)
    stop_and_restart(game, "pause", 9 * HOUR)
    game.wait(70 * MINUTE)
    game.do(ANN, holdups.play_for_them, step=game.table.step)
    game.to_turn_of(BOB)
    assert holdups.playable_from(game.table) == game.now + 10 * MINUTE


@pytest.mark.parametrize("how", ["pause", "leave"])
def test_someone_who_does_not_answer_is_pinged_once_in_six_hours(how):
    game = Sitting.begun(BOB, rated=False).enter()
    sent = set()
    for _ in range(60):
        stop_and_restart(game, how, 11 * MINUTE)
        sent.add(game.table.summons.key)
    assert len(sent) == 2


def test_someone_who_answered_without_moving_is_pinged_again():
    game = Sitting.begun(BOB).enter()
    stop_and_restart(game, "pause", HOUR)
    game.do(BOB, clock.pause)
    game.wait(30 * MINUTE)
    game.do(ANN, seating.resume)
    assert game.table.summons == Summons(PingReason.WOKEN, (BOB,), at=game.now)


def test_a_clock_put_on_a_game_that_stood_still_for_hours_waits_an_hour():
    game = Sitting.begun(BOB, pace=Pace.NONE, rated=False).enter()
    game.to_turn_of(BOB)
    game.wait(5 * HOUR)
    game.do(ANN, votes.set_pace, pace=Pace.FAST)
    assert clock.deadline(game.table) > game.now + HOUR


def test_the_first_back_at_a_game_that_all_had_left_cannot_claim_it():
    game = Sitting.begun(BOB).enter()
    while game.table.attended:
        game.wait(MINUTE)
    game.wait(5 * DAY)
    game.do(ANN, seating.come_back)
    assert called(game) == (BOB,)
    game.to_turn_of(BOB)
    game.wait(DAY - MINUTE)
    game.refused(ANN, endings.claim)
    game.wait(5 * MINUTE)
    game.do(ANN, endings.claim)
    assert game.losers == {BOB}


@pytest.mark.parametrize("paces", [(Pace.FAST,), (Pace.NONE, Pace.FAST)])
def test_a_slow_game_that_is_made_faster_gives_the_others_their_day_and_one_ping(paces):
    game = Sitting.begun(BOB, pace=Pace.SLOW, rated=False).enter()
    game.to_turn_of(BOB)
    sent = set()
    for pace in (*paces, Pace.SLOW, *paces):
        game.do(ANN, votes.set_pace, pace=pace)
        sent.add(game.table.summons)
        game.wait(1)
    assert (called(game), len(sent - {None})) == ((BOB,), 1)
    assert clock.deadline(game.table) == pytest.approx(game.now + DAY, abs=MINUTE)
    ann_plays_on(game, 23 * HOUR, HOUR)
    assert game.table.seat_of(BOB).missed == 0


def test_nor_can_a_guest_shorten_the_wait_for_play_for_them():
    game = Sitting.begun(BOB, pace=Pace.SLOW, venue=GROUP_DM).enter()
    game.to_turn_of(ANN)
    game.do(ANN, votes.set_pace, pace=Pace.LIVE)
    game.to_turn_of(BOB)
    assert holdups.playable_from(game.table) > game.now + 23 * HOUR


def test_being_forgotten_is_no_way_back_into_a_game():
    game = Sitting.begun(BOB, CAT).enter()
    game.do(ANN, seating.resign)
    game.do(ANN, seating.forget)
    assert ANN not in game.table.people
    assert "cannot join" in game.refused(ANN, seating.join)
