import json
from dataclasses import replace

import pytest

from bot.services.records import record_line
from bot.table import clock, endings, ratings, seating, votes
from bot.table.clock import DAY, HOUR
from bot.table.ratings import Skill
from bot.table.state import Ending, Pace, Status
from engine import Colour
from engine.records import read_record
from tests.support.sitting import ANN, BOB, CAT, DAN, EVE, MOD, Sitting


def test_someone_who_comes_late_to_a_rematch_has_it_in_their_stats_but_is_not_rated():
    game = Sitting.begun(BOB, ways=["quick"])
    game.finish()
    game.rematch(ANN)
    game.lose_to_the_clock(BOB)
    game.do(BOB, seating.come_back)
    game.finish()
    assert game.ratings == {} and set(game.records) == {ANN, BOB}


def test_someone_who_takes_a_free_seat_has_the_game_in_their_stats():
    game = Sitting.begun(BOB, CAT).enter()
    game.do(CAT, seating.leave)
    game.do(EVE, seating.join)
    game.home("blue")
    assert game.records == {ANN: False, BOB: False, CAT: False, EVE: True}
    assert EVE not in game.ratings and min(game.ratings, key=game.ratings.get) == CAT


def test_someone_who_never_plays_a_card_is_not_in_the_game():
    game = Sitting.begun(BOB)
    game.lose_to_the_clock(BOB)
    assert "Claim the win" not in game.labels
    game.home("red")
    assert (game.ratings, game.records) == ({}, {ANN: True})


@pytest.mark.parametrize("how", ["leaves", "stops playing"])
def test_whoever_drops_out_loses_even_if_the_computer_then_wins(how):
    game = Sitting.begun(BOB).enter()
    game.do(ANN, seating.leave) if how == "leaves" else game.lose_to_the_clock(ANN)
    game.home("red")
    assert game.ratings[ANN] < 1000 < game.ratings[BOB] and game.records == {ANN: False, BOB: True}
    assert "Yellow (bob) wins!" in game.text and "ann dropped out" in game.text
    assert "brought Red Home first, but a colour whose player is out cannot win" in game.text


def test_the_first_leaver_cannot_come_back_to_win_once_the_other_has_gone():
    game = Sitting.begun(BOB).enter()
    game.do(ANN, seating.leave)
    game.do(BOB, seating.leave)
    assert "is over" in game.refused(ANN, seating.join) and game.records == {ANN: False, BOB: True}


def test_the_first_to_go_ranks_last():
    game = Sitting.begun(BOB, CAT, DAN).enter()
    for person in (CAT, ANN, DAN):
        game.do(person, seating.resign)
    assert sorted(game.ratings, key=game.ratings.get) == [CAT, ANN, DAN, BOB] and game.records[BOB]


def test_a_leaver_loses_a_game_that_then_expires():
    game = Sitting.begun(BOB).enter()
    game.do(ANN, seating.leave)
    game.wait(1)
    game.wait(30 * DAY)
    assert game.table.ending is Ending.EXPIRED and game.losers == {ANN} and game.records == {ANN: False, BOB: True}


@pytest.mark.parametrize("concede", [seating.resign, endings.end])
def test_a_conceded_game_is_a_win_everywhere_and_its_record_verifies(concede):
    game = Sitting.begun(BOB, ways=["points"]).enter()
    game.do(ANN, concede)
    assert game.records == {ANN: False, BOB: True} and game.losers == {ANN} and game.table.series.wins[Colour.YELLOW]
    assert "Yellow (bob) wins!\nann conceded" in game.text and {"Rematch", "Replay"} <= set(game.labels)
    line = record_line(game.table, game.log)
    assert json.loads(line)["conceded"] == ["red"] and read_record(line).winner is Colour.YELLOW
    game.rematch(ANN)
    assert game.table.users == [ANN, BOB]


def test_resigning_is_final_and_the_others_play_on():
    game = Sitting.begun(BOB, CAT).enter()
    game.do(ANN, seating.resign)
    assert game.table.open and "ann resigned" in game.text and "final" in game.refused(ANN, seating.join)


def test_someone_who_has_only_left_may_come_back_until_the_win_is_claimed():
    game = Sitting.begun(BOB, CAT).enter()
    game.do(CAT, seating.leave)
    assert "every opponent" in game.refused(BOB, endings.claim)
    game.do(ANN, seating.resign)
    game.do(CAT, seating.join)
    assert "Claim the win" not in game.labels
    game.lose_to_the_clock(CAT)
    game.do(BOB, endings.claim)
    assert game.records == {ANN: False, BOB: True, CAT: False} and game.ratings[ANN] < game.ratings[CAT]


def test_resigning_against_computers_ends_the_game_as_a_loss():
    game = Sitting.begun(computers=2).enter()
    game.do(ANN, seating.resign)
    assert (game.table.status, game.records) == (Status.FINISHED, {ANN: False})


@pytest.mark.parametrize(
    ("ender", "action"),
    [
        (ANN, endings.end),
        (BOB, endings.end),
        (MOD, endings.end),
        (BOB, endings.end_for_new_game),
        (EVE, endings.end_for_new_game),
    ],
)
def test_a_game_that_stands_still_is_lost_by_whoever_it_waits_for_whoever_ends_it(ender, action):
    game = Sitting.begun(BOB, pace=Pace.NONE).enter()
    game.to_turn_of(ANN)
    game.wait(HOUR)
    game.wait(DAY)
    game.do(ender, action)
    assert game.losers == {ANN} and game.records[BOB]


@pytest.mark.parametrize(("replacer", "losers"), [(ANN, {ANN}), (BOB, set()), (EVE, set())])
def test_a_long_pause_is_lost_only_by_a_pauser_who_walks_away_from_it(replacer, losers):
    game = Sitting.begun(BOB).enter()
    game.do(ANN, clock.pause)
    game.wait(DAY - 1)
    assert "already has a game" in game.refused(replacer, endings.end_for_new_game)
    game.wait(1)
    game.do(replacer, endings.end_for_new_game)
    assert game.losers == losers


def test_nobody_can_concede_for_their_partner():
    game = Sitting.begun(BOB, CAT, DAN, ways=["teams"]).enter()
    assert "only if everyone agrees" in game.refused(ANN, endings.end)


def test_a_player_who_is_out_of_time_cannot_pause():
    game = Sitting.begun(BOB, pace=Pace.NONE).enter()
    game.wait(HOUR + DAY)
    assert "too late to pause" in game.refused(game.table.awaited, clock.pause)


def test_a_friend_who_holds_a_leavers_seat_cannot_hand_it_back():
    game = Sitting.begun(BOB).enter()
    for person, action in ((BOB, seating.leave), (EVE, seating.join), (ANN, seating.leave), (EVE, seating.leave)):
        game.do(person, action)
    assert "has taken your seat" in game.refused(BOB, seating.join)


def test_partners_are_rated_together():
    game = Sitting.begun(BOB, CAT, computers=1, ways=["teams"]).enter()
    game.home("red")
    assert "Red (ann) & Yellow (bob) win!" in game.text
    assert game.ratings[ANN] == game.ratings[BOB] > 1000 > game.ratings[CAT]


@pytest.mark.parametrize(("leaver", "losers"), [(BOB, {BOB, CAT, DAN}), (CAT, {CAT, DAN})])
def test_teams_are_rated_as_two_sides_when_one_of_four_leaves(leaver, losers):
    game = Sitting.begun(BOB, CAT, DAN, ways=["teams"]).enter()
    game.do(leaver, seating.leave)
    game.home("red")
    assert game.losers == losers and len(set(game.ratings.values())) == 2


@pytest.mark.parametrize("goes", [seating.leave, seating.resign, None])
def test_a_vote_is_recounted_when_the_last_to_agree_drops_out(goes):
    game = Sitting.begun(BOB, CAT).enter()
    for person in (ANN, BOB):
        game.do(person, votes.vote_to_end)
    game.do(CAT, goes) if goes else game.lose_to_the_clock(CAT)
    assert game.table.ending is Ending.AGREED and game.losers == {CAT} and "cat dropped out" in game.text


def test_those_who_stayed_lose_nothing_by_being_level():
    game = Sitting.begun(BOB, CAT).enter()
    game.do(CAT, seating.leave)
    game.do(MOD, endings.end)
    before = {ANN: Skill(45, 2), BOB: Skill(15, 2), CAT: Skill(5, 2)}
    assert ratings.rate(game.table, before)[ANN].shown >= before[ANN].shown


def all_away(*others, **options):
    game = Sitting.begun(*others, **options).enter()
    while game.table.attended:
        game.wait(180)
    return game, [player.person for player in sorted(game.table.players, key=lambda player: player.out)]


@pytest.mark.parametrize("computers", [0, 1])
def test_the_last_to_time_out_gains_nothing_by_resigning(computers):
    game, (first, second, last) = all_away(BOB, CAT, computers=computers)
    game.do(last, seating.resign)
    assert game.losers == {last} and game.ratings[first] == game.ratings[second] and not any(game.records.values())


def test_the_last_to_time_out_gains_nothing_by_leaving_or_by_freeing_a_seat():
    game, (first, last) = all_away(BOB)
    game.change(lambda table: seating.unseat(table, game.actor(MOD), first))
    game.do(last, seating.leave)
    game.wait(31 * DAY)
    assert not game.table.open and (game.ratings, game.records) == ({}, {})


def test_a_game_that_an_older_release_counted_keeps_its_result():
    game, (first, last) = all_away(BOB)
    game.do(MOD, endings.end)
    game.table = replace(game.table, deserted=False)
    assert game.losers == {first} and game.records == {first: False, last: False}


def test_someone_who_only_went_away_is_not_said_to_have_conceded():
    game = Sitting.begun(BOB).enter()
    game.lose_to_the_clock(ANN)
    game.do(BOB, endings.claim)
    assert "since ann had dropped out" in game.text and "conceded" not in game.text


def test_the_result_says_whom_the_ratings_leave_out():
    game = Sitting.begun(BOB).enter()
    game.do(BOB, seating.leave)
    game.do(EVE, seating.join)
    game.home("yellow")
    game.table = game.table.with_player(replace(game.table.player(ANN), rating=(1000, game.ratings[ANN])))
    assert "The ratings leave out eve" in game.text
