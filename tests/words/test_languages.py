import re
from importlib.resources import files
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from bot.table.refusals import Refusal, Why
from bot.table.state import Actor
from bot.words import manual, names
from bot.words.language import ENGLISH, language, languages
from bot.words.reasons import refusal
from render.pen import _font
from tests.support.positions import EVERY_RULES
from tests.words.extraction import all_texts, command_texts

TRANSLATED = [code for code in languages() if code != "en"]


def catalogue(code):
    with (files("bot.words") / "locales" / f"{code}.po").open("rb") as file:
        return {(m.context, m.id): m for m in read_po(file, abort_invalid=True) if m.id}


def forms(text):
    return text if isinstance(text, tuple) else (text,)


def placeholders(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_has_every_text_and_no_other(code):
    translated = {key for key, message in catalogue(code).items() if all(forms(message.string)) and not message.fuzzy}
    assert translated == set(all_texts())


@pytest.mark.parametrize("code", TRANSLATED)
def test_placeholders_match(code):
    for message in catalogue(code).values():
        for text in forms(message.string):
            assert placeholders(text) == placeholders(forms(message.id)[-1]), text


@pytest.mark.parametrize("_", languages().values(), ids=languages())
def test_commands_keep_to_discords_limits_and_texts_name_real_ones(_):
    commands = [_.command_name(text) for context, text in set(command_texts()) if context]
    assert all(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower() for name in commands)
    assert len(set(commands)) == len(commands)
    assert all(len(_(text)) <= 100 for context, text in command_texts() if not context)
    for _context, text in all_texts():
        for top, sub in re.findall(r"`/(\w+)(?: (\w+))?", _(forms(text)[0])):
            assert (sub if top == "sorry" and sub else top) in commands, text


@pytest.mark.parametrize("_", languages().values(), ids=languages())
def test_the_font_has_every_letter_that_an_image_needs(_):
    def shape(letter):
        return bytes(_font(40).getmask(letter))

    captions = names.captions(_)
    words = [getattr(captions, name) for name in captions.__slots__]
    letters = set("".join(map("".join, [*words, _("Preview"), _("Paused"), _("Game over")]))) - {" "}
    assert [letter for letter in letters if shape(letter) in (shape("\u4e2d"), b"")] == []


@pytest.mark.parametrize("_", languages().values(), ids=languages())
def test_the_long_texts_fit(_):
    assert max(len(manual.rules_text(_, rules)) for rules in EVERY_RULES) < 4000
    assert len(manual.help_text(_, {})) < 1100


def test_every_refusal_has_words():
    with_a_table = {Why.NOT_YOUR_TURN, Why.ALREADY_DRAWN, Why.TEAMS_NEED_FOUR, Why.NOT_HERE}
    assert len({refusal(ENGLISH, Refusal(why), Actor(1, 0)) for why in set(Why) - with_a_table}) == len(Why) - len(
        with_a_table
    )


def test_locales_find_their_language():
    assert [language(locale).code for locale in ("es-ES", "es-419", "en-GB", "fr")] == ["es", "es", "en", "en"]
