"""The end of a game: the recap, ratings, rematches, records and privacy."""

import asyncio
import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from bot.services.records import record_lines
from bot.store import players
from bot.store.transfer import TABLES
from bot.table.clock import DAY, HOUR
from bot.table.ratings import Skill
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
    return repr([await club.database.fetch(f"SELECT * FROM {table}") for table in TABLES])


@pytest.fixture
async def finished(database_url):
    async with Club(database_url) as club:
        await club.begin(club.bob, ways=["quick"])
        club.fingerprint = re.search(r"`([0-9a-f]{64})`", club.text)[1]
        await club.finish()
        yield club


async def test_the_final_message_and_the_record_prove_the_shuffle(finished):
    club, table = finished, await finished.table()
    assert all(part in club.text for part in ("🥇", "🥈", "Turning point", "luck", "skill", "Ratings"))
    assert seed_hash(re.search(r"Seed: `(\w+)`", club.text)[1]) == club.fingerprint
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
    table = await club.table()
    assert (table.first, table.options, table.series.number) == (Colour.YELLOW, first.options, 2)
    assert len(club.public) == 2 and club.public[0] == final
    second = await club.finish()
    assert sum(second.series.wins) == 2 and "Series after 2 games" in club.text
    scored = [int(n) for n in re.findall(r"\*\*(\d+)\*\* points", club.text)]
    assert sum(scored[2:]) == sum(scored[:2]) + sum(first.series.points)
    assert "Another game" in private(await club.press(club.ann, "Rematch", final))


async def test_replay_posts_a_gif_while_other_games_go_on(club):
    assert "No game has been finished" in private(await club.slash(club.eve, "sorry replay"))
    await club.begin(computers=1, ways=["quick"])
    await club.finish()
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


async def test_ending_alone_is_a_loss(club):
    await club.begin(club.bob)
    await club.press(club.ann, "End it and lose", (await club.slash(club.ann, "sorry end")).message)
    rated = await ratings(club)
    assert rated["ann"][0] < 1000 < rated["bob"][0] and "Ratings" in club.text and "Seed" not in club.text


async def test_ending_with_everyones_consent_costs_nothing(club):
    await club.begin(club.bob, club.cat)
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
