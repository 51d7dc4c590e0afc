"""A slow game's reserve, its pings, and turns that stand still where there is no clock."""

from functools import partial
from itertools import permutations
from random import Random

import pytest

from bot.chat.screens.public import ping_message
from bot.table import alarms, clock, endings, holdups, results, seating, votes, waiting
from bot.table.clock import DAY, HOUR, MINUTE, RESERVE
from bot.table.state import By, Pace
from bot.words import pings
from bot.words.language import ENGLISH
from engine import Colour
from tests.support.sitting import ANN, BOB, CAT, DAN, EVE, GROUP_DM, Sitting

OPEN = {"red": [10, 20, "home"], "yellow": [40, 50, "start"]}


def slow(*others, **options):
    game = Sitting.begun(*(others or [BOB]), pace=Pace.SLOW, **options).enter()
    game.to_turn_of(ANN)
    return game


def ping(game, reminder=False):
    return pings.turn(ENGLISH, game.table, game.now, reminder=reminder)


def test_a_weekend_away_comes_out_of_the_reserve_which_is_shown_once_it_is_in_use():
    game = slow()
    played = len(game.log)
    game.wait(DAY - 1)
    assert "reserve" not in game.text and f"Due <t:{DAY}:R>" in game.text
    game.wait(1)
    assert f"ann’s reserve runs out <t:{4 * DAY}:R>" in game.text
    game.wait(DAY + 12 * HOUR)
    assert len(game.log) == played
    game.play_turn(ANN)
    assert clock.deadline(game.table) == game.now + 4 * DAY and "reserve" not in game.text  # Bob's is whole
    game.to_turn_of(ANN)
    assert clock.deadline(game.table) == game.now + DAY + 36 * HOUR and "Reserve left: 36 hours." in game.text


def test_with_the_reserve_spent_a_turn_has_its_day():
    game = slow()
    game.wait(4 * DAY - 1)
    assert game.table.seat_of(ANN).missed == 0
    game.wait(1)
    assert game.table.seat_of(ANN).missed == 1
    game.to_turn_of(ANN)
    assert clock.deadline(game.table) == game.now + DAY and "Time runs out" in game.text


@pytest.mark.parametrize("seed", range(20))
def test_no_pause_absence_or_change_of_pace_gives_a_player_more_than_the_reserve(seed):
    rng = Random(seed)
    game = slow(rated=False)
    overrun = on_this_turn = 0
    while game.table.open and not game.table.seat_of(ANN).missed:
        seconds = min(rng.uniform(0, DAY), clock.deadline(game.table) - game.now)
        overrun += max(0, on_this_turn + seconds - max(DAY, on_this_turn))
        on_this_turn += seconds
        game.wait(seconds)
        if game.table.seat_of(ANN).missed:
            assert overrun == pytest.approx(RESERVE, abs=60)
        elif rng.random() < 0.5:
            game.do(rng.choice([ANN, BOB]), clock.pause)
            game.wait(rng.uniform(0, 2 * DAY))
            game.do(ANN, seating.resume)
        elif rng.random() < 0.3:
            game.do(ANN, votes.set_pace, pace=Pace.NONE)
            game.do(ANN, votes.set_pace, pace=Pace.SLOW)
        elif rng.random() < 0.5:
            game.rig("5", top="3 5", **OPEN)
            game.tap()
            game.to_turn_of(ANN)
            on_this_turn = 0


def test_leaving_and_coming_back_does_not_refill_the_reserve():
    game = slow(BOB, CAT)
    game.wait(3 * DAY)
    game.do(ANN, seating.leave)
    game.do(ANN, seating.come_back)
    game.to_turn_of(ANN)
    assert clock.reserve_left(game.table) == DAY


@pytest.mark.parametrize("paused", [False, True])
def test_a_faster_pace_does_not_end_a_turn_that_is_on_its_reserve_at_once(paused):
    game = slow(rated=False)
    game.wait(2 * DAY)
    if paused:
        game.do(BOB, clock.pause)
    game.do(BOB, votes.set_pace, pace=Pace.LIVE)
    if paused:
        game.do(BOB, seating.resume)
    assert clock.deadline(game.table) == game.now + DAY + 3 * MINUTE and "reserve" not in game.text


@pytest.mark.parametrize("pace", [Pace.FAST, Pace.LIVE])
def test_only_a_slow_game_has_a_reserve(pace):
    game = Sitting.begun(BOB, pace=pace)
    game.rig("5", **OPEN)
    assert clock.deadline(game.table) == clock.TURN_TIME[pace]


def test_each_warning_says_what_comes_next():
    game = slow()
    game.rig("5", top="3 5 3 5", **OPEN)
    game.wait(18 * HOUR)
    assert ping(game, True).endswith("In about 6 hours, you start to use your reserve of 3 days.")
    game.wait(3 * DAY)
    assert game.table.clock.warned
    assert ping(game, True).endswith("plays this turn in about 6 hours. Miss the next one too, and it takes your seat.")
    game.wait(6 * HOUR)
    game.to_turn_of(ANN)
    game.wait(18 * HOUR)
    assert not alarms.warning_to_come(game.table)
    assert ping(game, True).endswith("6 hours. It then takes your seat, and that can cost you the game.")
    game.wait(6 * HOUR)
    assert game.table.seat_of(ANN).away


@pytest.mark.parametrize(
    ("card", "red", "kind", "news"),
    [
        ("5", [10, 45, "home"], "move", "Yellow bumped your B."),
        ("11", [10, "start", "home"], "swap", "Yellow swapped places with your A."),
        ("5", [10, 20, "home"], "move", "Your card is 3."),
    ],
)
def test_a_ping_names_the_game_and_what_was_done_to_you(card, red, kind, news):
    game = slow()
    game.rig(card, turn="yellow", top="3", red=red, yellow=[40, 50, "start"])
    moves = [move for move in game.table.game.moves() if move.kind.name.lower() == kind]
    game.play(BOB, max(moves, key=lambda move: len(move.bumped)))
    assert ping(game) == f"<@{ANN}>, it’s your turn in Sorry! against bob. {news}"


def test_a_ping_names_opponents_and_no_partner_and_no_card_of_a_hand():
    game = Sitting.begun(BOB, CAT, DAN, pace=Pace.SLOW, ways=["teams", "points"])
    assert ping(game) == f"<@{ANN}>, it’s your turn in Sorry! against cat and dan."


def test_the_side_that_has_dropped_out_does_not_lead():
    game = slow(BOB, CAT)
    game.rig("5", red=[10, 20, "start"], blue=["start"] * 3, yellow=["home", "home", 31])
    assert waiting.leaders(game.table) == (Colour.YELLOW,)
    game.do(BOB, seating.leave)
    assert waiting.leaders(game.table) == (Colour.RED,)
    assert waiting.leaders(Sitting.begun(BOB).table) == ()


@pytest.mark.parametrize(("pace", "patience"), [(Pace.LIVE, 10 * MINUTE), (Pace.FAST, 10 * MINUTE), (Pace.SLOW, DAY)])
def test_a_turn_that_has_stood_in_a_group_dm_can_be_played_by_another_player(pace, patience):
    game = Sitting.begun(BOB, venue=GROUP_DM, pace=pace)
    game.rig("5", top="3 5", **OPEN)
    play_for_them = partial(holdups.play_for_them, step=game.table.step)
    game.wait(patience - 1)
    assert f"<t:{patience}:R>" in game.refused(BOB, play_for_them)
    game.wait(1)
    assert "your own turn" in game.refused(ANN, play_for_them)
    assert "watching" in game.refused(EVE, play_for_them)
    game.do(BOB, play_for_them)
    assert (game.log[-1].by, game.table.seat_of(ANN).missed) == (By.CLOCK, 1)
    assert "bob had the computer play" in game.text
    game.wait(patience)
    assert "moved on" in game.refused(ANN, play_for_them)


@pytest.mark.parametrize(("pace", "new_pace"), list(permutations(Pace, 2)))
def test_a_new_pace_or_a_pause_gives_a_turn_in_a_group_dm_no_more_time_and_no_less(pace, new_pace):
    game = Sitting.begun(BOB, venue=GROUP_DM, pace=pace)
    game.rig("5", **OPEN)
    playable = holdups.playable_from(game.table)
    game.wait(5 * MINUTE)
    game.do(ANN, votes.set_pace, pace=new_pace)
    game.do(ANN, clock.pause)
    game.wait(4 * MINUTE)  # a longer one would call her back
    assert "paused" in game.refused(BOB, holdups.play_for_them, step=game.table.step)
    game.do(BOB, seating.resume)
    assert holdups.playable_from(game.table) == playable + 4 * MINUTE


def test_in_a_group_dm_the_last_ping_says_what_is_at_stake_and_whoever_went_away_is_told_the_result():
    game = Sitting.begun(BOB, venue=GROUP_DM).enter()
    for stake in ("Miss the next one too, and it takes your seat.", "that can cost you the game."):
        game.to_turn_of(ANN)
        assert ping(game, True).endswith(stake)
        game.wait(10 * MINUTE)
        game.do(BOB, holdups.play_for_them, step=game.table.step)
    game.do(BOB, endings.claim)
    assert game.table.summons.pinged == (ANN,)


def test_whoever_takes_a_result_in_a_slow_game_is_told_unless_they_resigned():
    game = slow(BOB, CAT, DAN)
    game.do(BOB, seating.leave)
    game.do(CAT, seating.resign)
    game.home("red")
    assert set(game.table.summons.pinged) == {ANN, BOB, DAN}
    assert "between ann, cat, bob and dan is over. Red (ann) wins!" in pings.summons(
        ENGLISH, game.table, game.table.summons
    )


def test_someone_who_stayed_is_ahead_of_someone_who_left_even_if_their_colour_won():
    game = slow()
    game.do(ANN, seating.leave)
    game.do(EVE, seating.join)
    game.home("red")
    ann, bob, eve = map(results.result_of(game.table).of, (ANN, BOB, EVE))
    assert bob.is_ahead_of(ann) and eve.is_ahead_of(bob) and not ann.is_ahead_of(bob) and not bob.is_ahead_of(eve)


def test_a_name_in_a_ping_has_no_backslash_and_no_sign_that_takes_effect():
    game = slow()
    game.table = game.table.with_names({BOB: r"b_o_b.9 *<@1>* \ x://y"})
    (text,) = ping_message(game.table, 0, reminder=False).parts
    assert "against b＿o＿b.9 ＊＜＠1＞＊ ＼ x：／／y." in text


@pytest.mark.parametrize("game", [Sitting.begun(BOB, pace=Pace.NONE), Sitting.begun(venue=GROUP_DM)])
def test_play_for_them_is_only_for_people_where_the_bot_is_a_guest(game):
    assert game.table.awaited and "Play for them" not in game.labels
