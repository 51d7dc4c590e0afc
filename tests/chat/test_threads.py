"""More tables, in threads of the bot's own."""

import asyncio
import copy

import pytest

from bot.table.clock import MINUTE
from bot.table.state import Pace
from tests.support.club import Club, another_table, labels, private
from tests.support.loopback.wire import CREATE_THREADS, DEFAULT_PERMS, VIEW, text_of


def lines(club, channel):
    return [text_of(m) for m in club.discord.messages(channel) if not labels(m)]


async def test_another_table_keeps_its_options_and_its_line_ends_with_the_result(club):
    await club.begin(club.bob)
    parent, told = club.channel, await another_table(club, club.cat, rules="classic", pace="slow", colour="red")
    (club.channel,) = club.discord.threads()
    link, table = f"<#{club.channel['id']}>", await club.table()
    assert link in private(told) and club.channel["type"] == 11
    assert (table.rules.name, table.options.pace, table.users) == ("classic", Pace.SLOW, [int(club.cat["id"])])
    await club.settled()
    assert lines(club, parent) == [f"🎲 cat has opened a table of Sorry! in {link}"]

    await club.restart()
    await club.press(club.dan, "Join")
    await club.press(club.dan, "Start")
    await club.enter()
    await club.press(club.dan, "Resign", (await club.slash(club.dan, "sorry resign")).message)
    assert lines(club, parent) == [f"🏆 Red (cat) wins! {link}"]


async def test_join_at_a_full_table_offers_another(club):
    await club.slash(club.ann, "sorry new")
    for person in (club.bob, club.cat, club.dan):
        await club.press(person, "Join")
    await club.press(club.eve, "Open another table", (await club.press(club.eve, "Join")).message)
    assert "eve · host" in text_of(club.discord.messages(club.discord.threads()[0])[0])


async def test_a_double_press_makes_one_thread(club):
    await club.begin(club.bob)
    offer = (await club.slash(club.cat, "sorry new")).message
    await asyncio.gather(*(club.press(club.cat, "Open another table", copy.deepcopy(offer)) for _ in range(2)))
    assert len(club.discord.threads()) == 1 and len(await club.verified_records()) == 2


async def test_a_quiet_thread_is_archived_and_used_again(club):
    await club.slash(club.ann, "sorry new")
    await another_table(club, club.cat)
    (thread,) = club.discord.threads()
    await club.wait(30 * MINUTE)
    assert club.discord.threads(active=True) == [thread]
    await club.slash(club.cat, "sorry leave", thread)
    await club.wait(10 * MINUTE)
    assert club.discord.threads(active=True) == [] and lines(club, club.channel) == []
    await club.restart()
    await another_table(club, club.cat)
    assert club.discord.threads() == club.discord.threads(active=True) == [thread]
    assert "cat · host" in text_of(club.discord.messages(thread)[-1])


async def test_a_thread_that_was_deleted_unseen_is_not_used_again(club):
    await club.slash(club.ann, "sorry new")
    await another_table(club, club.cat)
    await club.slash(club.cat, "sorry leave", gone := club.discord.threads()[0])
    await club.stop()
    await club.discord.delete_channel(gone)
    await club.start()
    told = await another_table(club, club.cat)
    assert f"<#{club.discord.threads()[0]['id']}>" in private(told)


async def test_a_thread_whose_making_was_never_confirmed_is_adopted(club):
    await club.slash(club.ann, "sorry new")
    club.discord.fail("POST", "/channels/*/threads", 503, after=True)
    assert "nothing was opened" in private(await another_table(club, club.cat))
    await club.restart()
    assert "Your table is ready" in private(await another_table(club, club.cat))
    assert len(club.discord.threads()) == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 403, "code": 50013}, "Create Public Threads"),
        ({"status": 400, "code": 160006}, "all the active threads"),
        ({"status": 429, "retry_after": 280}, "slow to make a thread"),
    ],
)
async def test_a_refused_or_slow_thread_gets_a_clear_answer(club, fault, cause, monkeypatch):
    monkeypatch.setattr("bot.chat.delivery.threads.MAKE_SECONDS", 1 if "retry_after" in fault else 60)
    await club.slash(club.ann, "sorry new")
    club.discord.fail("POST", "/channels/*/threads", **fault)
    assert cause in private(await another_table(club, club.cat))
    assert len(await club.verified_records()) == 1


async def test_a_server_can_put_every_game_in_a_thread_and_loses_nothing_without_the_permission(club):
    await club.press(club.mod, "A thread for each game", (await club.slash(club.mod, "sorry settings")).message)
    assert "Your table is ready" in private(await club.slash(club.ann, "sorry new"))
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS & ~CREATE_THREADS)
    assert "Create Public Threads" in private(await club.slash(club.bob, "sorry new"))
    assert "bob · host" in club.text and club.refused == []


async def test_games_lists_what_its_reader_could_join_or_watch(club):
    d = club.discord
    hidden = d.add_channel(club.guild)
    hidden["permission_overwrites"].append({"id": club.guild["id"], "type": 0, "allow": "0", "deny": str(VIEW)})
    await club.restart()
    await club.begin(club.bob)
    await another_table(club, club.cat)
    await club.slash(club.dan, "sorry new", hidden)
    await club.slash(club.dan, "sorry new", club.other_channel, opponent=club.mod)
    lobbies, live = private(await club.slash(club.eve, "sorry games")).split("### Lobbies")[1].split("### Games")
    assert f"/{d.threads()[0]['id']}/" in lobbies and lobbies.count("https") == 1 and "3 seats are free" in lobbies
    assert f"/{club.channel['id']}/" in live and live.count("https") == 1
    assert "a challenge to you" in private(await club.slash(club.mod, "sorry games"))


async def test_a_rate_limit_with_room_left_holds_up_no_thread(tmp_path):
    async with Club(str(tmp_path / "sorry.db"), rate_limits=True) as club:
        await club.slash(club.ann, "sorry new")
        for person in (club.bob, club.cat):
            assert "Your table is ready" in private(await another_table(club, person))
