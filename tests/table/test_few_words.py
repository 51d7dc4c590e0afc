"""How much a board says, and what it leaves to its picture."""

from statistics import median

import pytest

from bot.chat.screens.message import Picture
from bot.chat.screens.panels import table_panel
from bot.chat.screens.public import public_message
from bot.table import lobby
from bot.table.state import Pace, Tip
from bot.words import manual, story
from bot.words.language import ENGLISH
from engine import CLASSIC, MODERN
from tests.support.sitting import ANN, BOB, CAT, DAN, Sitting


def count_words(text):
    return sum(any(map(str.isalnum, word)) for word in text.split())


@pytest.mark.parametrize("pace", [Pace.LIVE, Pace.SLOW])
def test_the_median_four_player_board_has_under_fifty_words_with_its_buttons(pace):
    game = Sitting.begun(BOB, CAT, DAN, pace=pace)
    counts = []
    while game.table.open:
        counts.append(count_words(" ".join([game.text, *game.labels])))
        game.tap() if game.table.awaited else game.wait(1)
    assert median(counts) < 50


def test_a_bump_is_told_for_a_round_and_the_alt_text_tells_every_move():
    game = Sitting.begun(BOB, CAT, DAN)
    left_to_the_picture = 0
    while game.table.open:
        (picture,) = [part for part in public_message(game.table).parts if isinstance(part, Picture)]
        for turn in story.last_round(game.table):
            what = story.turn_line(ENGLISH, game.table.rules, turn, "", why=False).partition("drew")[2]
            assert what.replace("**", "") in picture.alt[:1024]
            assert what in story.story(ENGLISH, game.table, in_full=True)
            assert what in game.text or not turn.move.bumped
            left_to_the_picture += what not in game.text
        game.tap() if game.table.awaited else game.wait(1)
    assert left_to_the_picture > 100


def test_the_sorry_tip_mentions_forward_4_only_where_the_rules_have_it():
    assert ["forward 4" in manual.tip(ENGLISH, Tip.SORRY, rules) for rules in (MODERN, CLASSIC)] == [True, False]


@pytest.mark.parametrize("pace", Pace)
def test_the_switch_for_drawing_is_shown_only_where_people_draw(pace):
    game = Sitting(pace=pace)
    game.do(ANN, lobby.start)
    labels = [button.label for button in table_panel(ENGLISH, game.actor(ANN), game.table)._buttons]
    assert any("Always draw" in label for label in labels) == (pace in (Pace.LIVE, Pace.NONE))
