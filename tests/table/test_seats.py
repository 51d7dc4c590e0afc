from bot.table import endings, lobby, seating, turns
from bot.table.state import Pace, Status
from engine import Colour
from tests.support.sitting import ANN, BOB, CAT, DAN, EVE, MOD, Sitting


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


def test_a_person_only_ever_returns_to_their_own_seat():
    game = Sitting.begun(BOB, CAT, DAN, ways=["points", "teams", "quick"])
    game.finish()
    game.rematch(ANN)
    for person in (CAT, DAN):
        game.do(person, seating.leave)
    game.do(DAN, seating.join)
    assert game.table.seat_of(DAN).colour is Colour.GREEN
    game.do(DAN, seating.leave)
    game.do(EVE, seating.join)
    assert "only come back to your own" in game.refused(CAT, seating.join)
    assert "/sorry join" not in game.refused(CAT, turns.draw)


def test_the_host_or_a_manager_removes_someone_from_a_lobby_or_frees_an_away_seat():
    game = Sitting()
    for person in (BOB, CAT):
        game.do(person, seating.join)
    assert "Only the host" in game.refused(BOB, seating.unseat, person=CAT)
    game.do(MOD, seating.unseat, person=CAT)
    game.do(ANN, lobby.start)
    assert "is back" in game.refused(ANN, seating.unseat, person=BOB)
    game.lose_to_the_clock(BOB)
    game.do(ANN, seating.unseat, person=BOB)
    assert game.table.users == [ANN] and "ann freed the seat" in game.text and "Take the free seat" in game.labels


def test_nobody_is_advised_to_take_a_seat_at_a_full_table():
    game = Sitting()
    for person in (BOB, CAT, DAN):
        game.do(person, seating.join)
    for action in (endings.end_for_new_game, lobby.start, turns.draw):
        assert "/sorry join" not in game.refused(EVE, action)


def test_the_lobby_says_whether_it_will_be_rated_and_who_goes_first():
    game = Sitting(first=CAT, ways=["teams"], colour="red")
    assert "Not rated unless an opponent joins" in game.text and "ann goes first unless" in game.text
    game.do(BOB, seating.join)
    assert "Rated if you are on different teams" in game.text and "bob goes first unless" in game.text
    game.do(BOB, lobby.pick_colour, colour=Colour.YELLOW)
    assert "-# Not rated ·" in game.text
    game.do(CAT, seating.join)
    assert "-# Rated ·" in game.text and game.text.endswith("cat goes first")
