"""Each fault in turn, at each request of the inbox, a rematch and a scheduled tournament."""

import itertools
import logging

import pytest

from bot.table.clock import DAY, MINUTE
from bot.table.state import Status
from tests.support.club import Club, labels, with_verb
from tests.support.crowd import scale
from tests.support.inbox import pings_in, slow_game, table_in
from tests.support.loopback.wire import controls, text_of
from tests.support.mishaps import FAULTS, Mishap
from tests.support.tournament import Night, answer_the_time_zone, season_table

ANSWERED_TWICE = ("40060", "10015")  # what Discord says to the retry of an answer whose fate is unknown


def boards_in(club, channel):
    return [text_of(message) for message in club.discord.messages(channel) if with_verb(message, "options")]


async def inbox(club, mishap):
    opponents = [club.bob, club.cat]
    channels = [await slow_game(club, opponent) for opponent in opponents]
    before = [(await table_in(club, channel)).history.turns for channel in channels]
    mishap.arm()
    for channel, opponent in zip(channels, opponents, strict=True):

        def has_moved_on(_it=None, channel=channel, opponent=opponent):
            return any(f"{opponent['username']}, play your" in board for board in boards_in(club, channel))

        opened = await mishap.slash(club.ann, "sorry games", lambda it: it.message, club.other_channel)
        assert f"against {opponent['username']}" in text_of(opened.message)
        await mishap.press(club.ann, "inplay", opened.message, lambda it: it.callback)
        await mishap.wait_until(lambda channel=channel: has_moved_on() and pings_in(club, channel))
    await mishap.wait(20 * MINUTE)
    for channel, opponent, turns in zip(channels, opponents, before, strict=True):
        assert (await table_in(club, channel)).history.turns == turns + 1
        assert len(boards_in(club, channel)) == 1
        assert sorted(message["_pings"] for message in club.discord.messages(channel)) == [[], [opponent["id"]]]


async def rematch(club, mishap):
    await club.begin(club.bob, pace="slow")
    await club.hurry()
    await club.wait(1)
    final, posts = club.board, len(club.public)
    mishap.arm()
    await mishap.press(club.ann, "rematch", final, lambda it: it.callback)
    await mishap.wait_until(lambda: "Accept" in labels(club.board) and club.public[-1]["_pings"] == [club.bob["id"]])
    assert len(club.public) <= posts + 2
    await mishap.press(club.bob, "accept", club.board, lambda it: it.callback)
    await mishap.wait_until(lambda: club.board["attachments"] and "Accept" not in labels(club.board))
    await mishap.wait(20 * MINUTE)
    await mishap.wait(MINUTE)
    assert (await club.table()).status is Status.PLAYING
    assert len(await club.verified_records()) == 2
    assert [message["id"] for message in club.public if controls(message)] == [final["id"], club.board["id"]]
    assert not any("rematch" in text_of(message) for message in club.public if message["_pings"])


async def weekly_tournament(club, mishap):
    def posts(words):
        return [message for message in club.public if words in text_of(message) and message["_pings"]]

    def sign_ups():
        return [message for message in club.public if with_verb(message, "enter")]

    await answer_the_time_zone(club, await club.press(club.mod, "time zone", await settings(club)))
    night = Night(club)
    mishap.arm()
    await mishap.slash(club.mod, "sorry tournament", lambda it: it.callback, starts="8pm", repeat="weekly", rounds=1)
    await mishap.wait_until(sign_ups)
    people = [club.ann, club.bob, club.cat, club.dan]
    for person in people:
        await mishap.press(person, "enter", night.message, lambda it: it.callback)
    first = await night.event()
    await mishap.wait(first.starts - 10 * MINUTE - club.now)
    for _ in range(10):
        await mishap.wait(MINUTE)
    threads = club.discord.threads
    await mishap.wait_until(lambda: threads() and all(boards_in(club, thread) for thread in threads()))
    assert [len(boards_in(club, thread)) for thread in threads()] == [1] * len((await night.event()).heats)
    await night.play()
    await mishap.wait_until(lambda: posts("is the champion") and sign_ups())
    await mishap.wait(20 * MINUTE)
    await mishap.wait(MINUTE)
    refused_the_reminder = any(r["status"] == 403 and "about to start" in str(r["body"]) for r in mishap.requests)
    assert len(posts("about to start")) == 1 or (refused_the_reminder and not posts("about to start"))
    assert len(posts("is the champion")) == len(sign_ups()) == 1
    assert (await night.event()).starts == first.starts + 7 * DAY
    mishap.disarm()
    assert sorted((await season_table(club)).values()) == [3, 5, 7, 10]


async def settings(club):
    return (await club.slash(club.mod, "sorry settings")).message


async def run(story, fault=None, at=0):
    """Gives the requests that the story made."""
    async with Club(f"{fault} {at}.db") as club:
        mishap = Mishap(club, fault, at)
        try:
            await story(club, mishap)
        except AssertionError as error:
            error.add_note(
                f"{fault} at {at} of {[(r['method'], r['path'][:44], r['status']) for r in mishap.requests]}"
            )
            raise
        problems = club.discord.problems
        problems[:] = [problem for problem in problems if not any(code in problem for code in ANSWERED_TWICE)]
        return mishap.requests


# The quick form gives each request one of the faults, and the long form gives it each of them.
@pytest.mark.parametrize("faults", scale([[*FAULTS]], [[fault] for fault in FAULTS]), ids=", ".join)
@pytest.mark.parametrize("story", [inbox, rematch, weekly_tournament])
async def test_a_fault_at_any_request_loses_nothing_and_repeats_nothing(story, faults, caplog):
    for at, fault in zip(range(len(await run(story))), itertools.cycle(reversed(faults))):
        made = await run(story, fault, at)
        assert at >= len(made) or made[at]["status"] == FAULTS[fault]["status"]  # another deal may take fewer requests
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
