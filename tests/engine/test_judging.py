"""Judging a choice, the reasons for a verdict, and finding puzzles."""

from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random
from statistics import fmean

import pytest

from bot.words.language import language
from engine import CLASSIC, MODERN, Card
from engine.board import COLOUR_OF, COLOURS, DISTANCE, HOME, START, TRACK, playing
from engine.computer.explanations import Advantage, explain
from engine.computer.judge import Fault, Grade, fault, grade, judge, losses, mean_loss, view_at
from engine.computer.matches import play_out
from engine.computer.players import PLAYERS, Level
from engine.computer.puzzles import CLEAR, HARDNESS, MOST_PLAYS, find_puzzles, hardness, judge_puzzle
from engine.game import Game, wins
from engine.moves import card_plays
from engine.notation import move_code
from engine.scoring import side_to_go
from tests.support.crowd import scale
from tests.support.judging import guessed
from tests.support.positions import H, S, holding, name_of, played


def test_costs_have_names():
    assert [fault(loss) for loss in (1.9, 2, 3.9, 4, 7.9, 8)] == [None, 2, 2, 4, 4, Fault.BLUNDER]
    assert (mean_loss(7, 7), mean_loss(4, 8)) == (None, 0.5)


@pytest.mark.parametrize(
    ("player", "expected"), [("expert", Grade.MASTERLY), ("normal", Grade.SOLID), ("random", Grade.WILD)]
)
def test_the_levels_get_their_grades(player, expected):
    records = [played(colours=COLOURS[::2], seed=str(n), player=player) for n in range(20)]
    assert grade(fmean(loss for record in records for loss in losses(MODERN, record.moves).values())) is expected


@pytest.mark.parametrize("rules", [MODERN, CLASSIC], ids=name_of)
def test_each_real_choice_is_judged_as_its_player_saw_it(rules):
    record = played(rules)
    turns = list(enumerate(record.replay()))
    assert all(view_at(rules, record.moves, n) == game.view() for n, (game, _) in turns)
    expected = {n: judge(game.view()).loss(move) for n, (game, move) in turns if len(game.moves()) > 1}
    assert losses(rules, record.moves) == pytest.approx(expected, abs=0.11)


def test_a_twin_costs_the_same_and_a_game_for_points_is_not_judged():
    game = holding("5", red=[S, S, 20])
    choice = judge(game.view())
    assert len(game.plays()) == 3 and len({choice.loss(play) for play in game.plays()}) == 2
    record = played(replace(MODERN, points=True))
    assert losses(record.rules, record.moves) == {}


def why(card, best, worse, discards=b"", **pawns):
    game = holding(card, **pawns)
    plays = {move_code(play): play for play in game.plays()}
    return explain(game.view()._replace(discards=discards), plays[best], plays[worse])


def test_a_threat_names_only_cards_that_are_still_to_come():
    pawns = {"red": [36, 5, H], "yellow": [39, S, H]}
    found = why("8", "8/rB+8", "8/rA+8", **pawns)
    assert (found.advantage, found.pawn) == (Advantage.EXPOSED, 0) and Card.FIVE in found.cards
    assert Card.FIVE not in why("8", "8/rB+8", "8/rA+8", bytes([5] * 4), **pawns).cards


@pytest.mark.parametrize(
    ("rules", "seed", "turn", "untrue"),
    [
        (CLASSIC, 2, 55, Advantage.POISED),  # its own pawn stands where the 4 would land
        (MODERN, 7, 12, Advantage.RESERVE),  # the pawn in Start was bumped there by that very play
        (MODERN, 618, 69, Advantage.RESERVE),  # every rival is safe from a Sorry!
    ],
    ids=["blocked", "own bump", "no prey"],
)
def test_a_reason_that_only_looks_true_is_not_given(rules, seed, turn, untrue):
    game = Game.new(rules, COLOURS[::2], first=COLOURS[0], seed=str(seed))
    moves = [move for move, _ in play_out(game, dict.fromkeys(game.colours, PLAYERS[Level.EASY]), Random(seed))]
    found = explain(view := view_at(rules, moves, turn), judge(view).best, moves[turn])
    assert found is None or found.advantage is not untrue


def borne_out(rules, best, worse, found):
    pawn, side = found.pawn, rules.side(best.colour)
    own = [p for p in range(16) if COLOUR_OF[p] in side]

    def left(board):
        return DISTANCE[COLOUR_OF[pawn]][board[pawn]]

    def bumps(board, card):
        replies = [p for c in playing(board) if c not in side for p in card_plays(rules, board, c, card)]
        return any(pawn in dict(play.bumped) and play.target is None for play in replies)

    def wins_with(board, card):
        return any(wins(rules, play) for play in card_plays(rules, board, best.colour, card))

    match found.advantage:
        case Advantage.WINS:
            return wins(rules, best) and not wins(rules, worse)
        case Advantage.OWN_BUMP:
            return pawn in own and pawn in dict(worse.bumped) and best.after[pawn] != START
        case Advantage.SETBACK:
            return pawn not in own and left(best.after) - left(best.before) == found.amount > 0
        case Advantage.EXPOSED:
            return all(bumps(worse.after, c) for c in found.cards) and not all(
                bumps(best.after, c) for c in found.cards
            )
        case Advantage.SAFE:
            return TRACK <= best.after[pawn] <= HOME and not TRACK <= worse.after[pawn] <= HOME
        case Advantage.SHORT_CUT:
            return best.steps[0].squares < 0 and left(best.after) == found.amount < left(best.before)
        case Advantage.POISED:
            fours = card_plays(rules, best.after, best.colour, Card.FOUR)
            legal = any(left(p.after) < left(best.after) - 40 and not set(own) & set(dict(p.bumped)) for p in fours)
            return legal and 62 <= left(best.after) <= 65 and best.after[pawn] < TRACK
        case Advantage.RESERVE:
            kept = any(best.before[p] == best.after[p] == START for p in own)
            return kept and START not in [worse.after[p] for p in own]
        case Advantage.OUT:
            return best.before[pawn] == START != best.after[pawn] and bool(rules.start_cards)
        case Advantage.FINISH:
            return all(wins_with(best.after, c) for c in found.cards) and not all(
                wins_with(worse.after, c) for c in found.cards
            )
        case Advantage.AHEAD:
            return (
                side_to_go(rules, worse.after, best.colour) - side_to_go(rules, best.after, best.colour)
                == found.amount
                > 1
            )
        case Advantage.QUICKER:
            return found.amount > 0 and not rules.teams


def test_every_reason_is_borne_out_by_the_boards():
    seen = Counter()
    for rules in (MODERN, CLASSIC, replace(MODERN, teams=True), replace(MODERN, quick=True)):
        for seed in range(8):
            colours = COLOURS if rules.teams or seed % 2 else COLOURS[::2]
            moves = played(rules, colours, str(seed), "random").moves
            for turn in (turn for turn, loss in losses(rules, moves).items() if fault(loss)):
                best = judge(view := view_at(rules, moves, turn)).best
                found = explain(view, best, moves[turn])
                seen[found and found.advantage] += 1
                assert found is None or borne_out(rules, best, moves[turn], found), (found, view, moves[turn])
    assert set(Advantage) <= set(seen) and seen[None] < seen.total() / 10


puzzles_of = cache(find_puzzles)


def test_a_days_puzzles_are_clear_varied_and_get_harder():
    puzzles = puzzles_of("3")
    choices = list(map(judge_puzzle, puzzles))
    assert len({puzzle.card for puzzle in puzzles}) == 5
    assert all(3 <= len(choice.moves) <= MOST_PLAYS and choice.loss(choice.ranked[1]) >= CLEAR for choice in choices)
    assert [hardness(choice, Random(1)) == 2 for choice in choices] == [least == 2 for least in HARDNESS]


@pytest.mark.parametrize("seed", scale(["3", "4"], ["3", "4", "5"]))
def test_reading_only_the_labels_does_little_better_than_luck_on_any_day(seed):
    puzzles = puzzles_of(seed)
    for code in ("en", "es"):
        scores = {rule: score for rule, score in guessed(language(code), puzzles).items() if rule.endswith("any")}
        assert max(scores.values()) <= 1.3, scores
