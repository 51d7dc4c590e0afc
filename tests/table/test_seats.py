from bot.table import lobby, seating
from bot.table.state import Pace, Status
from engine import Colour
from tests.support.sitting import ANN, BOB, CAT, EVE, Sitting


def test_the_youngest_goes_first_and_two_sit_opposite():
    game = Sitting()
    game.do(BOB, seating.join)
    game.do(ANN, lobby.start)
    assert game.table.awaited == BOB
    assert game.table.seats[0].colour.opposite is game.table.seats[1].colour


def test_a_leaving_hosts_role_passes_on_and_an_empty_lobby_closes():
    game = Sitting(computers=1)
    game.do(BOB, seating.join)
    game.do(ANN, lobby.remove_computer)
    game.do(ANN, seating.leave)
    assert game.table.host == BOB
    game.do(BOB, seating.leave)
    assert game.table.status is Status.ABANDONED and "has closed" in game.text


def test_a_computer_takes_over_from_a_leaver_and_a_spectator_from_the_computer():
    game = Sitting.begun(BOB, rated=False)
    game.do(ANN, seating.leave)
    game.wait(1)
    assert (len(game.log), game.table.host) == (1, BOB) and "Take the free seat" in game.labels
    game.do(EVE, seating.join)
    assert game.table.seat(Colour.RED).user == EVE
    assert "no seat is free" in game.refused(CAT, seating.join)


def test_every_turn_that_is_played_is_returned_once_and_in_order():
    game = Sitting.begun(BOB, computers=2, pace=Pace.SLOW, ways=["quick"])
    game.finish()
    assert len(game.log) == game.table.history.turns
    assert [turn.move.before for turn in game.log[1:]] == [turn.move.after for turn in game.log[:-1]]
