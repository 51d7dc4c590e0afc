"""A review's reasons belong to the plays that they stand beside."""

from bot.features.learning import lessons
from bot.features.learning.reviews.screens import review_answer
from bot.words import plays
from bot.words.language import ENGLISH
from engine.board import COLOURS
from engine.computer.judge import judge, view_at
from tests.support.positions import played


def test_after_a_wrong_retry_each_play_has_its_own_reason():
    record = played(colours=COLOURS[::2])
    checked = 0
    for turn in range(len(record.moves)):
        choice = judge(view_at(record.rules, record.moves, turn))
        wrong = [move for move in choice.ranked if not choice.right(move)]
        if len(wrong) < 2 or lessons.why(ENGLISH, choice, wrong[0]) == lessons.why(ENGLISH, choice, wrong[-1]):
            continue
        made, tried = wrong[-1], wrong[0]
        lines = review_answer(ENGLISH, choice, made, tried).parts[-1].splitlines()
        for title, move in (("In the game", made), ("Your try", tried)):
            (index,) = [index for index, line in enumerate(lines) if line.startswith(title)]
            assert lines[index].endswith(plays.label(ENGLISH, record.rules, move))
            assert lines[index + 1] == f"💡 {lessons.why(ENGLISH, choice, move)}"
        checked += 1
    assert checked
