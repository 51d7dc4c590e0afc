from dataclasses import fields, is_dataclass

import pytest

from bot.store import forms
from bot.store.codec import Form
from bot.store.games import Stored
from bot.store.posts import Posts
from tests.support.positions import EVERY_RULES, name_of
from tests.support.sitting import BOB, Sitting

MAKERS = [form for form in Form.__subclasses__() if isinstance(form.makes, type) and form.makes is not dict]


@pytest.mark.parametrize("form", MAKERS, ids=lambda form: form.__name__)
def test_a_form_keeps_every_field_of_its_value(form):
    value = form.makes
    assert set(form.model_fields) == set(
        [field.name for field in fields(value)] if is_dataclass(value) else value._fields
    )


@pytest.mark.parametrize("rules", EVERY_RULES[::9], ids=name_of)
def test_every_moment_of_a_game_comes_back_as_it_was(rules):
    game = Sitting.begun(BOB, computers=2, rules=rules.name, ways=rules.variants)
    while game.table.open and len(game.log) < 60:
        game.tap() if game.table.awaited else game.wait(1)
        text = forms.StateForm.write(Stored(game.table, Posts(), board_version=7))
        assert forms.StateForm.read(text) == {"face": 7, "table": game.table}


@pytest.mark.parametrize("text", ["", "{", "[]", "{}", "7", "null", '{"form":2,"face":1}', '{"form":3,"face":1}'])
def test_damaged_text_is_a_value_error(text):
    for form in (forms.StateForm, forms.TurnForm):
        with pytest.raises(ValueError):
            form.read(text)
