import pytest

from bot.table import seating
from bot.table.clock import HOUR
from bot.table.state import Pace
from tests.support.positions import H, S
from tests.support.sitting import ANN, BOB, CAT, DAN, EVE, Sitting


def test_someone_seated_by_a_rematch_is_not_rated_if_they_sit_out_its_start():
    game = Sitting.begun(BOB, ways=["quick"])
    game.finish()
    game.rematch(ANN)
    game.lose_to_the_clock(BOB)
    game.do(BOB, seating.come_back)
    game.finish()
    assert game.ratings == {}


def test_leaving_is_a_loss_even_if_the_computer_then_wins():
    game = Sitting.begun(BOB)
    game.do(ANN, seating.leave)
    game.rig("1", red=["safe5", H, H])
    game.wait(1)
    assert "Red wins" in game.text and game.ratings[ANN] < 1000 < game.ratings[BOB]


@pytest.mark.parametrize(("replacer", "loser"), [(BOB, BOB), (EVE, ANN)])
def test_stalling_or_replacing_does_not_dodge_a_loss(replacer, loser):
    game = Sitting.begun(BOB, pace=Pace.NONE)
    game.wait(HOUR)
    game.do(replacer, seating.give_way)
    assert game.losers == {loser}


def test_an_opponents_absence_is_not_consent():
    game = Sitting.begun(BOB)
    game.lose_to_the_clock(BOB)
    game.do(ANN, seating.vote_to_end)
    game.do(ANN, seating.end)
    assert game.ratings[ANN] < 1000


def test_ending_alone_is_a_loss_for_the_whole_team():
    game = Sitting.begun(BOB, CAT, DAN, ways=["teams"])
    game.do(ANN, seating.end)
    assert game.losers == {ANN, BOB}


def test_partners_are_rated_together():
    game = Sitting.begun(BOB, CAT, computers=1, ways=["teams"])
    game.rig("1", red=[H] * 3, yellow=["safe5", H, H], blue=[S] * 3, green=[S] * 3)
    game.tap()
    assert (
        "Red (ann) & Yellow (bob) win!" in game.text
        and game.ratings[ANN] == game.ratings[BOB] > 1000 > game.ratings[CAT]
    )
