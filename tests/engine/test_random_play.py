"""Seeded properties of random positions and random games, under every combination of rules."""

import json
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import CLASSIC, MODERN, Game, write_pawns
from engine.board import COLOURS, HOME, START, TRACK, count_at, unlettered
from engine.cards import CARD_BY_TEXT, FULL_DECK
from engine.computer.matches import play_out
from engine.computer.players import PLAYERS
from engine.moves import card_plays, distinct
from engine.notation import move_code
from engine.records import Record, read_record, write_record
from tests.engine.reference import ORDER, boards_after
from tests.support.positions import EVERY_RULES, name_of, outcomes, position, sorted_pawns


@st.composite
def crowded_positions(draw):
    """Pawns bunched on one stretch of the track, where they get in each other's way."""
    rules = draw(st.sampled_from([MODERN, CLASSIC])).with_variants(draw(st.sets(st.sampled_from(["teams", "quick"]))))
    colours = ORDER if rules.teams else draw(st.lists(st.sampled_from(ORDER), min_size=2, unique=True))
    rng = Random(draw(st.integers(0, 2**32)))
    first, pawns = rng.randrange(60), {}
    track = rng.sample([(first + n) % 60 for n in range(22)], 16)
    for colour in colours:
        others = rng.sample(["start"] * 3 + ["home"] * 2 + [f"safe{n}" for n in range(1, 6)], 4)
        pawns[colour] = [(track if rng.random() < 0.6 else others).pop() for _ in range(rules.pawns)]
    return rules, rng.choice(colours), pawns


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(crowded_positions())
def test_the_engine_agrees_with_an_independent_generator(case):
    rules, turn, pawns = case
    for card in CARD_BY_TEXT:
        expected = boards_after(pawns, turn, card, rules.name == "classic", rules.teams)
        assert outcomes(position(card, rules, turn, **pawns).moves()) == sorted(set(map(sorted_pawns, expected)))


@pytest.mark.parametrize("rules", EVERY_RULES, ids=name_of)
def test_every_level_plays_every_combination_legally_to_a_win(rules):
    rng = Random(name_of(rules))
    colours = tuple(sorted(rng.sample(COLOURS, 4 if rules.teams else rng.randint(2, 4))))
    game, moves = Game.new(rules, colours, first=colours[-1], seed=name_of(rules)), []
    players = dict(zip(colours, rng.sample(list(PLAYERS.values()), 4), strict=False))
    for move, after in play_out(game, players, rng):
        squares = [place for place in after.board if place < HOME]
        assert len(squares) == len(set(squares))
        assert all(count_at(after.board, c, HOME) >= count_at(move.before, c, HOME) for c in colours)
        assert all(square < TRACK for _, square in move.bumped)
        sent_back = {pawn for pawn in range(16) if after.board[pawn] == START != move.before[pawn]}
        assert sent_back <= dict(move.bumped).keys()
        if after.winner is None:
            assert Counter([*after.deck.pile, *after.deck.discards, *sum(after.hands, ())]) == Counter(FULL_DECK)
            assert {len(after.hands[colour]) for colour in colours} == {5 if rules.points else 0}
        moves.append(move)
    assert all(set(write_pawns(after.board)[colour.text]) == {"home"} for colour in rules.side(after.winner))
    record = Record(rules, colours, tuple(moves), name_of(rules))
    assert read_record(json.dumps(write_record(record, "finished", dict.fromkeys(colours)))) == record


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(crowded_positions(), st.sampled_from(["7", "11", "sorry"]))
def test_each_move_has_its_own_outcome_and_code(case, card):
    rules, turn, pawns = case
    here = position(card, rules, turn, **pawns)
    moves = here.moves()
    assert moves == distinct(card_plays(rules, here.board, here.turn, here.card))
    assert len({unlettered(move.after) for move in moves}) == len(set(map(move_code, moves))) == len(moves)
