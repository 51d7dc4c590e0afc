"""Tournaments in the real bot, by its buttons."""

import pytest

from bot.app import ALL_TABLES
from bot.features.tournaments import store as tournaments
from bot.features.tournaments.state import ROUND_TIME, Stage
from bot.services.records import record_lines
from bot.store import games
from bot.store.opener import open_database
from bot.store.transfer import copy_all
from bot.table.clock import HOUR, MINUTE
from bot.table.state import Pace
from tests.support.club import Club, has_recap, labels, private
from tests.support.loopback.wire import CREATE_THREADS, DEFAULT_PERMS, SEND_IN_THREADS, text_of
from tests.support.released import play_out
from tests.support.tournament import Night


async def test_eleven_people_play_to_a_champion_beside_the_channels_own_game(database_url):
    async with Club(database_url) as club:
        night = await Night(club).open(11)
        assert "about **48 minutes**" in night.text and "Signed up (11)" in night.text
        await club.slash(club.bob, "sorry new")
        assert "Only the organiser" in private(await night.press(night.people[1], "Start"))
        await night.press(club.ann, "Start")
        threads = club.discord.threads()
        assert [len(club.discord.messages(thread)[-1]["_pings"]) for thread in threads] == [4, 4, 3]
        for number in (1, 2, 3):
            assert f"Round {number} of 3" in night.text and all(f"<#{t['id']}>" in night.text for t in threads)
            assert ("Final" in night.text) == (number == 3)
            await night.play()
            await club.restart()
            await (night.press(club.ann, "Next round now") if number == 1 else club.wait(MINUTE))
        await club.settled()
        event = await night.event()
        assert sum(row.points for row in event.standings) == 6 * 11 * 3 and club.discord.threads() == threads
        standings, _lobby, podium = club.public
        champion = club.people[event.champion]
        assert f"{champion['username']} is the champion!" in text_of(podium) and labels(standings) == ["All standings"]
        assert "Place 1" in podium["attachments"][0]["description"]
        assert "Tournament champion (×1)" in private(await club.slash(club.eve, "sorry stats", player=champion))
        assert sum(record.winner is not None for record in await club.verified_records()) == 9

        await club.press(champion, "Forget me", (await club.slash(champion, "sorry forget")).message)
        await club.wait(3)
        assert champion["id"] not in await club.dump() and "a former player" in night.text and len(club.public) == 3


async def test_the_message_follows_each_tables_leader_and_the_time_limit_places_them(club, monkeypatch):
    monkeypatch.setitem(ROUND_TIME, Pace.SLOW, HOUR)  # sooner than any turn runs out
    night = await Night(club).open(4, rounds=1, pace="slow")
    await night.press(club.ann, "Start")
    (club.channel,) = club.discord.threads()
    await club.enter()
    await club.rig("7", red=["home", 20, "start"], blue=["start"] * 3, yellow=["start"] * 3, green=["start"] * 3)
    leader = club.people[(await club.table()).seats[0].user]["username"]
    await club.wait(10 * MINUTE)
    assert f"**{leader}** leads" in night.text
    await club.wait(HOUR)
    assert f"{leader} is the champion" in text_of(club.discord.messages(night.parent)[-1])


async def test_downtime_does_not_use_up_a_round(club):
    night = await Night(club).open(4)
    await night.press(club.ann, "Start")
    await club.restart(after=2 * HOUR)
    await club.wait(1)
    assert (await night.event()).stage is Stage.ROUND and (await night.event()).deadline > club.now + 29 * MINUTE


async def test_a_deserted_table_and_a_deleted_thread_hold_nobody_up(club):
    night = await Night(club).open(11)
    await night.press(club.ann, "Start")
    deleted, played, deserted = (await night.event()).heats
    await night.play(slice(1, 2))
    await club.discord.delete_channel(club.discord.channels[str(deleted.thread)])
    await club.settled()
    assert "next round" in private(await night.press(club.eve, "Join"))
    await night.press(club.people[played.people[0]], "Leave")
    while (await night.event()).round == 1:
        await club.wait(1)  # a longer step would be spent on each forced card, which takes a second
    event = await night.event()
    assert club.now - 1_800_000_000 < 6 * MINUTE  # six missed turns, one more of grace, and the interval
    assert sum(row.points for row in event.standings) == 6 * 8
    seated = {person for heat in event.unfinished.values() for person in heat.people}
    assert seated == {*deleted.people, *played.people[1:], int(club.eve["id"])} and not seated & set(deserted.people)
    assert all(heat.game for heat in event.heats) and night.text.count("sitting out") == 4


async def test_ending_early_keeps_the_standings_and_frees_the_open_games(club):
    night = await Night(club).open(8)
    asked_too_soon = (await night.press(club.ann, "End early")).message
    await night.press(club.ann, "Start")
    await night.play(slice(1))
    await club.press(club.ann, "End the tournament", asked_too_soon)
    assert (await night.event()).open
    await club.press(club.mod, "End the tournament", (await night.press(club.mod, "End early")).message)
    await club.wait(0)
    event = await night.event()
    assert event.champion is None and "is the champion" not in text_of(club.public[-1])
    assert all(club.people[person]["username"] in text_of(club.public[-1]) for person in event.heats[0].people)
    table = (await games.open_in(club.database, event.heats[1].thread)).table
    assert table.tournament_slot is None


async def test_missing_permissions_are_named_at_once_or_when_they_go(club):
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS & ~CREATE_THREADS)
    assert "Create Public Threads" in private(await club.slash(club.ann, "sorry tournament"))
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS)
    night = await Night(club).open(4)
    assert "a tournament already" in private(await club.slash(club.bob, "sorry tournament"))
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS & ~CREATE_THREADS)
    await night.press(club.ann, "Start")
    assert "Create Public Threads" in night.text
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS)
    await club.wait(10)
    assert "Create Public Threads" not in night.text and len(club.discord.threads()) == 1


async def test_a_tournament_is_copied_whole(club, postgres):
    night = await Night(club).open(5)
    await night.press(club.ann, "Start")
    event = await night.event()
    async with open_database(postgres.new_database("night")) as copy:
        await copy_all(club.database, copy, ALL_TABLES)
        assert (await tournaments.find(copy, event.id)).tournament == event
        assert len([line async for line in record_lines(copy, None)]) == 2


async def test_a_no_show_who_is_left_alone_at_a_table_still_has_a_clock(club):
    night = await Night(club).open(8)
    await night.press(club.ann, "Start")
    await night.play(slice(1))
    *leavers, no_show = (heat := (await night.event()).heats[1]).people
    club.channel, began = club.discord.channels[str(heat.thread)], club.now
    for person in leavers:
        await club.slash(club.people[person], "sorry leave")
    assert "I’m back" in labels(club.board) and "Take the free seat" not in labels(club.board)
    assert "keeps its players" in private(await club.slash(club.eve, "sorry join"))
    while (event := await night.event()).stage is Stage.ROUND:
        await club.wait(1)
    assert club.now - began < 3 * MINUTE and no_show not in event.active and not event.heats[1].scores[-1].points


async def test_a_deleted_message_comes_back_when_asked_for_but_not_after_the_end(club):
    night = await Night(club).open(4, rounds=1)
    await club.discord.delete_message(night.message)
    await club.slash(club.bob, "sorry tournament")
    assert club.public == [night.message]
    await night.press(club.ann, "Start")
    await night.play()
    await club.discord.delete_message(night.message)
    await club.press(club.ann, "Forget me", (await club.slash(club.ann, "sorry forget")).message)
    await club.wait(5)
    assert ["is the champion" in text_of(message) for message in club.discord.messages(night.parent)] == [True]


async def test_a_game_won_at_the_time_limit_is_rated_and_in_stats_review_and_export(database_url):
    async with Club(database_url) as club:
        night = await Night(club).open(4, rounds=1)
        await night.press(club.ann, "Start")
        (club.channel,) = club.discord.threads()
        while (table := await club.table()).history.turns < 30:
            await (club.tap(club.people[table.awaited]) if table.awaited else club.wait(1))
        await club.wait(30 * MINUTE)
        assert "time ran out" in club.text and "Ratings" in club.text and has_recap(club.board)
        champion = club.people[(await night.event()).champion]
        assert "Games: 1 · Wins: 1" in private(await club.slash(champion, "sorry stats"))
        assert "Your game" in private(await club.slash(champion, "sorry review"))
        assert (await club.slash(champion, "sorry export")).message["attachments"]
        (record,) = await club.verified_records()
        assert record.winner is not None and record.seed and not record.conceded


async def test_tournaments_that_are_due_together_all_open_their_tables_at_once(club):
    for _ in range(4):
        club.channel = club.discord.add_channel(club.guild)
        await club.press(club.ann, "Start", (await Night(club).open(5)).message)
        await club.wait(20)
    playing = "SELECT channel, id FROM games WHERE status = 'playing'"
    for channel, game in await club.database.fetch(playing):
        await club.tables.change(channel, game, play_out)
    await club.restart()
    await club.wait(2 * MINUTE)
    assert len(await club.database.fetch(playing)) == 8


@pytest.mark.parametrize(
    ("lost", "advice"),
    [(CREATE_THREADS, "Create Public Threads"), (SEND_IN_THREADS, "Messages in Threads"), (0, "tables will open")],
)
async def test_tables_open_within_a_minute_of_the_advice_being_followed(club, lost, advice):
    night, room = await Night(club).open(4), club.discord.max_active_threads
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS & ~lost)
    club.discord.max_active_threads = room if lost else 0
    await club.settled()
    await night.press(club.ann, "Start")
    for _ in range(11):
        await club.wait(MINUTE)
    assert advice in night.text and not club.discord.threads() and not (lost and club.refused)
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS)
    club.discord.max_active_threads = room
    await club.settled()
    await club.wait(MINUTE)
    assert advice not in night.text and (await night.event()).heats[0].game


async def test_a_thread_that_replaces_a_deleted_one_has_a_name_of_its_own(club):
    night = await Night(club).open(5)
    await night.press(club.ann, "Start")
    await night.play()
    await club.discord.delete_channel(club.discord.threads()[0])
    await club.settled()
    await club.wait(MINUTE)
    assert len({thread["name"] for thread in club.discord.threads()}) == 2


async def test_a_result_that_a_crash_kept_back_goes_out_before_the_next_board(database_url):
    async with Club(database_url) as club:
        night = await Night(club).open(4, pace="live")  # so that no forced card moves the new board down
        await night.press(club.ann, "Start")
        (heat,), (thread,) = (await night.event()).heats, club.discord.threads()
        await club.tables.change(heat.thread, heat.game, play_out, leave_to_loop=True)
        await club.restart()
        await club.wait(0)
        await night.press(club.ann, "Next round now")
        await club.restart()  # after which the old board is not known to be in view, and would be posted anew
        await club.wait(3)
        result, board = (message for message in club.discord.messages(thread) if labels(message))
        assert "wins!" in text_of(result) and "Options" in labels(board)
