"""Playing from elsewhere: who may, where the bot cannot, and across servers and processes."""

import asyncio

import pytest

from bot.app import build_bot
from bot.config import Config
from bot.store.opener import open_database
from bot.table.clock import DAY, HOUR
from tests.support.club import Club, labels, until, with_verb
from tests.support.inbox import OPEN, heading, inbox, slow_game, table_in
from tests.support.loopback.wire import ATTACH, DEFAULT_PERMS, TOKEN, controls, text_of


async def hide(club, channel):
    await club.discord.hide_channel(club.discord.channels[channel.get("parent_id") or channel["id"]], club.ann)


async def time_out(club, channel):
    club.discord.time_out_member(club.guild, club.ann)


async def kick(club, channel):
    club.discord.kick(club.guild, club.ann)


async def remove_from_thread(club, channel):
    channel["_removed"] = [club.ann["id"]]


async def lock_thread(club, channel):
    channel["thread_metadata"]["locked"] = True


async def break_discord(club, channel):
    club.discord.fail("GET", "/guilds/*", 503, times=9)


@pytest.mark.parametrize(
    ("in_a_thread", "shut_out", "reason"),
    [
        (False, hide, "no access to its channel"),
        (True, hide, "no access to its channel"),
        (False, kick, "no access to its channel"),
        (True, remove_from_thread, "no access to its channel"),
        (True, lock_thread, "no access to its channel"),
        (False, time_out, "timed out"),
        (False, break_discord, "could not confirm"),
    ],
)
async def test_whoever_could_not_play_at_the_table_cannot_from_here(club, in_a_thread, shut_out, reason):
    thread = club.discord.add_thread(club.channel, private=True) | {"_shut_out": False} if in_a_thread else None
    if thread:
        club.discord.channels[thread["id"]] = thread
    channel = await slow_game(club, club.bob, thread)
    before = await table_in(club, channel)
    dm = club.discord.add_dm(club.ann)
    message = await inbox(club, place=dm)
    await shut_out(club, channel)
    await club.settled()
    await club.press(club.ann, "1 · ", message)
    assert await table_in(club, channel) == before
    assert "Nothing was played" in text_of(message)
    for shown in (message, await inbox(club, place=dm)):
        assert reason in text_of(shown) and not controls(shown) and not shown["attachments"]


async def test_a_hidden_channel_is_out_of_reach_from_its_own_server_too(club):
    await hide(club, await slow_game(club, club.bob))
    await slow_game(club, club.cat)
    message = await inbox(club)
    assert "bob" not in text_of(message)
    assert heading(message).endswith("cat") and "no access" in text_of(message) and "Skip" not in labels(message)


async def test_an_old_button_does_not_show_a_game_whose_channel_has_been_hidden_since(club):
    channel = await slow_game(club, club.bob, card="5 3 8 12 1", ways=["points"])
    message = await inbox(club)
    await club.press(club.ann, "Play the 5…", message)
    await hide(club, channel)
    await club.settled()
    await club.press(club.ann, "All plays", message)
    assert "no access" in text_of(message) and not controls(message) and not message["attachments"]


async def test_a_time_out_that_has_ended_bars_nobody(club):
    await slow_game(club, club.bob)
    club.discord.time_out_member(club.guild, club.ann, hours=-1)
    assert with_verb(await inbox(club, place=club.discord.add_dm(club.ann)), "inplay")


async def test_where_the_bot_can_only_answer_it_gives_the_link(club):
    group = await slow_game(club, club.bob, club.discord.add_guest_place(club.ann, club.bob))
    muted = await slow_game(club, club.cat)
    await club.discord.set_bot_permissions(muted, DEFAULT_PERMS & ~ATTACH)
    await club.settled()
    message = await inbox(club)
    assert text_of(message).count("play it at its table") == 2 and not controls(message)
    assert f"/@me/{group['id']}" in text_of(message) and f"/{muted['id']}" in text_of(message)


async def test_a_nickname_from_one_server_does_not_reach_another(club):
    channel = await slow_game(club, club.bob)
    club.discord.users[club.ann["id"]]["nick"] = "secret"
    place = club.discord.add_guest_place(club.ann, server=True)
    await club.press(club.ann, "1 · ", await inbox(club, place=place))
    assert "secret" not in str(await table_in(club, channel))


async def test_the_table_follows_when_another_process_serves_its_server(postgres):
    url = postgres.new_database("inbox")
    club = Club(url)
    club.discord.shards = 2
    club.config = Config(shard_count=2, shard_ids="0")
    club.discord.guilds.clear()
    club.guild = club.discord.add_guild(shard=1)
    async with club, open_database(url) as database:
        other = build_bot(database, lambda: club.now, Config(shard_count=2, shard_ids="1"))
        other._connection.guild_ready_timeout = 0.02
        await other.login(TOKEN)
        connection = asyncio.create_task(other.connect())
        await until(other.is_ready)
        own_tables, club.tables = club.tables, other.core.tables
        channel = await slow_game(club, club.bob)
        await other.schedule.tick()
        club.now += 2 * DAY  # for which the other process stands still, at no cost to Ann's reserve
        message = await inbox(club, place=club.discord.add_dm(club.ann))
        assert own_tables is club.bot.core.tables and club.bot.get_guild(int(club.guild["id"])) is None
        await club.press(club.ann, "1 · ", message)
        await club.wait(3)
        assert "ann, play your **5**" in club.text  # the process that took the play leaves the channel alone
        await other.schedule.tick()
        assert "bob, play your **3**" in club.text and club.pings == [[club.bob["id"]]]
        assert (await table_in(club, channel)).player(int(club.ann["id"])).reserve_used == 0
        await other.close()
        await connection


@pytest.mark.parametrize("fault", ["server", "board"])
async def test_a_play_from_here_during_an_outage_there_costs_no_reserve(club, fault):
    channel = await slow_game(club, club.bob)
    if fault == "server":
        await club.discord.set_available(club.guild, False)
        await club.settled()
    else:
        club.discord.fail("*", "/channels/*/messages*", 503, times=999)
        await club.wait(HOUR)
        await club.rig("5", **OPEN)
    await club.wait(2 * DAY)
    await club.press(club.ann, "1 · ", await inbox(club, place=club.discord.add_dm(club.ann)))
    table = await table_in(club, channel)
    assert table.awaited == int(club.bob["id"]) and table.player(int(club.ann["id"])).reserve_used == 0
