"""What the table is told, where the wording depends on who sits there."""

import re
from dataclasses import replace

import pytest

from bot.table.state import By, Clock, History, Options, Pace, Player, Seat, Status, Table, Turn
from bot.words import position, status, story
from bot.words.language import ENGLISH, language, languages
from engine import MODERN, Card, Colour
from tests.support.positions import H, S, holding
from tests.support.reading import template
from tests.support.sitting import CHANNEL

SEATS = (Seat(11, Colour.RED), Seat(22, Colour.BLUE), Seat(None, Colour.YELLOW))
SLIDE = holding("3", red=[13, H, H], blue=[17, S, S], yellow=[18, S, S])
SWEEP = Turn(SLIDE.moves()[0], By.PLAYER)


def table_after(*turns, pace=Pace.LIVE, seats=SEATS):
    game = SLIDE.play(SWEEP.move)
    history = History(len(turns), turns)
    players = tuple(Player(seat.user, seat.colour) for seat in seats if seat.user)
    table = Table(1, CHANNEL, 11, seats, Options(pace=pace), Clock(0), Status.PLAYING, game=game, history=history)
    return replace(table, players=players)


def test_each_owner_is_named_after_their_own_pawn():
    assert "sent Blue A (<@22>) and Yellow A back to Start" in story.moment(ENGLISH, table_after(), 0, SWEEP)


@pytest.mark.parametrize(
    ("by", "pace", "stays"),
    [
        (By.COMPUTER, Pace.LIVE, True),
        (By.PLAYER, Pace.LIVE, False),
        (By.FORCED, Pace.NONE, False),
        (By.PLAYER, Pace.SLOW, True),
    ],
)
def test_a_moment_passes_once_a_person_has_played_on(by, pace, stays):
    following = Turn(holding("5", turn="blue", red=[19, H, H], blue=[S, S, S]).moves()[0], by)
    assert ("One slide, 2 pawns!" in story.story(ENGLISH, table_after(SWEEP, following, pace=pace))) is stays


def test_a_forced_win_needs_no_excuse():
    win = Turn(holding("1", red=["safe5", H, H]).moves()[0], By.FORCED)
    assert story.turn_line(ENGLISH, MODERN, win) == "🔴 Red drew **1**: A forward 1, gets Home."


def test_a_lone_player_is_promised_no_clock():
    assert status.pace(ENGLISH, table_after()) == "Live: 3 minutes a turn"
    assert status.pace(ENGLISH, table_after(seats=SEATS[::2])).endswith("unless you play alone")


@pytest.mark.parametrize("_", languages().values(), ids=languages())
def test_no_full_stop_follows_an_exclamation_mark(_):
    game = holding("sorry", red=[S, 5, H], blue=[17, S, S])
    texts = [_(entry.id) for entry in template() if entry.id and isinstance(entry.id, str)]
    texts += [status.turn(_, replace(table_after(), game=game)), position.alt_text(_, game.board, "!", Card.SORRY)]
    assert [text for text in texts if re.search(r"!\**\.", text)] == []


def test_alt_text_keeps_a_headline_whole():
    assert position.alt_text(language("es"), SLIDE.board, "¡Gana Azul!", None).startswith("¡Gana Azul! Rojo:")
