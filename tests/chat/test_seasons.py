"""Seasons, and what the settings say of a server's activity."""

import re
from contextlib import aclosing

import pytest

from bot.features.moderation.service import Bars
from bot.features.tournaments.store import TournamentForm
from bot.store.opener import _connect, open_database
from bot.table.clock import DAY
from tests.support.club import Club, labels, private
from tests.support.learning import carelessly
from tests.support.loopback.wire import text_of
from tests.support.released import club_as_it_was
from tests.support.tournament import Night, open_season, season_table


async def hold_a_night(club):
    """Return the people in the order of their places."""
    night = Night(club)
    await club.slash(club.ann, "sorry tournament", rounds=1)
    for person in (club.ann, club.bob, club.cat, club.dan, club.eve):
        await night.press(person, "Join")
    await night.press(club.ann, "Start")
    await night.play(how=carelessly)
    await club.wait(60)
    event = await night.event()
    return [club.people[row.person] for row in event.standings]


async def ask_to_close(club):
    return club.snapshot_of((await club.press(club.mod, "Close the season", await open_season(club, club.mod))).message)


async def test_closing_a_season_posts_its_podium_keeps_its_table_and_leaves_ratings(database_url):
    async with Club(database_url) as club:
        assert "Close the season" not in labels(await open_season(club, club.mod))
        places = await hold_a_night(club)
        points = dict(zip((person["username"] for person in places), (10, 7, 5, 3, 1), strict=True))
        assert await season_table(club) == points
        assert "Close the season" not in labels(await open_season(club, club.ann))
        ratings = await club.database.fetch("SELECT * FROM players ORDER BY person")
        question, again = await ask_to_close(club), await ask_to_close(club)
        await club.press(club.mod, "Close the season", question)
        assert "already been closed" in private(await club.press(club.mod, "Close the season", again))
        assert f"{places[0]['username']} is the champion of Sorry! season 1" in text_of(club.public[-1])
        assert club.pings[-1] == sorted(person["id"] for person in places[:3])
        assert await club.database.fetch("SELECT * FROM players ORDER BY person") == ratings
        assert all(row[-1] for row in ratings)

        await club.restart()
        assert await season_table(club) == {}
        assert f"👑 {places[0]['username']} · season 1" in text_of(await open_season(club, club.ann))
        await hold_a_night(club)
        assert sum((await season_table(club)).values()) == 26
        assert await season_table(club, "Season 1") == points
        closed = (await club.press(club.ann, "Season 1", await open_season(club, club.ann))).message
        again = (await club.press(club.ann, "Post it here", closed)).message
        assert (len(again["attachments"]), again["_pings"]) == (1, [])
        assert "<@" not in text_of(again)

        await club.press(places[0], "Forget me", (await club.slash(places[0], "sorry forget")).message)
        assert places[0]["id"] not in await club.dump()
        assert "👑 a former player · season 1" in text_of(await open_season(club, club.mod))
        assert sorted((await season_table(club, "Season 1")).values()) == [1, 3, 5, 7]


async def test_a_tournament_that_is_ended_early_gives_no_points(club):
    night = await Night(club).open(4)
    await night.press(club.ann, "Start")
    await night.play()
    await club.press(club.ann, "End the tournament", (await night.press(club.ann, "End early")).message)
    assert await season_table(club) == {}


async def test_tournaments_of_the_last_release_count_in_the_first_season(database_url):
    async with await club_as_it_was("schema_2", database_url) as club:
        club.channel = club.channels["tournament"]
        night = Night(club)
        await night.play()
        await club.wait(DAY)
        await night.play()
        ((titles,),) = await club.database.fetch("SELECT count(champion) FROM tournaments")
        assert titles
        assert f"After {titles} tournament" in text_of(await open_season(club, club.ann))


@pytest.mark.parametrize("season", [False, True])
async def test_being_taken_off_the_leaderboard_lasts_until_it_is_undone(club, season):
    async def listed():
        page = (
            await open_season(club, club.mod) if season else (await club.slash(club.mod, "sorry leaderboard")).message
        )
        return "bob" in text_of(page)

    await hold_a_night(club)
    board = (await club.slash(club.mod, "sorry leaderboard")).message
    await club.press(
        club.mod, "Take them off", (await club.choose(club.mod, "unrank", club.bob["id"], message=board)).message
    )
    forgotten = await club.press(club.bob, "Forget me", (await club.slash(club.bob, "sorry forget")).message)
    assert "Only your id stays" in private(forgotten)
    await hold_a_night(club)
    assert not await listed()
    panel = await club.press(club.mod, "Put someone back", (await club.slash(club.mod, "sorry leaderboard")).message)
    await club.choose(club.mod, "relist", club.bob["id"], message=panel.message)
    assert await listed()


async def test_settings_count_this_weeks_and_this_months_games_and_players(database_url):
    async with Club(database_url) as club:
        for opponent, days_later in ((club.bob, 25), (club.cat, 8), (club.dan, 0), (club.dan, 0)):
            await club.begin(opponent)
            await club.hurry()
            await club.wait(days_later * DAY)
        settings = private(await club.slash(club.mod, "sorry settings"))
        assert "7 days): 2 games, 2 players" in settings
        assert "30 days): 3 games, 3 players" in settings


async def test_past_champions_go_by_when_they_won_and_not_by_when_it_was_opened(club):
    await club.slash(club.mod, "sorry tournament", club.other_channel, rounds=1)
    await hold_a_night(club)
    await club.wait(DAY)
    club.channel = club.other_channel
    night = Night(club)
    await night.sign_up(4)
    await night.press(club.mod, "Start")
    ((channel, game),) = await club.database.fetch("SELECT channel, id FROM games WHERE status = 'playing'")
    await club.tables.change(channel, game, carelessly)
    later, earlier = map(int, re.findall(r"<t:(\d+):D>", text_of(await open_season(club, club.ann))))
    assert later > earlier


async def test_a_title_that_the_release_gave_to_a_leader_counts_even_after_they_are_forgotten(database_url):
    club = await club_as_it_was("schema_2", database_url)
    async with open_database(database_url, write=False) as old:
        ((state,),) = await old.fetch("SELECT state FROM tournaments")
    ended_early = state.replace('"stage":"round"', '"stage":"over"')
    leader = TournamentForm.read(ended_early).standings[0].person
    async with aclosing(await _connect(database_url, create=True)) as old:
        await old.execute("UPDATE tournaments SET open = 0, due = NULL, champion = ?, state = ?", leader, ended_early)
    async with club:
        club.channel = club.channels["tournament"]
        before = await season_table(club)
        champion = club.people[leader]
        assert before.pop(champion["username"]) == 10
        await club.press(champion, "Forget me", (await club.slash(champion, "sorry forget")).message)
        assert await season_table(club) == before != {}


async def test_only_manage_server_closes_a_season(club):
    await hold_a_night(club)
    question = await ask_to_close(club)
    club.discord.users[club.mod["id"]]["permissions"] = club.discord.users[club.ann["id"]]["permissions"]
    assert "Manage Server" in private(await club.press(club.mod, "Close the season", question))
    assert await club.database.fetch("SELECT * FROM seasons") == []


async def test_someone_barred_is_off_a_seasons_table_and_for_good_if_it_closes_meanwhile(club):
    first, second, *others = await hold_a_night(club)
    server, bars = int(club.guild["id"]), Bars(club.tables, ())
    await bars.bar(server, int(first["id"]))
    await club.restart()
    await club.press(club.mod, "Close the season", await ask_to_close(club))
    assert f"{second['username']} is the champion" in text_of(club.public[-1])
    await bars.lift(server, int(first["id"]))
    await bars.bar(server, int(second["id"]))
    await club.restart()
    assert list(await season_table(club, "Season 1")) == [person["username"] for person in others]


async def test_someone_forgotten_has_no_place_in_a_season_that_closes_later(club):
    first, *others = await hold_a_night(club)
    await club.press(first, "Forget me", (await club.slash(first, "sorry forget")).message)
    await club.press(club.mod, "Close the season", await ask_to_close(club))
    places = await club.database.fetch("SELECT person FROM season_places ORDER BY place")
    assert places == [(int(person["id"]),) for person in others]
