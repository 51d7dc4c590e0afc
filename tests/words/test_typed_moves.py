"""Typed moves, their refusals, and autocomplete."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.table.refusals import Refusal
from bot.table.state import Clock, Options, Status, Table
from bot.words import advice, plays, typed_moves
from bot.words.language import ENGLISH, language, languages
from engine import CLASSIC, MODERN
from engine.board import unlettered
from engine.moves import Kind
from engine.notation import move_code
from tests.support.positions import H, S, holding, name_of, played
from tests.support.reading import skip_without_its_typed_words
from tests.support.sitting import CHANNEL

MOVE, SPLIT, SWAP = [Kind.MOVE], [Kind.SPLIT], [Kind.SWAP, Kind.SORRY]
PASS = [Kind.PASS, Kind.LOST, Kind.DISCARD]
TEAMS, POINTS = replace(MODERN, teams=True), replace(MODERN, points=True)
OPEN = {"red": [5, 20, S], "blue": [S, 40, "safe1"]}
TWO_BLUES = {"red": [6, 20, S], "blue": [33, 35, S]}
PAIRS = {"red": [5, 20, S], "yellow": [36, 50, S], "blue": [S, 40, S], "green": [S] * 3}


def table_of(game):
    return Table(1, CHANNEL, 1, (), Options(game.rules), Clock(0), Status.PLAYING, game=game)


def the_play(*arguments):
    (play,), objection = typed_moves.typed(*arguments)
    assert objection is None
    return play


def kinds_of(move):
    return next(kinds for kinds in (MOVE, SPLIT, SWAP, PASS) if move.kind in kinds)


@pytest.mark.parametrize(
    ("game", "kinds", "texts", "code"),
    [
        (holding("5", **OPEN), MOVE, ["b", " B ", "b5", "B forward 5", "red b", "5 b", "Ｂ"], "5/rB+5"),
        (holding("10", **OPEN), MOVE, ["b", "b 10", "b forward"], "10/rB+10"),
        (holding("10", **OPEN), MOVE, ["B back", "bback", "b -1", "b1", "b  BACK 1", "back b"], "10/rB-1"),
        (holding("10", red=["safe1", 20, H]), MOVE, ["a"], "10/rA-1"),
        (holding("10", **OPEN), MOVE, ["b-", "-b", "b <-", "b←", "b − 1", "b-1", "1 b", "go back b"], "10/rB-1"),
        (holding("10", **OPEN), MOVE, ["b+", "b ->", "10 b", "red-b"], "10/rB+10"),
        (
            holding("5", **OPEN),
            MOVE,
            ["move b", "/move play:b", "my b", "b red", "b 5 spaces", "b with 5", "`b`", "2", "#2"],
            "5/rB+5",
        ),
        (holding("5", **OPEN), MOVE, ["out", "a pawn out", "c from start", "out of start"], "5/rC+5"),
        (holding("5", red=["safe5", 2, S], blue=[8, S, S]), MOVE, ["bump", "c bumps blue a", "hit blue"], "5/rC+5"),
        (holding("5", red=[20, "safe1", S]), MOVE, ["home", "b to home"], "5/rB+5"),
        (holding("4", red=[H, 20, S]), MOVE, ["-4", "back", "4"], "4/rB-4"),
        (holding("2", CLASSIC, red=[10, S, S, S]), MOVE, ["b 2", "b forward 2", "b 1", "b out"], "2/rB+1"),
        (
            holding("7", **OPEN),
            SPLIT,
            ["3a 4b", "a-3 b-4", "a3 b rest", "split a3+b4", "7: a 3, b 4", "a3andb4"],
            "7/rA+3/rB+4",
        ),
        (
            holding("11", **TWO_BLUES),
            SWAP,
            ["a b blue", "a for blue b", "switch a with blue’s b", "a -> blue b"],
            "11/rA/bB",
        ),
        (holding("11", **TWO_BLUES), SWAP, ["a blue with b", "blue a with my b", "b red and a blue"], "11/rB/bA"),
        (holding("sorry", **TWO_BLUES), SWAP, ["bump blue b", "b blue", "c onto blue b"], "sorry/rC/bB"),
        (holding("4", **OPEN), MOVE, ["back 4 with b", "with b go back", "b with the 4 card", "4 for b"], "4/rB-4"),
        (holding("4", **OPEN), SWAP, ["b back 4", "b-4"], "4/rB-4"),
        (holding("7", **OPEN), SPLIT, ["b 7", "forward 7 with b"], "7/rB+7"),
        (holding("7", **OPEN), SPLIT, ["3 for a and 4 for b", "a 3, rest b", "a3 b4 with the 7"], "7/rA+3/rB+4"),
        (holding("7", **OPEN), MOVE, ["a3 b4", "a-3 b-4", "3 with a then 4 with b"], "7/rA+3/rB+4"),
        (holding("11", **TWO_BLUES), MOVE, ["a blue b", "swap blue b for a"], "11/rA/bB"),
        (holding("11", **TWO_BLUES), SWAP, ["their a with my b", "b with a"], "11/rB/bA"),
        (holding("sorry", **TWO_BLUES), MOVE, ["sorry blue b", "bump blue b with c", "c bumps b"], "sorry/rC/bB"),
        (holding("sorry", **TWO_BLUES), SWAP, ["out onto blue b", "c from start onto b"], "sorry/rC/bB"),
        (holding("5 8 4 sorry 7", POINTS, **OPEN), MOVE, ["4 b", "b back 4"], "4/rB-4"),
        (holding("5", red=[S, S, S]), MOVE, ["c"], "5/rC+5"),
        (holding("7", **OPEN), SPLIT, ["a3 b4", "A 3, B 4", "a3b4", "a 3 and b 4", "a3 b", "a b4"], "7/rA+3/rB+4"),
        (holding("7", **OPEN), SPLIT, ["b4 a3"], "7/rB+4/rA+3"),
        (holding("7", red=["safe5", 1, H]), SPLIT, ["b6 a1", ""], "7/rA+1/rB+6"),
        (holding("11", **OPEN), SWAP, ["a blue b", "A Blue B", "ablueb", "blue b a", "a b", "a"], "11/rA/bB"),
        (holding("sorry", **OPEN), SWAP, ["c blue b", "blue b", "blue", ""], "sorry/rC/bB"),
        (holding("sorry", **OPEN), MOVE, ["a", "a4"], "sorry/rA+4"),
        (holding("5", TEAMS, **PAIRS), MOVE, ["a", "red a"], "5/rA+5"),
        (holding("5", TEAMS, **PAIRS), MOVE, ["yellow a"], "5/yA+5"),
        (holding("5", TEAMS, **PAIRS | {"red": [H, H, H]}), MOVE, ["a"], "5/yA+5"),
        (holding("7", TEAMS, **PAIRS), SPLIT, ["a3 yellow a4"], "7/rA+3/yA+4"),
        (holding("5 8 4 sorry 7", POINTS, **OPEN), MOVE, ["8 b", "b 8"], "8/rB+8"),
        (holding("5 8 4 sorry 7", POINTS, **OPEN), MOVE, ["sorry b 4", "b forward 4"], "sorry/rB+4"),
        (holding("5 8 8 12 12", POINTS, red=["safe5", H, H]), PASS, ["12", "Discard 12"], "12/discard"),
    ],
)
def test_typed_forms(game, kinds, texts, code):
    assert [move_code(the_play(ENGLISH, kinds, text, table_of(game))) for text in texts] == [code] * len(texts)


@pytest.mark.parametrize(
    ("card", "kinds", "text", "code"),
    [
        ("10", MOVE, "B atrás", "10/rB-1"),
        ("10", MOVE, "b ATRAS", "10/rB-1"),
        ("10", MOVE, "b back", "10/rB-1"),
        ("10", MOVE, "b hacia atrás", "10/rB-1"),
        ("5", MOVE, "el peón b", "5/rB+5"),
        ("5", MOVE, "mueve la ficha roja b 5 casillas", "5/rB+5"),
        ("5", MOVE, "sacar c", "5/rC+5"),
        ("11", SWAP, "a con b azul", "11/rA/bB"),
        ("7", SPLIT, "3 para a y el resto para b", "7/rA+3/rB+4"),
        ("sorry", SWAP, "c expulsa a azul b", "sorry/rC/bB"),
        ("7", SPLIT, "a3 y b4", "7/rA+3/rB+4"),
        ("11", SWAP, "a azul b", "11/rA/bB"),
        ("11", SWAP, "A cambia con Azul B", "11/rA/bB"),
        ("sorry", SWAP, "C sale al lugar de Azul B", "sorry/rC/bB"),
    ],
)
def test_typed_forms_in_spanish(card, kinds, text, code):
    assert move_code(the_play(language("es"), kinds, text, table_of(holding(card, **OPEN)))) == code


@pytest.mark.parametrize(
    ("game", "kinds", "text", "refusal"),
    [
        (holding("5", red=[5, "safe3", H]), MOVE, "b", "B needs exactly 3 to get Home. You can play A."),
        (holding("5", red=[5, 10, H]), MOVE, "a", "A would land on B, its own colour. You can play B."),
        (holding("5", red=[5, 20, H]), MOVE, "c", "C is already Home. You can play A or B."),
        (holding("4", **OPEN), MOVE, "c", "A pawn cannot go backward from Start."),
        (holding("5", CLASSIC, red=[5, S, H, H]), MOVE, "b", "It takes a 1, a 2 or a Sorry! to leave Start."),
        (holding("5", **OPEN), MOVE, "d", "There is no pawn D in this game."),
        (holding("5", **OPEN), MOVE, "blue b", "Blue B is not yours to move."),
        (holding("5", **OPEN), MOVE, "a back", "The 5 moves a pawn 5 forward."),
        (holding("10", **OPEN), MOVE, "a 3", "The 10 moves a pawn 10 forward or 1 back."),
        (holding("5", **OPEN), MOVE, "@everyone", "That does not read as a move, because of “everyone”. You"),
        (holding("7", **OPEN), SPLIT, "a3 x4", "That does not read as a move, because of “x”. You can use"),
        (holding("5", **OPEN), MOVE, "a" * 6000, "That is too long"),
        (holding("5", **OPEN), SPLIT, "a2 b3", "Only a 7 can be split. You can play A, B or C, as in `/move a`."),
        (holding("5", **OPEN), SWAP, "", "Only an 11 or a Sorry! can"),
        (holding("11", **OPEN), PASS, "", "You cannot pass"),
        (holding("7", **OPEN), MOVE, "a b", "That names two pawns"),
        (holding("7", **OPEN), SPLIT, "a3 b3", "A split is two forward moves that add up to 7."),
        (holding("7", **OPEN), SPLIT, "a3 a4", "A split takes two different pawns."),
        (holding("7", red=[5, "safe3", H]), SPLIT, "a3 b4", "B needs exactly 3 to get Home."),
        (holding("7", red=[21, 24, H]), SPLIT, "a3 b4", "A would land on B"),
        (holding("11", **OPEN), SWAP, "a blue c", "Blue C is not on the track."),
        (holding("11", **OPEN), SWAP, "c blue b", "C is not on the track."),
        (holding("sorry", **OPEN), SWAP, "a blue b", "Sorry! brings a pawn from Start, and A is not there."),
        (holding("11", TEAMS, **PAIRS), SWAP, "a yellow a", "Yellow A is on your own side."),
        (holding("5", **OPEN), MOVE, "a from start", "A is not in Start."),
        (holding("5", red=[5, 20, H]), MOVE, "out", "You have no pawn in Start."),
        (holding("5", **OPEN), MOVE, "b-", "The 5 moves a pawn 5 forward."),
        (holding("5", **OPEN), MOVE, "-5", "The 5 moves a pawn 5 forward."),
        (holding("5", **OPEN), MOVE, "8 b", "The 5 moves a pawn 5 forward."),
        (holding("5", **OPEN), MOVE, "sorry b", "Your card is 5."),
        (holding("5", **OPEN), MOVE, "b home", "B needs exactly 48 to get Home."),
        (holding("5", **OPEN), MOVE, "b blue", "Blue B is not yours to move."),
        (holding("10", **OPEN), MOVE, "b to 10", "Say how far a pawn goes"),
        (holding("10", **OPEN), MOVE, "Nót b", "That does not read as a move, because of “Nót”."),
        (holding("10", **OPEN), MOVE, "b forward back", "That says both forward and back."),
        (holding("11", **OPEN), MOVE, "swap c", "C is not on the track."),
        (holding("11", red=[5, "safe2", S], blue=[40, 50, S]), SWAP, "b with a", "B is not on the track."),
        (holding("sorry", **TWO_BLUES), SWAP, "b c", "Sorry! brings a pawn from Start, and B is not there."),
        (holding("sorry", **TWO_BLUES), MOVE, "blue b", "Blue B is not yours to move."),
        (holding("sorry", **TWO_BLUES), MOVE, "5 b", "The Sorry! moves a pawn 4 forward."),
        (holding("11", **OPEN), SWAP, "a green b", "Green is not in this game."),
        (holding("5", **OPEN), MOVE, "blue 5", "An opponent’s pawn is not yours to move."),
        (holding("5", **OPEN), MOVE, "b 5 bump", "That play would bump no pawn."),
        (holding("5", red=[5, H, H], blue=[10, 40, S]), MOVE, "a bumps blue b", "That play would bump Blue A instead."),
        (holding("sorry", **OPEN), SWAP, "c bumps blue a", "Blue A is not on the track."),
        (holding("7", **OPEN), SPLIT, "3/4 a b", "Give each pawn one count"),
        (holding("5", **OPEN), SPLIT, "b 8", "The 5 moves a pawn 5 forward."),
        (holding("10", **OPEN), MOVE, "b back 10", "The 10 moves a pawn 10 forward or 1 back."),
        (holding("7", **OPEN), MOVE, "a3 b5", "A split is two forward moves that add up to 7."),
        (holding("7", **OPEN), SPLIT, "a2 b2 c3", "That names more than two pawns."),
        (holding("7", **OPEN), SPLIT, "a b 3 4", "Give each pawn one count"),
        (holding("7", **OPEN), SPLIT, "split swap", "That names two kinds of play."),
        (holding("7", **OPEN), MOVE, "please", "That names no pawn"),
        (holding("5 8 4 sorry 7", POINTS, **OPEN), MOVE, "a 3", "None of your cards moves a pawn that way."),
        (holding("5 8 4 1 7", POINTS, **OPEN), MOVE, "sorry a", "You hold no Sorry! You"),
        (holding("11", **OPEN), SWAP, "a back blue b", "A pawn that takes another’s place has no count"),
        (holding("7", **OPEN), SPLIT, "3a 3b", "A split is two forward moves that add up to 7."),
        (holding("7", **OPEN), SPLIT, "a -3 b 4", "A split is two forward moves that add up to 7."),
        (holding("sorry", red=[5, 20, H], yellow=[40, 50, S]), SWAP, "yellow b", "You have no pawn in Start."),
        (holding("sorry", red=[5, 20, S]), SWAP, "yellow b", "No opponent has a pawn on the track."),
        (holding("11", red=[58, H, H], yellow=[20, S, S]), PASS, "a", "A pass moves no pawn"),
        (holding("5 8 4 sorry 7", POINTS, **OPEN), MOVE, "12 a", "You hold no 12."),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_refusal_gives_the_reason_and_what_to_do(game, kinds, text, refusal):
    likeliest, refused = typed_moves.typed(ENGLISH, kinds, text, table_of(game))
    assert 0 < len(likeliest) <= 5 and set(likeliest) <= set(game.plays())
    assert refused.startswith(refusal)
    assert "You can" in refused and "@" not in refused


def test_unclear_words_offer_the_plays_that_fit():
    several = typed_moves.typed(ENGLISH, SPLIT, "a3", table_of(holding("7", **OPEN)))
    assert list(map(move_code, several.moves)) == ["7/rA+3/rB+4", "7/rA+3/rC+4"]


@pytest.mark.parametrize(
    ("card", "kinds", "text", "codes"),
    [
        ("10", MOVE, "1", ["10/rA+10", "10/rA-1", "10/rB-1"]),
        ("2", MOVE, "2", ["2/rA+2", "2/rB+2", "2/rC+2"]),
        ("10", MOVE, "-1", ["10/rA-1", "10/rB-1"]),
        ("7", SPLIT, "a 3 b", ["7/rA+3/rB+4", "7/rA+4/rB+3"]),
        ("11", SWAP, "b blue", ["11/rB/bA", "11/rB/bB", "11/rA/bB"]),
        ("11", SWAP, "a blue, b", ["11/rA/bB", "11/rB/bA"]),
    ],
)
def test_words_that_can_be_taken_two_ways_are_asked_about(card, kinds, text, codes):
    moves, objection = typed_moves.typed(ENGLISH, kinds, text, table_of(holding(card, **TWO_BLUES)))
    assert objection is None and sorted(map(move_code, moves)) == sorted(codes)


@pytest.mark.parametrize(("text", "first"), [("b 3", "7/rA+4/rB+3"), ("b 5", "7/rA+2/rB+5")])
def test_a_refusal_offers_first_what_the_words_mean_under_another_command(text, first):
    moves, objection = typed_moves.typed(ENGLISH, MOVE, text, table_of(holding("7", **OPEN)))
    assert objection and move_code(moves[0]) == first


@pytest.mark.parametrize("word", ["cal", "bad", "day", "dela", "bon", "cab"])
def test_a_word_is_not_taken_for_a_pawn_that_it_begins_with(word):
    assert typed_moves.typed(language("es"), MOVE, word, table_of(holding("5", CLASSIC, red=[5, 20, 30, 40]))).objection


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.permutations(["b", "pawn", "my"]), st.sampled_from(["-", "<-", "back", "-1", "←", "1"]), st.integers(0, 3))
def test_a_backward_sign_is_never_dropped(words, sign, place):
    text = " ".join([*words[:place], sign, *words[place:]])
    moves, objection = typed_moves.typed(ENGLISH, MOVE, text, table_of(holding("10", **OPEN)))
    assert objection or len(moves) > 1 or move_code(moves[0]) == "10/rB-1"


def test_labels_say_what_a_play_does_and_warn_of_own_bumps():
    def labels(card, **pawns):
        return [plays.label(ENGLISH, MODERN, move) for move in holding(card, **pawns).moves()]

    assert labels("5", red=[H, 19, H], blue=[26, S, S]) == ["B forward 5, slides, bumps Blue A"]
    assert labels("3", red=[13, 19, H]) == ["A forward 3, bumps your own B, slides", "B forward 3"]
    assert labels("1", red=["safe5", H, H]) == ["A forward 1, wins the game!"]


@pytest.mark.parametrize("_", languages().values(), ids=languages())
@pytest.mark.parametrize("rules", [MODERN, replace(CLASSIC, teams=True), replace(CLASSIC, points=True)], ids=name_of)
def test_every_legal_play_can_be_typed_as_it_is_shown(_, rules):
    skip_without_its_typed_words(_.code)
    for game, _move in list(played(rules).replay())[::7]:
        for play in game.plays()[::3]:
            short = advice.example(_, rules, play).partition(" ")[2]
            for text in (plays.with_card(_, rules, play), plays.label(_, rules, play), short):
                assert the_play(_, kinds_of(play), text, table_of(game)).after == play.after, text


@pytest.mark.parametrize(
    ("game", "kinds", "count"),
    [
        (holding("11", red=[5, 6, 7], blue=[20, 21, 22], yellow=[35, 36, 37], green=[50, 51, 52]), SWAP, 27),
        (holding("7", CLASSIC, red=[3, 12, 33, 50]), SPLIT, 36),
        (
            holding(
                "7",
                replace(CLASSIC, teams=True),
                red=[3, 11, 26, 41],
                yellow=[19, 34, 49, 56],
                blue=[S] * 4,
                green=[S] * 4,
            ),
            SPLIT,
            168,
        ),
    ],
)
@pytest.mark.parametrize("sent", [0, 1], ids=["label", "value"])
def test_autocomplete_reaches_every_outcome_of_a_long_list(game, kinds, count, sent):
    table, reached, waiting = table_of(game), set(), [""]
    while waiting:
        found = typed_moves.suggestions(ENGLISH, kinds, waiting.pop(), table)
        assert 0 < len(found) <= 25
        reached |= {unlettered(the_play(ENGLISH, kinds, e[sent], table).after) for e in found if e[1].startswith("#")}
        waiting += [entry[sent] for entry in found if not entry[1].startswith("#")]
    assert reached == {unlettered(play.after) for play in game.plays() if play.kind in kinds}
    assert len(reached) >= count


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from([*"abcd 1347,-#:²", "blue", "red", "yellow", "back", "sorry", "10", "0"]), max_size=7).map(
        "".join
    ),
    st.sampled_from([MOVE, SPLIT, SWAP, PASS]),
    st.sampled_from(["4", "7", "10", "11", "sorry", "7 11 sorry 4 2"]),
)
def test_any_text_gives_a_legal_play_or_a_refusal(text, kinds, cards):
    game = holding(cards, replace(TEAMS, points=" " in cards), **PAIRS)
    assert len(typed_moves.suggestions(ENGLISH, kinds, text, table_of(game))) <= 25
    try:
        found = typed_moves.typed(ENGLISH, kinds, text, table_of(game))
    except Refusal:
        return
    assert found.moves and set(found.moves) <= set(game.plays())


@pytest.mark.parametrize("_", languages().values(), ids=languages())
def test_a_narrowing_label_is_known_in_each_of_its_plural_forms(_):
    for count in (1, 2, 5, 11, 21, 22, 101):
        text = f"{typed_moves._narrowing_label(_, 'A', count)} 3 b4"
        assert move_code(the_play(_, SPLIT, text, table_of(holding("7", **OPEN)))) == "7/rA+3/rB+4"


@pytest.mark.parametrize("text", ["A … 18 plays 3 b4", "A … 18 jugadas 3 b4", "a ... 1 play 3, B"])
def test_a_narrowing_label_can_be_typed_on_from(text):
    assert move_code(the_play(language("es"), SPLIT, text, table_of(holding("7", **OPEN)))) == "7/rA+3/rB+4"


@pytest.mark.parametrize(
    ("game", "kinds", "texts"),
    [
        (holding("10", **OPEN), MOVE, ["b «", "move-b", "move a pawn", "a pawn back", "juego el 10"]),
        (holding("10", red=["safe1", 20, H]), MOVE, ["10 a"]),
        (holding("7", **OPEN), SPLIT, ["-a3 b4", "a3 b4-"]),
        (holding("5", **OPEN), SPLIT, ["2"]),
        (holding("sorry", **TWO_BLUES), SWAP, ["bump a blue pawn"]),
        (holding("11", **TWO_BLUES), SWAP, ["b with a blue pawn", "b a la azul"]),
    ],
)
def test_a_doubtful_word_or_sign_plays_nothing(game, kinds, texts):
    for text in texts:
        moves, objection = typed_moves.typed(language("es"), kinds, text, table_of(game))
        assert moves and (objection or len(moves) > 1), text


@pytest.mark.parametrize(
    ("game", "kinds", "text", "code"),
    [
        (holding("11", **TWO_BLUES), SWAP, "a with my b", "11/rB/bA"),
        (holding("sorry", **TWO_BLUES), SWAP, "blue b bumps c", "sorry/rC/bB"),
        (holding("sorry", **TWO_BLUES), SWAP, "bump b with c", "sorry/rC/bB"),
        (holding("sorry", **TWO_BLUES), SWAP, "bump c with b", "sorry/rC/bB"),
        (holding("7", red=["safe3", 20, H]), SPLIT, "b 3 a", "7/rB+4/rA+3"),
        (holding("7", **OPEN), SPLIT, "7a 3b", "7/rA+4/rB+3"),
        (holding("7", TEAMS, **PAIRS), SPLIT, "5 a yellow, yellow a 2", "7/rA+5/yA+2"),
        (holding("10", **OPEN), MOVE, "10 back with b", "10/rB-1"),
        (holding("10 5", POINTS, **OPEN), MOVE, "1 b", "10/rB-1"),
        (holding("7 3", POINTS, red=[20, H, H]), SPLIT, "a3", "3/rA+3"),
    ],
)
def test_the_position_does_not_settle_a_doubt_about_the_words(game, kinds, text, code):
    moves, question = typed_moves.typed(ENGLISH, kinds, text, table_of(game))
    assert list(map(move_code, moves)) == [code]
    assert question.endswith("?")


@pytest.mark.parametrize(
    ("code", "game", "kinds", "text", "play"),
    [
        ("en", holding("10", **OPEN), MOVE, "b back a space", "10/rB-1"),
        ("en", holding("5", **OPEN), MOVE, "play a 5 with b", "5/rB+5"),
        ("en", holding("5", **OPEN), MOVE, "a red forward 5", "5/rA+5"),
        ("en", holding("5", red=[S, 20, S]), MOVE, "a pawn out", "5/rA+5"),
        ("es", holding("5", red=[20, "safe1", S]), MOVE, "b a casa", "5/rB+5"),
        ("es", holding("5", **OPEN), MOVE, "mueve a la b", "5/rB+5"),
        ("es", holding("5", **OPEN), MOVE, "avanza la ficha a roja", "5/rA+5"),
        ("es", holding("sorry", **TWO_BLUES), SWAP, "expulsa a azul b", "sorry/rC/bB"),
    ],
)
def test_a_letter_that_is_also_a_word_is_read_as_the_words_around_it_allow(code, game, kinds, text, play):
    assert move_code(the_play(language(code), kinds, text, table_of(game))) == play


@pytest.mark.parametrize(
    ("code", "game", "kinds", "text", "meant"),
    [
        ("en", holding("10", **OPEN), MOVE, "back a space", "10/rB-1"),
        ("en", holding("11", **TWO_BLUES), SWAP, "swap b with a blue", "11/rB/bB"),
        ("en", holding("11", **TWO_BLUES), MOVE, "swap a blue for b", "11/rB/bB"),
        ("en", holding("sorry", **OPEN), SWAP, "c bumps a blue", "sorry/rC/bB"),
        ("en", holding("sorry", **TWO_BLUES), MOVE, "sorry b", "sorry/rC/bB"),
        ("es", holding("sorry", **TWO_BLUES), SWAP, "expulsa a azul", "sorry/rC/bB"),
        ("es", holding("11", **TWO_BLUES), SWAP, "b a azul", "11/rB/bB"),
        ("es", holding("7", **OPEN), SPLIT, "3 a b", "7/rA+4/rB+3"),
    ],
)
def test_a_word_is_never_played_as_the_pawn_that_it_is_spelt_like(code, game, kinds, text, meant):
    moves, objection = typed_moves.typed(language(code), kinds, text, table_of(game))
    assert meant in map(move_code, moves)
    assert objection or len(moves) > 1


def test_dots_before_a_count_drop_no_word():
    assert move_code(the_play(ENGLISH, MOVE, "b... 1 back", table_of(holding("10", **OPEN)))) == "10/rB-1"
