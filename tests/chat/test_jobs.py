"""Work that comes due. A job that fails is tried again later, and holds up no other."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from unittest import mock

import pytest

from bot.store.database import StoreError
from bot.table.clock import DAY, HOUR, MINUTE
from tests.support.club import answer_to, private, until
from tests.support.loopback.wire import DEFAULT_PERMS, SEND, text_of
from tests.support.passing_time import loop_running, serve_once, wait_in_steps
from tests.support.positions import S
from tests.support.puzzle import post_daily_in
from tests.support.tournament import Night

OPEN = {"red": [5, 20, S], "yellow": [40, 50, S]}
ALWAYS = 10**6
LONGEST_BACK_OFF = 15 * MINUTE
FIRST_RETRY_OF_A_REFUSAL = 15 * MINUTE
POSTS_SPREAD_OVER = 10 * MINUTE  # after midnight


async def turns_played(club):
    return (await club.table()).history.turns


async def test_turns_time_out_on_time_while_housekeeping_fails(club):
    await club.database.execute("INSERT INTO receipts (interaction, received) VALUES (1, 0)")
    await club.database.execute("CREATE TRIGGER stuck BEFORE DELETE ON receipts BEGIN SELECT RAISE(ABORT, 'no'); END")
    await serve_once(club, after=HOUR)
    await club.begin(club.bob, pace="live")
    for seconds in (30, 149):
        await serve_once(club, after=seconds)
    assert await turns_played(club) == 0
    await serve_once(club, after=1)
    assert await turns_played(club) == 1

    old_receipt = "SELECT interaction FROM receipts WHERE interaction = 1"
    assert await club.database.fetch(old_receipt) == [(1,)]
    await club.database.execute("DROP TRIGGER stuck")
    await club.wait(LONGEST_BACK_OFF)
    assert await club.database.fetch(old_receipt) == []


@pytest.mark.parametrize("status", [500, 503])
async def test_failing_daily_posts_do_not_hold_up_a_computers_turn(club, status):
    d, home = club.discord, club.channel
    elsewhere = [d.add_channel(d.add_guild()) for _ in range(40)]
    await club.restart()
    for channel in elsewhere:
        club.channel = channel
        await post_daily_in(club, channel)
        d.fail("POST", f"/channels/{channel['id']}/messages", status, times=ALWAYS)
    club.channel = home
    club.now += DAY
    await club.begin(computers=1)
    await club.rig("5", **OPEN)
    await club.press(club.ann, "1 · ")
    async with loop_running(club):
        await until(lambda: any(request["status"] == status for request in d.requests))
        club.now += 1
        with suppress(TimeoutError):
            await until(lambda: "Yellow drew" in club.text, seconds=5)
        assert await turns_played(club) >= 2


@pytest.fixture
async def daily(club):
    """A club with a daily post, just before midnight. Its channel is empty, and tomorrow's post is yet to come."""
    await post_daily_in(club, club.channel)
    await club.discord.delete_message(*club.public)
    await club.wait(DAY - club.now % DAY - 1)
    return club


async def reach_the_posts_time(club):
    await club.wait(1 + POSTS_SPREAD_OVER)


async def assert_it_stays_at_one_post(club):
    await club.restart()
    await wait_in_steps(club, 2 * HOUR, step=LONGEST_BACK_OFF)
    assert len(club.public) == 1


async def kill_while_posting(club, arrived):
    """Stop the bot in mid-request, and leave its database as it was at that moment, as a kill would."""
    reached, released = asyncio.Event(), asyncio.Event()

    async def hang():
        reached.set()
        await released.wait()

    club.discord.fail("POST", "/channels/*/messages", 503, after=arrived, then=hang)
    posting = asyncio.create_task(reach_the_posts_time(club))
    await until(reached.is_set)
    with closing(sqlite3.connect(club.database_url)) as live, closing(sqlite3.connect(":memory:")) as at_the_kill:
        live.backup(at_the_kill)
        posting.cancel()
        await asyncio.wait([posting])
        await club.stop()
        released.set()
        at_the_kill.backup(live)


@pytest.mark.parametrize("downtime", [5, HOUR])
@pytest.mark.parametrize("arrived", [False, True], ids=["request lost", "reply lost"])
async def test_a_daily_post_cut_short_by_a_kill_goes_out_once(daily, arrived, downtime):
    await kill_while_posting(daily, arrived)
    daily.now += downtime
    await daily.start()
    await wait_in_steps(daily, LONGEST_BACK_OFF, step=MINUTE)
    assert len(daily.public) == 1
    await assert_it_stays_at_one_post(daily)


async def test_a_daily_post_goes_out_as_soon_as_its_permission_is_back(daily):
    await daily.discord.set_bot_permissions(daily.channel, DEFAULT_PERMS & ~SEND)
    await daily.settled()
    await reach_the_posts_time(daily)
    await wait_in_steps(daily, 2 * HOUR, step=10 * MINUTE)
    assert daily.public == []
    await daily.discord.set_bot_permissions(daily.channel, DEFAULT_PERMS)
    await daily.settled()
    await daily.wait(1)
    assert len(daily.public) == 1
    await assert_it_stays_at_one_post(daily)


async def test_a_refused_daily_post_is_tried_again_after_a_quarter_of_an_hour(daily):
    daily.discord.fail("POST", "/channels/*/messages", 403, 50013)
    await reach_the_posts_time(daily)
    assert len(daily.refused) == 1
    await wait_in_steps(daily, FIRST_RETRY_OF_A_REFUSAL - MINUTE, step=MINUTE)
    assert daily.public == []
    await daily.wait(MINUTE + 1)
    assert len(daily.public) == 1
    await assert_it_stays_at_one_post(daily)


async def test_a_daily_post_outlasts_an_hour_of_failures(daily):
    daily.discord.fail("*", "/channels/*", 503, times=ALWAYS)
    await reach_the_posts_time(daily)
    await wait_in_steps(daily, HOUR, step=MINUTE)
    daily.discord.recover()
    await daily.wait(LONGEST_BACK_OFF)
    assert len(daily.public) == 1
    await assert_it_stays_at_one_post(daily)


async def test_a_daily_post_whose_reply_was_lost_is_not_repeated_once_its_nonce_is_forgotten(daily):
    daily.discord.fail("POST", "/channels/*/messages", 503, after=True)
    daily.discord.fail("*", "/channels/*", 503, times=ALWAYS)
    await reach_the_posts_time(daily)
    await wait_in_steps(daily, 10 * MINUTE, step=MINUTE)
    daily.discord.recover()
    await daily.wait(LONGEST_BACK_OFF)
    assert len(daily.public) == 1
    await assert_it_stays_at_one_post(daily)


@pytest.fixture
async def damaged(club):
    """A tournament in its first round, whose stored state cannot be read but still holds everybody's id."""
    night = await Night(club).open(4, pace="live")
    await night.press(club.ann, "Start")
    await club.database.execute("UPDATE tournaments SET state = substr(state, 1, length(state) - 1)")
    return night


async def test_an_entrant_of_an_unreadable_tournament_can_be_forgotten(club, damaged):
    entrant = damaged.people[1]
    it = await club.press(entrant, "Forget me", (await club.slash(entrant, "sorry forget")).message)
    assert "Nothing stored holds your id" in private(it)
    assert entrant["id"] not in await club.dump()


async def test_an_unreadable_tournament_does_not_block_the_channels_next(club, damaged):
    it = await club.slash(club.bob, "sorry tournament")
    assert "Signed up (0)" in text_of(answer_to(it))


async def test_the_games_of_an_unreadable_tournament_can_finish(club, damaged):
    (club.channel,) = club.discord.threads()
    await club.rig("1", red=["safe5", "home", "home"], blue=[S] * 3, yellow=[S] * 3, green=[S] * 3)
    await club.slash(await club.mover(), "move")
    await club.wait(5)
    assert await club.database.fetch("SELECT status FROM games") == [("finished",)]
    assert "wins!" in club.text


async def test_a_daily_post_goes_out_once_though_the_database_fails_to_note_it(club, monkeypatch):
    await post_daily_in(club, club.channel)
    with monkeypatch.context() as broken:
        broken.setattr("bot.features.learning.puzzles.post_store.change", mock.AsyncMock(side_effect=StoreError))
        await club.wait(DAY)
        await wait_in_steps(club, 30 * MINUTE, step=MINUTE)
    await club.wait(HOUR)
    assert len(club.public) == 2


async def test_the_daily_post_comes_back_after_a_long_time_out(club):
    await post_daily_in(club, club.channel)
    club.discord.time_out(club.guild)
    await wait_in_steps(club, 10 * DAY, step=12 * HOUR)
    club.discord.time_out(club.guild, on=False)
    await club.wait(DAY)
    assert len(club.public) == 2


async def test_a_result_with_a_damaged_log_is_shown_and_frees_its_channel(club):
    await club.begin(club.bob)
    await club.enter()
    await club.database.execute("UPDATE turns SET turn = '{' WHERE number = 0")
    await club.hurry()
    assert "wins" in club.text
    await club.slash(club.ann, "sorry new")
    assert (await club.table()).open


async def test_someone_who_is_forgotten_while_their_table_is_being_made_is_not_stored_again(club, monkeypatch):
    night = await Night(club).open(4)
    obtain = club.bot.core.threads.obtain

    async def forget_first(*arguments):
        await club.bot.core.privacy.forget(int(night.people[1]["id"]))
        return await obtain(*arguments)

    monkeypatch.setattr(club.bot.core.threads, "obtain", forget_first)
    await night.press(club.ann, "Start")
    await club.wait(MINUTE)
    assert await club.database.fetch("SELECT status FROM games") == [("playing",)]
    assert night.people[1]["id"] not in await club.dump()
