"""A deadline counts only the time in which people could see the bot and be heard by it."""

from collections import Counter

import pytest

from bot.table.clock import DAY, HOUR, MINUTE
from tests.support.loopback.wire import DEFAULT_PERMS, text_of
from tests.support.passing_time import wait_for_a_choice, wait_in_steps
from tests.support.puzzle import post_daily_in, solve
from tests.support.tournament import Night

ALWAYS = 10**6
TURN_SECONDS = {"fast": 30, "live": 3 * MINUTE}


async def go_down_for(club, seconds):
    await club.wait(10)  # long enough for the bot to have noted that it was up
    await club.restart(after=seconds)
    await club.wait(1)


async def test_a_round_does_not_run_out_while_discord_fails_every_request(club):
    night = await Night(club).open(4, rounds=1)
    await night.press(club.ann, "Start")
    await night.give_red_the_lead()
    club.discord.fail("*", "/channels/*", 503, times=ALWAYS)
    club.discord.fail("*", "/webhooks/*", None, times=ALWAYS)  # discord.py would really sleep after a 503 here
    await wait_in_steps(club, 31 * MINUTE, step=15)
    assert await club.database.fetch("SELECT status FROM games") == [("playing",)]
    assert await club.database.fetch("SELECT champion FROM tournaments") == [(None,)]

    club.discord.recover()
    await club.slash(club.eve, "sorry board")
    await wait_in_steps(club, MINUTE, step=5)
    assert await club.database.fetch("SELECT status FROM games") == [("playing",)]
    assert await club.database.fetch("SELECT champion FROM tournaments") == [(None,)]


async def test_a_day_of_downtime_does_not_break_a_puzzle_streak(club):
    await solve(club, club.ann)
    await go_down_for(club, 2 * DAY)
    assert "streak: 2 days" in text_of(await solve(club, club.ann))


async def test_downtime_does_not_use_up_the_daily_posts_week(club):
    await post_daily_in(club, club.channel)
    await go_down_for(club, 8 * DAY)
    assert len(club.public) == 2
    await wait_in_steps(club, 5 * DAY, step=DAY)
    assert len(club.public) == 7


async def test_downtime_does_not_use_up_a_challenges_hour(club):
    await club.slash(club.ann, "sorry new", opponent=club.bob)
    await club.wait(30 * MINUTE)
    await go_down_for(club, 2 * HOUR)
    await club.wait(29 * MINUTE)
    assert await club.database.fetch("SELECT status FROM games") == [("lobby",)]
    await club.wait(12 * MINUTE)  # the last of its hour, and any time to come back after a long gap
    assert "has lapsed" in text_of(club.public[-1])


async def test_downtime_does_not_use_up_a_sign_ups_week(club):
    night = await Night(club).open(4)
    await go_down_for(club, 8 * DAY)
    await club.wait(7 * DAY - HOUR)
    assert "Signed up (4)" in night.channel_text
    await club.wait(2 * HOUR)
    assert "has closed" in night.channel_text


async def test_downtime_does_not_use_up_the_pause_between_rounds(club):
    night = await Night(club).open(4)
    await night.press(club.ann, "Start")
    await night.play()
    await go_down_for(club, 5 * MINUTE)
    await club.wait(30)
    assert "Round 1 of 3 is over" in night.channel_text
    await club.wait(30)
    assert "Round 2 of 3" in night.channel_text


async def start_a_clock(club, pace):
    """Begin a game of Ann and Bob, and give its table at the first turn that waits for one of them."""
    await club.begin(club.bob, pace=pace)
    return await wait_for_a_choice(club)


def times_pinged(club):
    """By name. It reads the requests, since a ping is deleted once it has served."""
    posts = [request["body"] for request in club.discord.requests if request["method"] == "POST"]
    ids = [int(person) for body in posts for person in (body.get("allowed_mentions") or {}).get("users", ())]
    return Counter(club.people[person]["username"] for person in ids)


@pytest.mark.parametrize("gap", [11 * MINUTE, DAY])
@pytest.mark.parametrize("pace", TURN_SECONDS)
async def test_after_a_long_gap_the_players_are_pinged_once(club, pace, gap):
    before = await start_a_clock(club, pace)
    await go_down_for(club, gap)
    await club.wait(1)
    assert times_pinged(club) == {"ann": 1, "bob": 1}
    await go_down_for(club, 5)
    await wait_in_steps(club, 8 * MINUTE, step=MINUTE)
    waiting = "bob" if club.people[before.awaited] is club.ann else "ann"
    assert times_pinged(club)[waiting] == 1  # the player on turn may have had the usual reminder too


@pytest.mark.parametrize("gap", [11 * MINUTE, DAY])
@pytest.mark.parametrize("pace", TURN_SECONDS)
async def test_after_a_long_gap_the_player_on_turn_has_ten_minutes(club, pace, gap):
    before = await start_a_clock(club, pace)
    await go_down_for(club, gap)
    await wait_in_steps(club, 10 * MINUTE - 10, step=10)
    assert (await club.table()).history.turns == before.history.turns
    await wait_in_steps(club, 10 + TURN_SECONDS[pace], step=10)
    assert (await club.table()).history.turns > before.history.turns


@pytest.mark.parametrize("pace", TURN_SECONDS)
async def test_after_a_short_gap_nobody_is_pinged_and_the_clock_goes_on(club, pace):
    before = await start_a_clock(club, pace)
    await go_down_for(club, 9 * MINUTE)
    await club.wait(1)
    assert times_pinged(club) == {}
    await wait_in_steps(club, TURN_SECONDS[pace] - 10, step=10)
    assert (await club.table()).history.turns > before.history.turns


async def test_a_round_does_not_run_out_while_the_bot_is_not_allowed_to_post(club):
    night = await Night(club).open(4, rounds=1)
    await night.press(club.ann, "Start")
    await night.give_red_the_lead()
    await club.discord.set_bot_permissions(night.parent, 0)
    await club.settled()
    await wait_in_steps(club, 40 * MINUTE, step=MINUTE)
    await club.discord.set_bot_permissions(night.parent, DEFAULT_PERMS)
    await club.settled()
    await wait_in_steps(club, 5 * MINUTE, step=MINUTE)
    table = await club.table()
    assert table.open
    assert not any(seat.missed for seat in table.seats)
    assert sorted(map(int, club.pings[-1])) == sorted(table.users)


@pytest.mark.parametrize("offline", [False, True])
async def test_no_turn_is_lost_and_nothing_is_sent_while_the_bot_is_removed(club, offline):
    await club.bot.wait_until_ready()
    await club.begin(club.bob, pace="slow")
    before = await wait_for_a_choice(club)
    await club.wait(19 * HOUR)
    await club.discord.remove_bot(club.guild)
    await club.settled()
    await wait_in_steps(club, 4 * DAY, step=DAY)
    assert club.refused == []
    if offline:
        await club.stop()
        club.guild["_lacks_bot"] = False
        await club.start()
        await club.bot.wait_until_ready()
    else:
        await club.discord.add_bot_back(club.guild)
    await club.settled()
    await club.wait(4 * HOUR)
    table = await club.table()
    assert table.history.turns == before.history.turns
    assert "Due" in club.text


async def test_a_challenge_does_not_lapse_while_the_bot_is_removed(club):
    await club.bot.wait_until_ready()
    await club.slash(club.ann, "sorry new", opponent=club.bob)
    await club.discord.remove_bot(club.guild)
    await club.settled()
    await wait_in_steps(club, 2 * HOUR, step=HOUR)
    await club.discord.add_bot_back(club.guild)
    await club.settled()
    await club.wait(10 * MINUTE)
    await club.press(club.bob, "Accept")
    assert (await club.table()).game
