"""What Discord, the database and the drawing can do wrong. After each, the game goes on with one board."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.services import commits
from bot.services.tables import LONGEST_LIVE_RETRY
from bot.store import games
from bot.store.posts import Token
from bot.table import turns
from bot.table.clock import HOUR
from bot.table.playable import TIME_TO_RETURN
from bot.table.state import Ending
from tests.support.club import labels, private, until
from tests.support.loopback.wire import V2, text_of
from tests.support.positions import S

OPEN = {"red": [5, 20, S], "yellow": [40, 50, S]}
FAULTS = [
    pytest.param({"status": 429, "retry_after": 0.01}, id="429"),
    pytest.param({"status": 503}, id="503 before"),
    pytest.param({"status": 500, "after": True}, id="500 after"),
    pytest.param({"status": 503, "after": True}, id="503 after"),
    pytest.param({"status": None}, id="dropped before"),
    pytest.param({"status": None, "after": True}, id="dropped after"),
]


@pytest.fixture
async def game(club):
    await club.begin(club.bob)
    await club.rig("5", **OPEN)
    return club


def expect_problems(club, *codes):
    assert all(any(str(code) in problem for code in codes) for problem in club.discord.problems)
    club.discord.problems.clear()


@pytest.mark.parametrize("fault", FAULTS)
async def test_a_fault_in_an_answer_leaves_one_board(game, fault):
    game.discord.fail("POST", "/interactions/*", **fault)
    await game.slash(game.ann, "move", play="b")
    await game.wait(5)
    assert len(game.public) == 1 and "B forward 5" in game.text and (await game.table()).history.turns == 1
    expect_problems(game, 40060)


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("method", ["POST", "DELETE"])
async def test_a_fault_in_posting_leaves_one_board(game, method, fault):
    await game.slash(game.ann, "sorry leave")
    await game.discord.say(game.eve, game.channel, "hello")
    await game.settled()
    game.discord.fail(method, "/channels/*", **fault)
    await game.wait(1)
    await game.wait(5)
    assert len(game.public) == 1 and "Red drew **5**" in game.text


async def test_an_outage_is_retried_ever_more_slowly_and_costs_nobody_their_turn(game):
    game.discord.fail("*", "/channels/*", 503, times=10**6)
    game.discord.fail("PATCH", "/webhooks/*", 401, 50027)
    before = len(game.discord.requests)
    offer = (await game.slash(game.ann, "move")).message
    assert "That is saved" in private(await game.press(game.ann, "B forward", offer))
    for _ in range(120):
        await game.wait(30)
    assert len(game.discord.requests) - before < 10 + HOUR / LONGEST_LIVE_RETRY
    game.discord._faults.clear()
    await game.wait(900)
    assert (await game.table()).history.turns == 1 and f"<t:{int(game.now) + TIME_TO_RETURN + 180}:R>" in game.text


async def test_a_crash_during_an_outage_starts_no_retry_storm(game):
    stored = await games.find(game.database, int(game.channel["id"]))
    stored.posts.failures, token = 1, Token(secret="lost", issued=game.now, interaction=1)
    await commits.update(game.database, (), stored, turns.computer_plays(stored.table), game.now, token, True)
    game.discord.fail("GET", "/webhooks/*", 401, 50027, times=100)
    await game.restart()
    await game.wait(5)
    assert len(game.refused) == 1 and "Red drew" in game.text and len(game.public) == 1


@pytest.mark.parametrize("after", [True, False])
async def test_a_command_is_answered_with_one_board_after_two_dropped_connections(game, after):
    game.discord.fail("POST", "/interactions/*", None, after=after)
    game.discord.fail("POST", "/interactions/*", None)
    game.discord.fail("PATCH", "/channels/*", 503)
    it = await game.slash(game.ann, "move", play="b")
    await game.wait(5)
    assert it.callback and len(game.public) == 1 and "B forward 5." in game.text
    expect_problems(game, 40060, 10015)


async def test_an_answer_that_comes_too_late_still_shows_the_move(game):
    game.discord.fail("POST", "/interactions/*", 404, 10062)
    await game.discord.slash(game.ann, game.channel, "move", play="b", wait=False)
    await until(lambda: "B forward 5." in game.text)
    await game.settled()
    assert len(game.public) == 1


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_slow_answer_is_deferred_and_a_slow_refusal_stays_private(game, monkeypatch, by_button):
    monkeypatch.setattr("bot.chat.delivery.reply.DEFER_AFTER", 0)
    async with game.tables.lock(int(game.channel["id"])):
        refusal = await game.discord.slash(game.eve, game.channel, "draw")
        if by_button:
            move = await game.discord.press(game.ann, game.board, label="2 · B forward 5")
        else:
            move = await game.discord.slash(game.ann, game.channel, "move", play="b")
    await game.settled()
    assert (refusal.callback["type"], move.callback["type"]) == (5, 6 if by_button else 5)
    assert "You are watching" in private(refusal) and "B forward 5." in game.text
    assert game.discord.messages(game.channel, game.ann)[-1] is game.board and len(game.public) == 1


async def test_a_board_deleted_unnoticed_is_replaced_at_the_next_turn(game):
    await game.slash(game.ann, "sorry leave")
    del game.discord._messages[game.board["id"]]
    await game.wait(1)
    assert len(game.public) == 1


@pytest.mark.parametrize("noticed", [True, False])
async def test_a_deleted_channel_abandons_its_game(game, noticed):
    if noticed:
        await game.discord.delete_channel(game.channel)
        await game.settled()
    else:
        del game.discord.channels[game.channel["id"]]
    await game.wait(30)
    assert (await game.table()).ending is Ending.CHANNEL_GONE
    assert await game.database.fetch("SELECT due FROM games") == [(None,)]


async def test_a_locked_database_refuses_the_move_and_play_goes_on(game, monkeypatch):
    with closing(sqlite3.connect(game.database_url, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "That was not done" in private(await game.press(game.ann, "1 · "))
    assert (await game.table()).history.turns == 0
    await game.press(game.ann, "1 · ")
    assert (await game.table()).history.turns == 1


async def test_a_full_database_refuses_what_does_not_fit(game):
    await game.database.execute("PRAGMA max_page_count = 1")
    for _ in range(200):
        before = await game.table()
        it = await game.type_turn(await game.mover())
        if "That was not done" in text_of(it.message):
            break
    assert "That was not done" in private(it) and await game.table() == before
    await game.database.execute("PRAGMA max_page_count = 100000")
    await game.type_turn(await game.mover())
    await game.wait(5)
    assert (await game.table()).step > before.step and len(game.public) == 1


async def test_if_drawing_fails_the_turn_goes_out_as_text(game, monkeypatch):
    monkeypatch.setattr("bot.chat.delivery.painter.paint", lambda scene: 1 / 0)
    await game.press(game.ann, "2 · ")
    assert "B on square 25" in game.text and game.board["attachments"] == []


async def test_a_damaged_game_is_set_aside_and_stops_no_other(game):
    for command in ("new", "start"):
        await game.slash(
            game.cat, f"sorry {command}", game.other_channel, **({"computers": 1} if command == "new" else {})
        )
    await game.database.execute(
        "UPDATE games SET state = '{', due = 0 WHERE channel = ?", int(game.other_channel["id"])
    )
    await game.wait(180)
    assert (await game.table()).history.turns == 1
    assert "A game of Sorry!" in text_of((await game.slash(game.cat, "sorry new", game.other_channel)).message)


async def test_a_game_that_raises_is_tried_later(game, monkeypatch):
    with monkeypatch.context() as broken:
        broken.setattr("bot.table.alarms.ring", lambda *_: 1 / 0)
        await game.wait(30)
        broken.setattr("bot.table.turns._played", lambda *_: 1 / 0)
        assert "nothing was changed" in private(await game.press(game.ann, "1 · "))
    await game.wait(60)
    assert (await game.table()).clock.nudged


async def test_a_refused_body_is_logged_and_sent_plainer_with_its_buttons(club, caplog):
    club.discord.refuses = lambda part: (
        part.get("type") == 1 and len(part["components"]) == 2 and part["components"][0]["label"] == "Join"
    )
    it = await club.slash(club.ann, "sorry new", computers=1)
    assert "A game of Sorry!" in text_of(it.message) and "The fault is the bot’s" in club.text
    assert "Discord refused a message" in caplog.text and "Start" in labels(it.message)
    await club.press(club.ann, "Start")
    assert club.board["attachments"] and "The fault" not in club.text and (await club.table()).venue.refusals == 0
    expect_problems(club, 50035)


async def test_a_game_can_be_played_with_nothing_but_plain_messages(club):
    club.discord.refuses = lambda part: part.get("flags", 0) & V2
    await club.slash(club.ann, "sorry new", computers=1)
    await club.press(club.ann, "Start")
    while (await club.table()).history.turns < 6:
        await (club.type_turn(club.ann) if await club.mover() else club.wait(1))
    assert len(club.public) == 1 and "To go: " in club.board["content"] and "Log" in labels(club.board)
    expect_problems(club, 50035)


async def test_a_board_that_is_refused_in_every_form_is_said_to_be_saved(game):
    game.discord.refuses = lambda part: "To go: " in part.get("content", "")
    assert "That is saved" in private(await game.slash(game.ann, "move", play="b"))
    requests = len(game.discord.requests)
    await game.wait(5)
    assert len(game.discord.requests) == requests and (await game.table()).venue.refusals == 0
    expect_problems(game, 50035)


@pytest.mark.parametrize("path", ["/webhooks/*", "/channels/*"])
async def test_a_request_that_hangs_lets_go_of_the_game(game, monkeypatch, path):
    await game.slash(game.ann, "sorry leave")
    monkeypatch.setattr("bot.chat.delivery.failures.REQUEST_SECONDS", 0.5)
    game.discord.fail("PATCH", path, 500, then=(answer := asyncio.Event()).wait)
    await game.wait(1 if "webhooks" in path else 15 * 60)
    assert "Red drew" not in game.text and not game.tables.lock(int(game.channel["id"])).locked()
    monkeypatch.undo()
    answer.set()
    await game.wait(5)
    assert "Red drew" in game.text and len(game.public) == 1


@pytest.mark.parametrize(
    ("fault", "told"), [("overrun", "took too long"), (413, "not be uploaded"), (None, "not be uploaded")]
)
async def test_a_replay_that_fails_says_so_privately(game, monkeypatch, fault, told):
    await game.rig("1", red=["safe5", "home", "home"])
    await game.slash(game.ann, "move")
    if fault == "overrun":
        monkeypatch.setattr("bot.services.worker.JOB_SECONDS", 0)
    else:
        game.discord.fail("PATCH", "/webhooks/*", fault, 40005)
    assert told in private(await game.slash(game.eve, "sorry replay")) and len(game.public) == 1


async def test_a_refused_choice_can_be_made_again(club):
    await club.slash(club.ann, "sorry new", colour="red")
    await club.choose(club.ann, "ways", "teams")
    assert "colour is taken" in private(await club.choose(club.bob, "colour", "red"))
    assert "colour is taken" in private(await club.choose(club.bob, "colour", "red"))


@pytest.mark.parametrize("lost", ["/channels/*", "/interactions/*"])
async def test_a_board_whose_fate_is_unknown_is_found_even_after_play_has_moved_on(game, lost):
    await game.discord.say(game.eve, game.channel, "hello")
    await game.settled()
    game.discord.fail("POST", lost, 503 if "channels" in lost else None, after=True, times=2)
    game.discord.fail("GET", "/webhooks/*", None, times=0 if "channels" in lost else 8)
    await (game.press(game.ann, "2 · ") if "channels" in lost else game.slash(game.ann, "move", play="b"))
    await game.slash(game.bob, "sorry pause")
    game.discord._faults.clear()
    await game.wait(60)
    assert len(game.public) == 1 and "Paused" in game.text
    expect_problems(game, 40060)


async def test_an_answer_that_cannot_be_looked_up_is_asked_after_slowly(game):
    game.discord.fail("POST", "/interactions/*", None, after=True, times=2)
    game.discord.fail("GET", "/webhooks/*", None, times=10**6)
    await game.slash(game.ann, "move", play="b")
    await game.slash(game.bob, "sorry leave")
    before = len(game.discord.requests)
    for _ in range(60):
        await game.wait(1)
    assert len(game.discord.requests) - before < 20
    expect_problems(game, 40060)


async def test_two_presses_on_a_buried_lobby_leave_one_with_no_deleted_heading(club):
    await club.slash(club.ann, "sorry new")
    await club.discord.say(club.eve, club.channel, "hello")
    await club.settled()
    lobby = club.snapshot()
    await asyncio.gather(club.press(club.bob, "Join", lobby), club.press(club.cat, "Join", lobby))
    assert [message["_answers"] for message in club.public] == [None] and "cat" in club.text


async def test_a_plain_board_becomes_a_full_one_again(game):
    game.discord.refuses = lambda part: part.get("flags", 0) & V2
    await game.slash(game.ann, "move", play="b")
    game.discord.refuses = lambda part: False
    for _ in range(2):
        await game.rig("5", **OPEN)
    assert game.board["attachments"] and len(game.public) == 1
    expect_problems(game, 50035)


async def test_a_ping_whose_reply_was_lost_is_still_tidied_away(game):
    game.discord.fail("POST", "/channels/*", 503, after=True)
    await game.wait(30)
    await game.press(game.ann, "1 · ")
    assert len(game.public) == 1


async def test_a_lost_board_that_is_then_deleted_is_not_taken_for_lost_access(game):
    await game.discord.say(game.eve, game.channel, "hello")
    await game.settled()
    game.discord.fail("POST", "/channels/*", 503, after=True)
    await game.press(game.ann, "1 · ")
    await game.discord.delete_message(game.board)
    for _ in range(3):
        await game.wait(8)
    assert len(game.public) == 1 and "Time runs out" in game.text


@pytest.mark.parametrize("went_out", [True, False])
@pytest.mark.parametrize("answered", [True, False])
async def test_a_challenges_ping_whose_reply_is_lost_lasts_only_as_long_as_the_challenge(club, went_out, answered):
    club.discord.fail("POST", "/channels/*", None, after=went_out, times=1 + answered)  # the press tries it again first
    await club.slash(club.ann, "sorry new", opponent=club.bob)
    assert len(club.pings) == went_out
    if answered:
        await club.press(club.bob, "Accept")
    await club.wait(5)
    assert club.pings.count([club.bob["id"]]) == (not answered)


async def test_a_turns_ping_whose_reply_is_lost_is_deleted_when_the_turn_has_been_played(club):
    await club.begin(club.bob, pace="slow")
    await club.rig("5", top="3 5", **OPEN)
    club.discord.fail("POST", "/channels/*", None, after=True, times=2)
    await club.press(club.ann, "1 · ")
    assert club.pings == [[club.bob["id"]]]
    await club.press(club.bob, "1 · ")
    await club.wait(5)
    assert club.pings == [[club.ann["id"]]]
