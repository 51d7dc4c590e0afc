"""Pace, absence and expiry. The clock is injected, and nothing here sleeps."""

import asyncio

import pytest

from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.state import By, Status
from tests.support.club import another_table, answer_to, labels, private
from tests.support.loopback.wire import CREATE_THREADS, DEFAULT_PERMS, text_of
from tests.support.positions import S

OPEN = {"red": [5, 20, S], "yellow": [40, 50, S]}


async def test_live_pings_at_thirty_seconds_and_plays_at_three_minutes(club):
    await club.begin(club.bob)
    assert f"<t:{int(club.now) + 180}:R>" in club.text
    board = club.snapshot()
    await club.wait(29)
    assert club.pings == []
    await club.wait(1)
    assert club.pings == [[club.ann["id"]]] and club.board == board
    await club.wait(149)
    assert (await club.table()).history.turns == 0 and len(club.public) == 2
    await club.wait(1)
    assert (await club.table()).history.recent[0].by is By.CLOCK and "Time ran out" in club.text
    assert [message["id"] for message in club.public] == [board["id"]]


async def test_a_ping_goes_once_it_has_served(club):
    await club.begin(club.bob)
    await club.wait(30)
    await club.press(club.ann, "Draw")
    assert len(club.public) == 1


async def test_there_is_no_clock_for_one_person_or_at_pace_none_or_in_a_pause(club):
    await club.begin(computers=1)
    await club.slash(club.ann, "sorry new", club.other_channel, pace="none")
    await club.slash(club.bob, "sorry join", club.other_channel)
    await club.slash(club.bob, "sorry start", club.other_channel)
    thread = club.discord.add_thread(club.channel)
    for person, command in ((club.ann, "new"), (club.bob, "join"), (club.bob, "start"), (club.bob, "pause")):
        await club.slash(person, f"sorry {command}", thread)
    requests = len(club.discord.requests)
    await club.wait(29 * DAY)
    assert len(club.discord.requests) == requests
    assert "paused" in private(await club.slash(club.bob, "draw", thread))


@pytest.mark.parametrize("casual", [True, False])
async def test_any_player_can_change_the_pace_but_a_rated_game_needs_consent(club, casual):
    await club.begin(club.bob, pace="none", casual=casual)
    await club.wait(HOUR)
    await club.choose(club.bob, "pace", "live", message=(await club.press(club.bob, "Options")).message)
    if not casual:
        await club.press(club.ann, "Agree to the pace")
    await club.wait(179 + HOUR * casual)  # without her consent, Ann is called back first
    assert (await club.table()).history.turns == 0
    await club.wait(1)
    assert (await club.table()).history.turns == 1


async def test_a_call_back_is_not_sent_during_a_pause_nor_taken_down_by_one(club):
    await club.begin(club.bob, pace="slow", casual=True)
    await club.enter()
    await club.slash(club.ann, "sorry pause")
    await club.choose(club.ann, "pace", "live")
    assert club.pings == []
    await club.press(club.ann, "Resume")
    (ping,) = [message for message in club.public if "goes on" in text_of(message)]
    await club.slash(club.ann, "sorry pause")
    await club.press(club.ann, "Resume")
    assert ping in club.public and ping["_pings"] == [club.bob["id"]]


async def test_slow_draws_for_the_player_pings_once_and_folds_other_turns(club):
    await club.begin(club.bob, club.cat, pace="slow")
    await club.slash(club.cat, "sorry leave")
    await club.rig("5", top="3 5 5 5", blue=[S, S, S], **OPEN)
    await club.press(club.ann, "1 · ")
    assert club.pings == [[club.bob["id"]]] and len(club.public) == 2
    assert (
        club.public[1]["content"]
        == f"<@{club.bob['id']}>, it’s your turn in Sorry! against ann and the computer. Your card is 5."
    )
    assert "Blue drew **3**" in club.text and "play your **5**" in club.text
    await club.slash(club.eve, "sorry board")
    call = club.public[0]
    await club.wait(18 * HOUR)
    assert call not in club.public and club.public[1]["content"].endswith("you start to use your reserve of 3 days.")
    await club.wait(77 * HOUR)
    assert club.pings == [[club.bob["id"]]] and len(club.public) == 2
    await club.wait(HOUR)
    assert "Time ran out" in club.text and club.pings == [[club.ann["id"]]] and len(club.public) == 2


async def test_a_whole_slow_game_leaves_its_result_and_one_ping(club):
    await club.begin(club.bob, computers=1, pace="slow", ways=["quick"])
    await club.finish()
    assert len(club.public) == 2 and "is over" in club.public[1]["content"] and len(await club.verified_records()) == 1


async def test_downtime_never_counts_against_anyone(club):
    await club.begin(club.bob)
    await club.wait(100)
    await club.restart(after=9 * MINUTE)
    await club.wait(79)
    assert (await club.table()).history.turns == 0 and f"<t:{int(club.now) + 1}:R>" in club.text
    await club.wait(1)
    assert (await club.table()).history.turns == 1


async def test_a_disconnected_shard_runs_no_clock(club):
    await club.begin(club.bob)
    await club.bot.on_shard_disconnect(0)
    await club.wait(9 * MINUTE)
    await club.bot.on_shard_resumed(0)
    await club.wait(20)
    assert (await club.table()).history.turns == 0 and len(club.public) == 1


async def test_a_move_racing_its_own_timeout_is_one_turn(club):
    await club.begin(club.bob)
    await club.rig("5", **OPEN)
    await club.wait(30)
    club.now += 150
    await asyncio.gather(club.press(club.ann, "1 · ", club.snapshot()), club.bot.schedule.tick())
    assert (await club.table()).history.turns == 1 and len(club.public) == 1


async def test_where_there_can_be_another_table_a_newcomer_leaves_a_game_alone_for_a_day(club):
    await club.begin(computers=1)
    await club.wait(23 * HOUR)
    assert labels((await club.slash(club.eve, "sorry new")).message) == ["Open another table"]
    for person in (club.ann, club.mod):
        assert "Replace it" in labels((await club.slash(person, "sorry new")).message)
    await club.wait(HOUR)
    offer = (await club.slash(club.eve, "sorry new")).message
    assert "Replace it" in labels(offer)
    await club.tap(club.ann)
    await club.wait(1)
    await club.wait(2 * HOUR)
    assert labels(answer_to(await club.press(club.eve, "Replace it", offer))) == ["Open another table"]
    assert (await club.table()).status is Status.PLAYING


async def test_someone_who_can_open_no_more_tables_is_offered_a_stalled_games_place(club, monkeypatch):
    monkeypatch.setattr("bot.chat.handlers.opening.MAX_HOSTED_THREADS", 1)
    await club.begin(computers=1)
    await club.wait(2 * HOUR)
    await another_table(club, club.eve)
    assert "Replace it" in labels((await club.slash(club.eve, "sorry new")).message)


async def test_with_no_threads_anyone_may_replace_a_game_that_has_stood_still_for_an_hour(club):
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS & ~CREATE_THREADS)
    await club.begin(club.bob, pace="none")
    await club.wait(HOUR - 1)
    assert "already has a game" in private(await club.slash(club.eve, "sorry new"))
    await club.wait(1)
    too_late = (await club.slash(club.cat, "sorry new")).message
    await club.press(club.eve, "Replace it", (await club.slash(club.eve, "sorry new", rules="classic")).message)
    table = await club.table()
    assert (table.host, table.rules.name) == (int(club.eve["id"]), "classic")
    assert "took its place" in text_of(club.public[0]) and len(club.public) == 2
    assert "already has a lobby" in private(await club.press(club.cat, "Replace it", too_late))


@pytest.mark.parametrize("pace", ["live", "slow"])
async def test_pausing_and_resuming_pings_nobody_again(club, pace):
    await club.begin(club.bob, pace=pace, casual=True)
    await club.rig("5", top="5", **OPEN)
    club.discord.requests.clear()
    await club.press(club.ann, "1 · ")
    await club.wait(30)
    for _ in range(20):
        await club.wait(5)
        await club.slash(club.ann, "sorry pause")
        await club.slash(club.ann, "sorry resume")
    assert sum("your turn" in str(request["body"]) for request in club.discord.requests) == 1


async def test_no_clock_runs_while_discord_has_the_server_unavailable(club):
    await club.begin(club.bob)
    await club.wait(100)
    await club.discord.set_available(club.guild, False)
    await club.settled()
    for _ in range(3):
        await club.wait(3 * MINUTE)
    await club.discord.set_available(club.guild, True)
    await club.settled()
    await club.restart()
    await club.wait(79)
    assert (await club.table()).history.turns == 0
    await club.wait(1)
    assert (await club.table()).history.turns == 1


@pytest.mark.parametrize("restart", [False, True])
async def test_computers_play_on_when_the_system_clock_is_set_back(club, restart):
    await club.begin(computers=3)
    await club.wait(20)
    while await club.mover():
        await club.tap(club.ann)
    for _ in range(60):
        await club.press(club.ann, "Chances")
    await (club.restart(after=-HOUR) if restart else club.wait(-HOUR))
    for _ in range(4):
        await club.wait(1)
    assert await club.mover() is club.ann and "Chance of winning" in private(await club.press(club.ann, "Chances"))
