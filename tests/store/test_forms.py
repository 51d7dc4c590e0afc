import pytest

from bot.store import forms
from bot.store.games import StoredGame
from bot.store.posts import Posts
from tests.store.stored_shape import SNAPSHOT, shape_text
from tests.support.positions import EVERY_RULES, name_of
from tests.support.sitting import BOB, Sitting


@pytest.mark.parametrize("rules", EVERY_RULES[::9], ids=name_of)
def test_every_moment_of_a_game_comes_back_as_it_was(rules):
    game = Sitting.begun(BOB, computers=2, rules=rules.name, ways=rules.variants)
    while game.table.open and len(game.log) < 60:
        game.tap() if game.table.awaited else game.wait(1)
        text = forms.StateForm.write(StoredGame(game.table, Posts(), board_version=7))
        assert forms.StateForm.read(text) == {"board_version": 7, "table": game.table}


@pytest.mark.parametrize("text", ["", "{", "[]", "{}", "7", "null", '{"form":2,"face":1}', '{"form":3,"face":1}'])
def test_damaged_text_is_a_value_error(text):
    for form in (forms.StateForm, forms.TurnForm):
        with pytest.raises(ValueError):
            form.read(text)


def test_no_stored_form_changes_its_shape_unnoticed():
    advice = "if old rows stay readable, rewrite the snapshot with `python -m tests.store.stored_shape`"
    assert shape_text().splitlines() == SNAPSHOT.read_text("utf-8").splitlines(), advice
