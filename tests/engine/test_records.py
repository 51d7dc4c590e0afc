import json
from dataclasses import replace

import pytest

from engine import MODERN, InvalidInput, read_position
from engine.board import COLOURS
from engine.cards import seed_hash
from engine.moves import Kind, stand
from engine.records import read_record, write_record
from tests.support.positions import S, line, played

RECORD = played(colours=COLOURS[::2])


def data_of(record=RECORD, status="finished"):
    return write_record(record, status, {colour: {"computer": "normal"} for colour in record.colours})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (line("5", red=[3, 3, S]), "two pawns on square 3: red A and red B"),
        (line("5", red=[3, S, S], blue=[3, S, S]), "two pawns on square 3: red A and blue A"),
        (line("5", red=["safe1", "safe1", S]), "two pawns on square safe1"),
        (line("5", red=[3, S]), "red has 2 pawns, and these rules need 3"),
        (line("6", red=[3, S, S]), 'unknown card "6"'),
        (line(True, red=[3, S, S]), "unknown card true"),
        (line("5", red=[60, S, S]), "unknown place, 60"),
        (line("5", red=[True, S, S]), "unknown place, true"),
        (line("5", red=[1.5, S, S]), "unknown place, 1.5"),
        (line("5", turn="blue", red=[3, S, S]), "blue has no pawns"),
        (line("5", red=[3, S, S], pink=[S, S, S]), 'unknown colour "pink"'),
        (line("5", replace(MODERN, teams=True), red=[3, S, S]), "teams need four colours"),
        ('{"rules": "modern", "rules": "classic"}', "appears twice"),
        ('{"rules": "modern", "teams": "yes"}', "true or false"),
        ('{"rules": "modern"}', '"pawns" is missing'),
        ("[1]", "expected a JSON object"),
        ("{", "not JSON.*one object a line"),
        pytest.param("[" * 60_000, "nested too deeply", id="deep"),
        pytest.param("9" * 5000, "too long", id="huge"),
    ],
)
def test_an_impossible_position_names_its_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_position(text)


def spoil_turn(**changes):
    return lambda data: data["turns"][9].update(changes)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda data: data.update(seed="other"), "does not match the hash"),
        (lambda data: data.update(seed="other", seed_hash=seed_hash("other")), r"turn \d+: the card is .* deals"),
        (lambda data: data.pop("seed"), "cannot be checked"),
        (lambda data: data.update(format=2), "unknown format 2"),
        (lambda data: data.update(winner="green"), "the winner is given as"),
        (lambda data: data.update(status="playing"), "the status is playing"),
        (lambda data: data.update(turns=7), "must be a list"),
        (lambda data: data.update(seats=[]), "must be an object"),
        (lambda data: data["turns"].pop(), "the winner is given as"),
        (lambda data: data["turns"].pop(9), "turn 10: red played out of turn"),
        (lambda data: data["turns"].append(data["turns"][-1]), "already won"),
        (spoil_turn(pawns={"red": ["home"] * 3, "yellow": [S] * 3}), "turn 10: no legal play"),
        (spoil_turn(move="12/gA+12"), "turn 10: the move"),
        (lambda data: data.update(conceded=["red"]), "has not been won, can be conceded"),
        (lambda data: data.update(conceded="red"), "must list one colour"),
        (lambda data: data.update(conceded=["red"], winner="red", turns=data["turns"][:9]), "its side conceded"),
        (lambda data: data.update(conceded=["blue"], turns=data["turns"][:9]), "unknown conceding colour"),
        (lambda data: data.update(time_up=True), "has not been won, can run out of time"),
        (lambda data: data.update(time_up="yes"), "must be true or left out"),
        (lambda data: data.update(time_up=True, winner="blue", turns=data["turns"][:9]), "unknown winner"),
        (spoil_turn(card=None), "turn 10: unknown card"),
    ],
)
def test_a_spoilt_record_names_its_first_fault(spoil, fault):
    data = data_of()
    spoil(data)
    with pytest.raises(InvalidInput, match=fault):
        read_record(json.dumps(data))


def test_moves_are_found_from_the_boards_alone():
    data = data_of()
    for turn in data["turns"]:
        del turn["move"]
    assert [move.after for move in read_record(json.dumps(data)).moves] == [move.after for move in RECORD.moves]


def test_an_unfinished_record_holds_the_hash_but_not_the_seed():
    data = data_of(replace(RECORD, moves=RECORD.moves[:-1], seed="hush"), "playing")
    assert data["seed_hash"] == seed_hash("hush")
    assert "hush" not in json.dumps(data)


def test_a_discard_is_checked_against_the_hand():
    record = played(replace(MODERN, points=True))
    game, _ = next(record.replay())
    cheat = stand(game.board, game.turn, game.hand[0], Kind.DISCARD)
    with pytest.raises(InvalidInput, match="discarded while holding a playable card"):
        list(replace(record, moves=(cheat,)).replay())
