"""Moves and times as people type them in each language, from phrases/."""

import tomllib
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments.calendar.typed_times import BadTime, Problem, read
from bot.table.state import Clock, Options, Status, Table
from bot.words import typed_moves
from bot.words.language import language
from engine.moves import Kind
from engine.notation import move_code
from tests.support.positions import S, holding
from tests.support.reading import skip_without_its_typed_words
from tests.support.sitting import CHANNEL

PHRASES = {path.stem: tomllib.loads(path.read_text("utf-8")) for path in Path(__file__).with_name("phrases").iterdir()}
ZONE = ZoneInfo("America/New_York")
NOW = datetime(2027, 1, 15, 15, tzinfo=ZONE).timestamp()  # a Friday


@pytest.fixture(params=sorted(PHRASES))
def code(request):
    skip_without_its_typed_words(request.param)
    return request.param


def plays_made(code, wanted, text):
    """What a text does under /move, for Red with A on 6, B on 20 and C in Start, against Blue A on 33 and B on 35."""
    game = holding(wanted.partition("/")[0], red=[6, 20, S], blue=[33, 35, S])
    table = Table(1, CHANNEL, 1, (), Options(language=code), Clock(0), Status.PLAYING, game=game)
    reading = typed_moves.typed(language(code), [Kind.MOVE], text, table)
    return reading.objection or list(map(move_code, reading.moves))


def times_read(code, text):
    try:
        return [
            f"{datetime.fromtimestamp(time, ZONE):%m-%d %H:%M}" for time in read([language(code)], text, NOW, ZONE.key)
        ]
    except BadTime as error:
        return error.problem


def test_moves_are_played_as_they_were_meant(code):
    meant = {
        (text, wanted): plays_made(code, wanted, text)
        for wanted, texts in PHRASES[code]["moves"].items()
        for text in texts
    }
    assert {key: found for key, found in meant.items() if found != [key[1]]} == {}


def test_times_are_read_as_they_were_meant(code):
    """A key with several times, parted by bars, is for texts that get a question."""
    meant = {
        (text, wanted): times_read(code, text) for wanted, texts in PHRASES[code]["times"].items() for text in texts
    }
    assert {key: found for key, found in meant.items() if found != key[1].split("|")} == {}


def test_words_that_could_be_misread_play_nothing_and_set_no_time(code):
    """A move's key is its card, and a time's is the problem that it is refused for."""
    for card, texts in PHRASES[code].get("unclear_moves", {}).items():
        for text in texts:
            assert not isinstance(found := plays_made(code, card, text), list) or len(found) != 1, text
    for problem, texts in PHRASES[code].get("unclear_times", {}).items():
        assert {times_read(code, text) for text in texts} == {Problem[problem]}
