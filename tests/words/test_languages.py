"""The catalogues, and the mechanism that reads them.

No test asks for a complete catalogue, so that changing an English text fails none. `sorrybot languages` does.
"""

import re
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po
from click.testing import CliRunner

from bot.cli import main
from bot.table.refusals import Refusal, Why
from bot.table.state import Actor
from bot.words import catalogues, manual, names
from bot.words.catalogues import COMMAND, fault_in, forms_of
from bot.words.grammar import Noun, Template
from bot.words.language import ENGLISH, Language, language, languages
from bot.words.reasons import refusal
from render.fonts import can_draw
from tests.support.positions import EVERY_RULES
from tests.support.reading import template

in_every_language = pytest.mark.parametrize("_", languages().values(), ids=languages())
for_each_catalogue = pytest.mark.parametrize("code", catalogues.codes())
NEED_A_TABLE = {Why.NOT_YOUR_TURN, Why.ALREADY_DRAWN, Why.TEAMS_NEED_FOUR, Why.NOT_HERE}


def translated(code):
    """The entries that have a translation of one of today's texts."""
    entries = (entry for entry in catalogues.read(code, strictly=True) if entry.id and all(forms_of(entry.string)))
    return [entry for entry in entries if not entry.fuzzy and template().get(forms_of(entry.id)[0], entry.context)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty folder in the place of the catalogues'."""
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    return tmp_path


@for_each_catalogue
def test_no_translation_has_a_wrong_placeholder_or_a_letter_that_no_font_draws(code):
    assert {entry.id: fault for entry in translated(code) if (fault := fault_in(entry))} == {}


@for_each_catalogue
def test_a_form_that_a_text_asks_for_is_one_that_some_name_has(code):
    texts = [text for entry in translated(code) for text in forms_of(entry.string)]
    given = {label for text in texts for label in re.findall(r"\|(\w+)=", text)} | {"cap", "lower"}
    asked = {label for text in texts for labels in re.findall(r"\{\w+:(.*?)\}", text) for label in labels.split(",")}
    assert asked <= given


@for_each_catalogue
def test_labels_and_prompts_keep_to_their_limits(code):
    for entry in translated(code):
        notes = " ".join(template().get(forms_of(entry.id)[0], entry.context).auto_comments)
        for limit in re.findall(r"[Aa]t most (\d+) characters", notes):
            assert max(map(len, forms_of(entry.string))) <= int(limit), entry.id


@for_each_catalogue
def test_only_what_names_a_command_in_english_does_in_a_translation(code):
    """Or someone with no commands would be sent to one."""
    for entry in translated(code):
        assert all(("`/" in text) == ("`/" in forms_of(entry.id)[0]) for text in forms_of(entry.string)), entry.id


@in_every_language
def test_commands_have_names_that_discord_takes_and_texts_name_real_ones(_):
    commands = [_.command_name(entry.id) for entry in template() if entry.context == COMMAND]
    assert all(re.fullmatch(r"[-\w]{1,32}", name) and name == name.lower() for name in commands)
    assert len(set(commands)) == len(commands)
    texts = [text for entry in translated(_.code) for text in forms_of(entry.string)] if _ is not ENGLISH else []
    for text in texts or [forms_of(entry.id)[0] for entry in template()]:
        for top, sub in re.findall(r"`/([-\w]+)(?: ([-\w]+))?", text):
            assert (sub if top == _.command_name("sorry") and sub else top) in commands, text


async def test_the_commands_sync_in_every_language_within_discords_size(club):
    def size(spec):
        """Discord counts each field's longest translation."""
        texts = ([spec.get(key, ""), *spec.get(f"{key}_localizations", {}).values()] for key in ("name", "description"))
        below = [*spec.get("options", ()), *spec.get("choices", ())]
        return sum(max(map(len, each)) for each in texts) + len(str(spec.get("value", ""))) + sum(map(size, below))

    assert max(map(size, club.discord.commands)) <= 8000
    (draw,) = [spec for spec in club.discord.commands if spec["name"] == "draw"]
    assert {language(locale).code for locale in draw["description_localizations"]} == set(catalogues.codes())


@in_every_language
def test_the_long_texts_fit(_):
    assert max(len(manual.rules_text(_, rules)) for rules in EVERY_RULES) < 4000
    assert len(manual.help_text(_, {})) < 500


@in_every_language
def test_every_refusal_has_words_of_its_own_and_needs_no_command(_):
    texts = {refusal(_.by_buttons, Refusal(why), Actor(1, 0)) for why in set(Why) - NEED_A_TABLE}
    assert len(texts) == len(Why) - len(NEED_A_TABLE)
    assert all(text and "`/" not in text for text in texts)


def test_a_text_that_names_a_command_is_advice_and_nothing_else():
    sources = {path: path.read_text("utf-8") for path in catalogues.FOLDER.parents[1].rglob("*.py")}
    assert [path.name for path, text in sources.items() if re.search(r'\b_\(\s*"[^"#]*`/', text)] == []


def test_locales_find_their_language():
    assert [language(locale).code for locale in ("es-AR", "pt-BR", "en-GB", "tlh")] == ["es", "pt-BR", "en", "en"]


def test_the_fonts_draw_latin_with_any_accent_cyrillic_and_kana():
    assert all(map(can_draw, ("Żółć łąka", "İığş", "Řůěň", "Жёлтый ї", "スタート ごーる")))
    assert not can_draw("한")


def test_a_name_takes_the_form_that_a_text_asks_for_even_in_a_list():
    pawns = [Noun.read(f"синяя {letter}|acc=синюю {letter}") for letter in "AB"]
    assert Template("{p:cap} / {p:acc} / {p:acc,cap}").format(p=pawns[0]) == "Синяя A / синюю A / Синюю A"
    assert Template("{p:acc}").format(p=names.together(ENGLISH, [*pawns, "C"])) == "синюю A, синюю B and C"
    assert Template("{p:acc} {n}").format(p="ann", n=3) == "ann 3"


def test_a_new_language_is_one_file_and_what_it_lacks_or_gets_wrong_is_english(folder):
    run = CliRunner().invoke
    assert run(main, ["languages", "ko", "--update"]).exit_code == 0
    with (folder / "messages.pot").open("rb") as file:
        assert len(read_po(file, abort_invalid=True)) == len(template()) > 900
    text = (folder / "ko.po").read_text("utf-8")
    for english, korean in (("Join", "참가"), ("Round {n}", "{m} 라운드"), ("START", "출발")):
        text = text.replace(f'msgid "{english}"\nmsgstr ""', f'msgid "{english}"\nmsgstr "{korean}"')
    (folder / "ko.po").write_text(text, "utf-8-sig", newline="\r\n")
    _ = Language("ko")
    assert [_("Join"), _("Leave"), _("Round {n}", n=2), _.picture("START")] == ["참가", "Leave", "Round 2", "START"]
    assert _.plural("{n} game", "{n} games", 1) == "1 game"
    report = run(main, ["languages", "ko"])
    assert report.exit_code == 1
    assert "'Round {n}': its placeholders differ" in report.output
    assert "'START' (picture): no font has its letters" in report.output
    assert f"ko: 1 of {len(template())} texts" in report.output


HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


@pytest.mark.parametrize(
    ("code", "text", "encoding"),
    [
        ("it", HEADER + 'msgctxt "command"\nmsgid "draw"\nmsgstr "è"\n', "cp1252"),
        ("nl", HEADER + 'msgctxt "command"\nmsgid "draw"\nmsgstr "Trek kaart"\n', "utf-8"),
        ("no", HEADER + 'msgid "Round {n}"\nmsgstr "Runde {n!x}"\n', "utf-8"),
        ("da", 'msgid ""\nmsgstr "Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n', "utf-8"),
    ],
)
def test_a_catalogue_that_was_saved_wrongly_gives_english_and_stops_nothing(folder, code, text, encoding):
    (folder / f"{code}.po").write_text(text, encoding)
    _ = Language(code)
    assert (_.command_name("draw"), _("Round {n}", n=2)) == ("draw", "Round 2")
    assert CliRunner().invoke(main, ["languages", code]).exit_code == 1


def test_what_msgmerge_keeps_of_old_texts_is_passed_over(folder):
    old = '#, fuzzy\n#~| msgid "Older"\n#~ msgid "Old"\n#~ msgstr "Gammal"\n'
    (folder / "sv.po").write_text(f'{HEADER}msgid "Join"\nmsgstr "Gå med"\n\n{old}', "utf-8")
    assert "sv: 1 of" in CliRunner().invoke(main, ["languages", "sv"]).output


@for_each_catalogue
def test_no_entry_has_a_flag_under_which_gettext_refuses_its_forms(code):
    assert "-format\n" not in catalogues.path_of(code).read_text("utf-8")


@pytest.mark.parametrize(("arguments", "cause"), [(["xx"], "not one of Discord's"), (["pl"], "pl --update")])
def test_a_language_that_is_not_there_is_named(folder, arguments, cause):
    assert cause in CliRunner().invoke(main, ["languages", *arguments]).output


def test_starting_the_bot_reads_no_catalogue_whole():
    script = """
import asyncio
from bot.app import build_bot
from bot.chat.intake.commands import Translator
from bot.config import Config
from bot.words import catalogues
from render import fonts
tree = build_bot(None, float, Config()).tree
for command in tree.get_commands():
    asyncio.run(command.get_translated_payload(tree, Translator()))
for cached in (catalogues.start_up_translations, catalogues.translations, fonts._load):
    print(cached.cache_info().currsize)
"""
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert printed.split() == [str(len(catalogues.codes())), "1", "0"]  # English is the one
