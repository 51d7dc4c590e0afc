import re
from dataclasses import replace

import pytest

from bot.chat.screens.public import public_message
from bot.services.records import record_of
from bot.table import clock, lobby, results, turns
from bot.table.state import By, Need, Pace
from bot.words import manual
from bot.words.language import ENGLISH
from engine.computer.recap import recap
from tests.support.positions import H, S
from tests.support.sitting import ANN, BOB, CAT, DAN, Sitting


@pytest.mark.parametrize("how", ["always draw", "fast"])
def test_every_tap_is_a_choice(how):
    game, taps = Sitting.begun(BOB, pace=Pace.FAST if how == "fast" else Pace.LIVE), 0
    for person in (ANN, BOB) if how == "always draw" else ():
        game.do(person, turns.set_auto_draw, on=True)
    while game.table.open:
        if game.table.awaited:
            assert game.table.need is Need.PLAY and len(game.table.game.moves()) > 1
            game.tap()
            taps += 1
        else:
            game.wait(1)
    assert taps == sum(turn.by is By.PLAYER for turn in game.log) > 0


def test_a_forced_turn_has_a_board_of_its_own_and_is_not_a_missed_one():
    game = Sitting.begun(BOB, pace=Pace.FAST)
    game.rig("", top="5 5", red=[20, H, H], yellow=[40, 50, S])
    assert "drew **5**, and has no choice" in game.text and clock.deadline(game.table) is None
    assert not any("Draw" in label for label in game.labels)
    game.wait(1)
    assert (game.log[-1].by, game.table.seats[0].missed) == (By.FORCED, 0) and "play your **5**" in game.text
    game.wait(29)
    assert game.table.awaited == BOB
    game.wait(1)
    assert game.log[-1].by is By.CLOCK


def test_forced_moves_by_hand_wait_for_their_player_even_when_drawn_for_them():
    game = Sitting.begun(BOB, pace=Pace.FAST, ways=["by_hand"])
    game.rig("", top="5", red=[20, H, H])
    assert game.table.need is Need.PLAY


@pytest.mark.parametrize(("ways", "seats"), [((), 2), (("teams",), 4)])
def test_start_pressed_alone_seats_computers_and_the_first_board_gives_the_goal(ways, seats):
    game = Sitting(ways=ways)
    game.do(ANN, lobby.start)
    assert len(game.table.seats) == seats and game.text.startswith("**To win,**")
    assert game.labels[:2] == ["Draw a card", "Always draw for me"] and not re.search("[0-9a-f]{32}", game.text)


def test_each_tip_is_given_once():
    game, shown = Sitting.begun(computers=1, rules="classic"), []
    while game.table.open:
        game.tap() if game.table.awaited else game.wait(1)
        shown += [tip for tip in game.table.history.tips if tip not in shown]
        assert game.text.count("💡") == len(game.table.history.tips) or not game.table.open
    assert sorted(tip for tip, _colour, _turn in shown) == [1, 2, 4, 8, 16]


def test_a_card_in_a_hand_gets_no_tip_until_it_is_played():
    game = Sitting.begun(BOB, ways=["points"])
    game.rig("4 4 4 4 4", red=[20, H, H])
    assert "💡" not in game.text
    game.tap()
    assert manual.tip(ENGLISH, 1, game.table.rules) in game.text


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("ways", [(), ("points",)])
def test_a_four_player_finale_has_under_ninety_words(ways, language):
    game = Sitting.begun(BOB, CAT, DAN, ways=ways)
    game.finish()
    table = replace(game.table, options=replace(game.table.options, language=language))
    table = replace(table, players=tuple(replace(player, rating=(1000, 1100)) for player in table.players))
    parts = public_message(table, recap(record_of(table, game.log)), game.log).parts
    words = [word for part in parts if isinstance(part, str) for word in part.split() if re.search(r"\w", word)]
    assert 40 < len(words) < 90


def test_a_score_shows_how_it_adds_up():
    game = Sitting.begun(BOB, ways=["points"])
    game.rig("1", red=["safe5", H, H], yellow=[H, S, S])
    game.tap()
    assert "ann: 3 Home × 5 + 2 left out × 5 + 50 bonus = **75** points" in game.text
    assert "bob: 1 Home × 5 = **5** points" in game.text and list(results.points(game.table).values()) == [75, 5]
