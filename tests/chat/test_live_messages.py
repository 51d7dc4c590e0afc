"""Messages that the bot keeps in step. Each goes out once and in order, and a refusal is not asked for again soon."""

import re

import pytest

from bot.table.clock import HOUR, MINUTE
from tests.support.club import labels
from tests.support.loopback.wire import DEFAULT_PERMS, SEND, SEND_IN_THREADS, ApiError, text_of
from tests.support.passing_time import wait_for, wait_in_steps
from tests.support.positions import S
from tests.support.tournament import Night

ALWAYS = 10**6


async def between_rounds(club, **options):
    """A tournament of two rounds at one table, whose first round has just ended."""
    night = await Night(club).open(4, rounds=2, **options)
    await night.press(club.ann, "Start")
    await night.play()
    return night


async def remove_bot(club, while_offline=False):
    if while_offline:
        await club.stop()
        await club.discord.remove_bot(club.guild)
        await club.start()
        await club.bot.wait_until_ready()
    else:
        await club.bot.wait_until_ready()  # until then, discord.py holds back its news of servers
        await club.discord.remove_bot(club.guild)
    await club.settled()


async def add_bot_back(club):
    await club.discord.add_bot_back(club.guild)
    await club.settled()
    await club.wait(1)


def points_shown(night):
    return re.findall(r"` (\w+) · \*\*(\d+)\*\*", night.channel_text)


@pytest.mark.parametrize("cause", ["permissions", "time-out"])
async def test_a_tournament_backs_off_from_a_channel_that_refuses_it(club, cause):
    await between_rounds(club)
    if cause == "permissions":
        await club.discord.set_bot_permissions(club.channel, 0)
    else:
        club.discord.time_out(club.guild)
    await club.settled()
    await wait_in_steps(club, 15 * MINUTE, step=5)
    assert len(club.refused) <= 5


@pytest.mark.parametrize("while_offline", [False, True])
async def test_a_tournament_sends_nothing_to_a_server_that_removed_the_bot(club, while_offline):
    await between_rounds(club)
    await remove_bot(club, while_offline)
    club.discord.requests.clear()
    await wait_in_steps(club, HOUR, step=MINUTE)
    assert len(club.discord.requests) == 0


async def test_a_round_that_nobody_could_play_gives_no_points_and_opens_when_the_bot_is_back(club):
    night = await between_rounds(club)
    after_round_one = points_shown(night)
    assert len(after_round_one) == 4
    await remove_bot(club)
    await wait_in_steps(club, 2 * HOUR, step=10 * MINUTE)
    await add_bot_back(club)
    await wait_for(club, lambda: "Round 2 of 2" in night.channel_text, at_most=20 * MINUTE, step=10)
    assert points_shown(night) == after_round_one
    assert "Round 2 of 2" in night.channel_text
    assert await club.database.fetch("SELECT status FROM games ORDER BY id") == [("finished",), ("playing",)]


async def test_no_title_is_given_while_the_bot_is_removed_and_the_round_goes_on_when_it_is_back(club):
    night = await Night(club).open(4, rounds=1)
    await night.press(club.ann, "Start")
    await night.give_red_the_lead()
    await remove_bot(club)
    await wait_in_steps(club, 2 * HOUR, step=10 * MINUTE)
    assert await club.database.fetch("SELECT champion FROM tournaments") == [(None,)]
    await add_bot_back(club)
    await club.wait(20)
    assert await club.database.fetch("SELECT status FROM games") == [("playing",)]
    await night.play()
    await club.wait(5)
    assert "is the champion" in night.channel_text


async def test_a_tournaments_message_that_can_no_longer_be_edited_is_posted_afresh(club):
    night = await Night(club).open(4, rounds=1, pace="slow")
    await night.press(club.ann, "Start")
    await club.wait(2 * HOUR)
    (old,) = club.public
    club.discord.fail("PATCH", f"/channels/*/messages/{old['id']}", 429, 30046, times=ALWAYS, retry_after=0.001)
    await night.play()
    await wait_in_steps(club, MINUTE, step=10)
    assert "Round 1 of 1" not in night.channel_text
    assert old["id"] not in [message["id"] for message in club.public]
    standings, podium = club.public
    assert "The tournament is over" in text_of(standings)
    assert "is the champion" in text_of(podium)


async def test_a_result_that_an_outage_held_back_is_not_left_below_the_next_rounds_board(club):
    night = await Night(club).open(4, rounds=2, pace="live")  # so that no forced card moves the new board down
    await night.press(club.ann, "Start")
    (thread,) = club.discord.threads()
    await club.discord.say(club.eve, thread, "good luck")  # so that the result is a new post, and not an edit
    await club.settled()
    club.discord.fail("*", "/channels/*", 503, times=ALWAYS)
    await night.play()
    await wait_in_steps(club, 70, step=1)
    club.discord.recover()

    def shown():
        with_buttons = [message for message in club.discord.messages(thread) if labels(message)]
        return ["result" if "wins!" in text_of(message) else "board" for message in with_buttons]

    await wait_for(club, lambda: sorted(shown()) == ["board", "result"], at_most=5 * MINUTE, step=2)
    await wait_in_steps(club, 10, step=2)
    assert shown() == ["result", "board"]


def refuse_the_next_ping(club):
    """Answer 403 to the next message that mentions someone, whichever channel or thread it is for."""

    def refuses(part):
        if "flags" in part and "<@" in part["content"]:
            del club.discord.refuses
            raise ApiError(403, 50013, "Missing Permissions")

    club.discord.refuses = refuses


async def take_and_give_back_the_permission_to_post(club):
    for permissions in (DEFAULT_PERMS & ~SEND & ~SEND_IN_THREADS, DEFAULT_PERMS):
        await club.discord.set_bot_permissions(club.channel, permissions)
        await club.settled()
        await wait_in_steps(club, 3, step=1)


async def test_a_challenges_refused_ping_is_sent_once_the_permission_is_back(club):
    club.discord.fail("POST", "/channels/*", 503)  # so that the refusal comes when there is no command to answer
    refuse_the_next_ping(club)
    await club.slash(club.ann, "sorry new", opponent=club.bob)
    await wait_for(club, lambda: club.refused, at_most=10)
    assert len(club.refused) == 1
    await take_and_give_back_the_permission_to_post(club)
    assert club.pings == [[club.bob["id"]]]


async def test_a_tables_refused_ping_is_sent_once_the_permission_is_back(club):
    night = await Night(club).open(4, pace="live")
    refuse_the_next_ping(club)
    await night.press(club.ann, "Start")
    assert len(club.refused) == 1
    await take_and_give_back_the_permission_to_post(club)
    (club.channel,) = club.discord.threads()
    assert club.pings == [sorted(person["id"] for person in night.people)]


async def test_a_board_deleted_after_its_reply_was_lost_is_posted_again_within_seconds(club):
    await club.begin(club.bob)
    await club.rig("5", red=[5, 20, S], yellow=[40, 50, S])
    await club.discord.say(club.eve, club.channel, "hello")  # so that the next board is a new post
    await club.settled()
    club.discord.fail("POST", "/channels/*", 503, after=True)
    await club.press(club.ann, "2 · ")
    assert "B forward 5." in club.text
    await club.discord.delete_message(club.board)
    await club.settled()
    await wait_in_steps(club, 10, step=1)
    assert ["B forward 5." in text_of(message) for message in club.public] == [True]
