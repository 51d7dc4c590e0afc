"""The end of a game: the recap, ratings, rematches, records and privacy."""

import asyncio
import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from bot.app import ALL_TABLES
from bot.features.standings import store as players
from bot.services.records import record_lines
from bot.table.clock import DAY, HOUR
from bot.table.ratings import Skill, rate
from bot.table.state import Status
from engine import Colour
from engine.cards import seed_hash
from engine.records import read_record
from tests.support.club import Club, labels, private
from tests.support.loopback.wire import text_of
from tests.support.positions import H, S


async def ratings(club):
    rows = await club.database.fetch("SELECT person, rating, rated FROM players WHERE rating IS NOT NULL")
    return {club.people[person]["username"]: (rating, rated) for person, rating, rated in rows}


async def everything_stored(club):
    return repr([await club.database.fetch(f"SELECT * FROM {table.name}") for table in ALL_TABLES])


@pytest.fixture
async def finished(database_url):
    async with Club(database_url) as club:
        await club.begin(club.bob, ways=["quick"])
        club.fingerprint = re.search(
            r"`([0-9a-f]{64})`", private(await club.press(club.eve, "Fair shuffle", await club.options(club.eve)))
        )[1]
        await club.hurry()
        yield club


async def test_the_final_message_and_the_record_prove_the_shuffle(finished):
    club, table = finished, await finished.table()
    assert all(part in club.text for part in ("🥇", "🥈", "Skill", "Ratings"))
    details = private(await club.press(club.eve, "Details"))
    assert seed_hash(re.search(r"Seed: `(\w+)`", details)[1]) == club.fingerprint and club.fingerprint in details
    assert "Luck is what" in details and not re.search(r"[0-9a-f]{32}", club.text)
    assert [bool(file["description"]) for file in club.board["attachments"]] == [True, True]
    (file,) = (await club.slash(club.eve, "sorry export")).message["attachments"]
    assert read_record(club.discord.files[file["id"]].decode()).winner is table.game.winner

    winner = club.people[table.mover.user]["username"]
    rated = await ratings(club)
    assert all((rating > 1000) == (name == winner) and games == 1 for name, (rating, games) in rated.items())
    await club.restart(after=DAY)
    await club.wait(DAY)
    assert await ratings(club) == rated and len(rated) == 2


async def test_forget_removes_an_id_everywhere_and_leaves_games_whole(finished):
    club = finished
    await club.press(club.bob, "Rematch")
    await club.press(club.ann, "Accept")
    await club.slash(club.ann, "sorry new", club.discord.add_dm(club.ann))
    await club.slash(club.bob, "sorry new", club.other_channel, first=club.ann)
    before = await club.verified_records()
    assert club.ann["id"] in await everything_stored(club)
    await club.press(club.ann, "Forget me", (await club.slash(club.ann, "sorry forget")).message)
    assert club.ann["id"] not in await everything_stored(club)
    for file in Path().glob("sorry.db*"):
        assert club.ann["id"].encode() not in file.read_bytes()
    assert await club.verified_records() == [*before[:2], before[3]]
    assert set(await ratings(club)) == {"bob"}
    assert (await club.finish()).status is Status.FINISHED
    assert "30 days" in private(await club.slash(club.ann, "sorry privacy"))


async def test_a_rematch_happens_once_rotates_and_counts_the_series_and_its_points(club):
    await club.begin(club.bob, ways=["quick", "points"], pace="none")
    first = await club.finish()
    final = club.snapshot()
    assert "people who played" in private(await club.press(club.eve, "Rematch"))
    await asyncio.gather(club.press(club.ann, "Rematch", final), club.press(club.bob, "Rematch", final))
    await club.wait(0)
    table = await club.table()
    assert (table.first, table.options, table.series.number) == (Colour.YELLOW, first.options, 2)
    assert len(club.public) == 2 and club.public[0] == final
    second = await club.finish()
    assert sum(second.series.wins) == 2 and "Series after 2 games" in club.text
    scored = [int(n) for n in re.findall(r"\*\*(\d+)\*\* points", club.text)]
    in_all = map(int, re.findall(r"\d+", re.search("Points in all: .*", club.text)[0]))
    assert sum(in_all) == sum(scored) + sum(first.series.points)
    assert "Another game" in private(await club.press(club.ann, "Rematch", final))


async def test_replay_posts_a_gif_while_other_games_go_on(club):
    assert "No game has ended" in private(await club.slash(club.eve, "sorry replay"))
    await club.begin(computers=1, ways=["quick"])
    await club.hurry()
    replay = await club.discord.slash(club.eve, club.channel, "sorry replay")
    other = await club.discord.slash(club.bob, club.other_channel, "sorry new")
    assert other.message and not replay.message["attachments"]
    await club.settled()
    gif = club.discord.files[replay.message["attachments"][0]["id"]]
    assert replay.message in club.public and len(gif) < 8_000_000
    assert Image.open(BytesIO(gif)).n_frames > (await club.table()).history.turns


async def test_a_rated_game_has_no_hints_and_a_solo_one_is_not_rated(club):
    await club.begin(club.bob)
    await club.rig("7", red=[5, 20, S])
    assert "rated game has no hints" in private(await club.slash(club.ann, "sorry hint"))
    assert "Hint" not in labels(club.board)
    await club.slash(club.cat, "sorry new", club.other_channel, computers=1)
    assert "Not rated" in text_of((await club.slash(club.cat, "sorry start", club.other_channel)).message)


@pytest.mark.parametrize(("command", "label"), [("sorry end", "End it and lose"), ("sorry resign", "Resign")])
async def test_a_conceded_game_is_a_win_everywhere(database_url, command, label):
    async with Club(database_url) as club:
        await club.begin(club.bob)
        await club.enter()
        await club.press(club.ann, label, (await club.slash(club.ann, command)).message)
        rated = await ratings(club)
        assert rated["ann"][0] < 1000 < rated["bob"][0]
        assert all(part in club.text for part in ("(bob) wins!", "ann conceded", "Ratings"))
        assert "Games: 1 · Wins: 1" in private(await club.slash(club.bob, "sorry stats"))
        assert (await club.press(club.eve, "Replay")).message["attachments"]
        (file,) = (await club.slash(club.eve, "sorry export")).message["attachments"]
        assert read_record(club.discord.files[file["id"]].decode()).winner is Colour.YELLOW
        await club.press(club.ann, "Rematch")
        await club.press(club.bob, "Accept")
        assert len((await club.table()).users) == 2


async def test_a_confirmation_asks_again_if_the_stakes_have_changed(club):
    await club.slash(club.ann, "sorry new")
    question = (await club.slash(club.ann, "sorry end")).message
    await club.press(club.bob, "Join")
    await club.press(club.bob, "Start")
    await club.enter()
    await club.press(club.ann, "End the game", question)
    assert (await club.table()).open and "counts as your loss" in text_of(question)
    await club.press(club.ann, "End it and lose", question)
    assert (await ratings(club))["ann"][0] < 1000


async def test_an_old_replace_button_asks_again_before_it_costs_a_game(club):
    await club.begin(club.bob, pace="none")
    await club.wait(HOUR)
    question = (await club.slash(club.ann, "sorry new")).message
    await club.enter()
    await club.slash(club.ann, "sorry pause")
    await club.wait(24 * HOUR)
    await club.press(club.ann, "Replace it", question)
    assert (await club.table()).game and "counts as your loss" in text_of(question)
    await club.press(club.ann, "Replace it", question)
    assert (await ratings(club))["ann"][0] < 1000 and (await club.table()).game is None


async def test_a_player_kept_waiting_with_no_clock_is_told_how_to_get_out(club):
    await club.begin(club.bob, pace="none")
    await club.enter()
    await club.rig("", red=[5, 20, S])
    assert "You can then end it as their loss" in private(await club.slash(club.bob, "sorry end"))
    await club.wait(HOUR)
    assert club.pings == [[club.ann["id"]]] and "ended as your loss" in club.public[-1]["content"]
    await club.wait(DAY)
    await club.press(club.bob, "End the game", (await club.slash(club.bob, "sorry end")).message)
    assert (await ratings(club))["ann"][0] < 1000 and len(club.public) == 1


async def test_the_board_offers_the_win_and_options_free_a_seat(club):
    await club.begin(club.bob)
    await club.enter()
    while not (await club.table()).seat(Colour.YELLOW).away:
        await (club.tap(club.ann) if await club.mover() is club.ann else club.wait(180))
    await club.choose(club.ann, "unseat", club.bob["id"], message=(await club.press(club.ann, "Options")).message)
    assert "Take the free seat" in labels(club.board)
    await club.press(club.ann, "Claim the win")
    assert "since bob had dropped out" in club.text and (await ratings(club))["bob"][0] < 1000


async def test_ending_with_everyones_consent_costs_nothing(club):
    await club.begin(club.bob, club.cat)
    await club.enter()
    await club.press(club.ann, "Ask the others", (await club.slash(club.ann, "sorry end")).message)
    await club.press(club.bob, "Agree to end")
    assert "watching" in private(await club.press(club.eve, "Agree to end"))
    assert (await club.table()).open
    await club.press(club.cat, "Agree to end")
    assert "agreed" in club.text and await ratings(club) == {}


async def test_stats_show_rivalries(club):
    await club.begin(club.bob)
    await club.rig("3", red=[21, 5, H], yellow=[25, 27, S])
    await club.slash(club.ann, "move", play="a")
    await club.rig("1", red=["safe5", H, H])
    await club.slash(club.ann, "move")
    assert "Favourite target: bob (×2)" in private(await club.slash(club.ann, "sorry stats"))
    bobs = private(await club.slash(club.ann, "sorry stats", player=club.bob))
    assert "Bumped most by ann (×2)" in bobs and "Games: 1 · Wins: 0" in bobs


async def test_the_leaderboard_pages(club):
    async with club.database.transaction() as sql:
        for person in range(1, 13):
            await players.add_game(sql, int(club.guild["id"]), person, True)
            await players.set_rating(sql, int(club.guild["id"]), person, Skill(25 + person, 8))
    page = (await club.slash(club.eve, "sorry leaderboard")).message
    assert re.findall(r"<@(\d+)>", text_of(page)) == [str(n) for n in range(12, 2, -1)]
    await club.press(club.eve, "Next", page)
    assert re.findall(r"<@(\d+)>", text_of(page)) == ["2", "1"]


async def test_ties_share_a_place_and_an_admin_can_clear_the_leaderboard(database_url):
    async with Club(database_url) as club:
        async with club.database.transaction() as sql:
            for person, mu in enumerate([40, 39, 39, 38, 37, 36, 35, 34, 33, 33, 33, 32], 1):
                await players.add_game(sql, int(club.guild["id"]), person, True)
                await players.set_rating(sql, int(club.guild["id"]), person, Skill(mu, 8))

        def places(message):
            return list(map(int, re.findall(r"`(..)`", text_of(message))))

        page = (await club.slash(club.eve, "sorry leaderboard")).message
        assert places(page) == [1, 2, 2, 4, 5, 6, 7, 8, 9, 9] and "Start afresh" not in labels(page)
        await club.press(club.eve, "Next", page)
        assert places(page) == [9, 12]
        posted = (await club.press(club.eve, "Post it here", page)).message
        assert club.public == [posted] and len(places(posted)) == 10 and not posted["_pings"]

        panel, stale = [(await club.slash(club.mod, "sorry leaderboard")).message for _ in range(2)]
        await club.press(club.mod, "Start afresh", stale)
        await club.choose(club.mod, "unrank", "1", message=panel)
        await club.press(club.mod, "Take them off", panel)
        assert "<@1>" not in text_of(panel) and places(panel)[:3] == [1, 1, 3]
        await club.press(club.mod, "Start afresh", stale)
        assert "(11 in all)" in text_of(stale)
        await club.press(club.mod, "Start afresh", stale)
        assert "Nobody has a rating" in text_of(stale)
        assert await club.database.fetch("SELECT sum(wins) FROM players") == [(12,)]


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(club):
    await club.begin(club.bob)
    await club.rig("1", red=["safe5", H, H])
    await club.slash(club.ann, "move")
    await club.discord.remove_bot(club.guild)
    await club.settled()
    await club.wait(29 * DAY)
    assert club.guild["id"] in await everything_stored(club)
    await club.wait(DAY + HOUR)
    stored = await everything_stored(club)
    assert club.guild["id"] not in stored and club.ann["id"] not in stored and "move" not in stored


async def test_an_unfinished_games_record_holds_neither_seed_nor_hand(club):
    await club.begin(club.bob, ways=["points"])
    await club.tap(club.ann)
    (line,) = [line async for line in record_lines(club.database, None)]
    assert (await club.table()).game.deck.seed not in line
    keys = "format game channel status rules points winner seats seed_hash turns"
    assert " ".join(json.loads(line)) == keys


async def test_a_game_is_rated_from_the_ratings_that_its_players_had(club):
    await club.begin(club.bob, ways=["quick"])
    await club.hurry()
    earlier = {player.person: player.rating[1] for player in (await club.table()).players}
    await club.begin(club.bob, ways=["quick"])
    await club.hurry()
    table = await club.table()
    as_newcomers = {person: skill.shown for person, skill in rate(table, {}).items()}
    assert {player.person: player.rating[0] for player in table.players} == earlier
    assert {player.person: player.rating[1] for player in table.players} != as_newcomers


async def test_the_details_of_a_game_that_nobody_won_keep_its_seed_back(club):
    await club.begin(club.bob)
    await club.enter()
    await club.press(club.mod, "End", (await club.slash(club.mod, "sorry end")).message)
    details = private(await club.press(club.eve, "Details"))
    assert "fingerprint" in details and (await club.table()).game.deck.seed not in details
