import doctest
import hashlib
from collections import Counter
from dataclasses import replace

import pytest

import engine
from engine import CLASSIC, MODERN, Card, Game, IllegalMove, InvalidInput, write_pawns
from engine.board import COLOURS
from engine.cards import FULL_DECK, Deck, shuffled
from engine.moves import Kind
from engine.scoring import scores
from tests.support.positions import H, S, holding, position

RED, BLUE, YELLOW, GREEN = COLOURS
TEAMS, POINTS = replace(MODERN, teams=True), replace(MODERN, points=True)
WAITING = [S, S, S]


def kinds(game):
    return {move.kind for move in game.moves()}


@pytest.mark.parametrize("module", [engine.game, engine.notation])
def test_the_examples_in_docstrings_run(module):
    result = doctest.testmod(module)
    assert result.attempted and not result.failed


def test_the_deck_has_five_ones_and_four_of_each_other_card():
    assert Counter(card.text for card in FULL_DECK) == {"1": 5} | dict.fromkeys(
        ["2", "3", "4", "5", "7", "8", "10", "11", "12", "sorry"], 4
    )


def test_the_shuffle_is_the_documented_one():
    cards = sorted([1] + [1, 2, 3, 4, 5, 7, 8, 10, 11, 12, 13] * 4)
    order = sorted(range(45), key=lambda i: hashlib.sha256(f"abc:2:{i}".encode()).hexdigest())
    assert list(shuffled(reversed(FULL_DECK), "abc", 2)) == [cards[i] for i in order]


def test_the_discards_are_shuffled_when_no_card_is_left():
    deck, drawn = Deck("seed"), []
    for _ in range(90):
        card, deck = deck.draw()
        deck = deck.discard(card)
        drawn.append(card)
    assert drawn == [*shuffled(FULL_DECK, "seed", 0), *shuffled(FULL_DECK, "seed", 1)]


def test_a_game_does_not_print_its_secrets():
    text = repr(Game.new(POINTS, COLOURS, first=RED, seed="hush"))
    assert "hush" not in text and "Card." not in text


def test_play_goes_clockwise_past_empty_sides():
    game = holding("4", turn="green", green=WAITING, blue=WAITING)
    assert game.play(game.moves()[0]).turn is BLUE


@pytest.mark.parametrize(("rules", "follows"), [(CLASSIC, RED), (MODERN, YELLOW)])
def test_only_a_classic_two_draws_again_even_unplayed(rules, follows):
    game = holding("2", rules, red=["safe5", H, H, H][: rules.pawns])
    assert kinds(game) == {Kind.LOST}
    assert game.play(game.moves()[0]).turn is follows


def test_a_move_from_another_moment_is_refused():
    game = Game.new(MODERN, [RED, YELLOW], first=RED, seed="1").draw()
    move = game.moves()[0]
    with pytest.raises(IllegalMove):
        game.play(move).draw().play(move)
    with pytest.raises(IllegalMove):
        game.draw()


def test_the_first_with_all_pawns_home_wins():
    game = holding("1", red=["safe5", H, H])
    won = game.play(game.moves()[0])
    assert (game.winner, won.winner) == (None, RED)
    with pytest.raises(IllegalMove):
        won.draw()


def test_teams_of_three_are_refused():
    with pytest.raises(InvalidInput, match="teams need four colours"):
        Game.new(TEAMS, COLOURS[:3], first=RED, seed="1")


def teams(card, red, yellow, blue=WAITING):
    return holding(card, TEAMS, red=red, yellow=yellow, blue=blue, green=WAITING)


def test_a_player_who_is_home_plays_on_for_the_partner_and_both_win():
    game = teams("1", [H, H, H], ["safe5", H, H])
    assert game.winner is None
    assert game.play(game.moves()[0]).winner is RED


def test_a_slide_goes_by_the_pawn_that_moves():
    (move,) = teams("1", [H, H, H], [8, H, H]).moves()
    assert write_pawns(move.after)["yellow"][0] == 13


def test_a_sorry_whose_only_play_bumps_the_partner_must_be_played():
    rules = replace(CLASSIC, teams=True)
    game = holding("sorry", rules, red=[S, H, H, H], yellow=[20, H, H, H], blue=[S] * 4, green=[S] * 4)
    assert [write_pawns(move.after)["yellow"][0] for move in game.moves()] == [S]


def test_an_eleven_may_not_be_passed_while_the_partner_can_go_forward():
    assert Kind.PASS not in kinds(teams("11", [58, H, H], [40, H, H], [20, S, S]))
    assert Kind.PASS in kinds(teams("11", [58, H, H], [28, H, H], [20, S, S]))


def test_points_begin_with_a_pawn_on_each_exit():
    pawns = write_pawns(Game.new(POINTS, [RED, GREEN], first=RED, seed="1").board)
    assert pawns == {"red": [4, S, S], "green": [49, S, S]}


def test_discarding_needs_a_hand_with_no_play():
    assert kinds(holding("12 8 8 5 3", POINTS, red=["safe4", H, H])) == {Kind.DISCARD}
    assert kinds(holding("12 8 8 5 1", POINTS, red=["safe4", H, H])) == {Kind.MOVE}


def test_an_eleven_that_could_only_swap_does_not_forbid_a_discard_nor_allow_one():
    assert kinds(holding("11 12 12 12 12", POINTS, red=[58, H, H], yellow=[20, S, S])) == {Kind.SWAP, Kind.DISCARD}
    assert kinds(holding("11 1 12 12 12", POINTS, red=[58, H, H], yellow=[20, S, S])) == {Kind.SWAP, Kind.MOVE}


def test_a_classic_two_gives_another_play_unless_it_is_discarded():
    rules = replace(CLASSIC, points=True)
    for place, follows in ((10, RED), ("safe5", YELLOW)):
        game = holding("2 12 12 12 12", rules, red=[place, H, H, H])
        after = game.play(next(move for move in game.moves() if move.card is Card.TWO))
        assert (after.turn, len(after.hands[RED])) == (follows, 5)


@pytest.mark.parametrize(
    ("rules", "home", "expected"),
    [
        (CLASSIC, 0, 20 + 20 + 100),
        (CLASSIC, 1, 20 + 15 + 50),
        (CLASSIC, 2, 20 + 10 + 25),
        (CLASSIC, 3, 20 + 5),
        (MODERN, 1, 15 + 10 + 50),
        (MODERN, 2, 15 + 5),
        (replace(MODERN, quick=True), 0, 10 + 10 + 100),
        (replace(MODERN, quick=True), 1, 10 + 5),
    ],
)
def test_the_score_and_its_bonus(rules, home, expected):
    board = position(None, rules, red=[H] * rules.pawns, yellow=[H] * home + [S] * (rules.pawns - home)).board
    assert scores(rules, board, RED) == {RED: expected, YELLOW: 5 * home}


def test_partners_share_a_score_and_the_bonus_counts_once():
    board = position(None, TEAMS, red=[H] * 3, yellow=[H] * 3, blue=[H, S, S], green=[H, S, 3]).board
    assert scores(TEAMS, board, YELLOW) == {RED: 30 + 20 + 50, YELLOW: 100, BLUE: 10, GREEN: 10}
