"""What a release wrote must open in every later one.

`python -m tests.support.write_fixture` writes the fixture of a new schema. A released one never changes.
"""

import pytest

from bot.app import ALL_TABLES
from bot.services.records import record_lines
from bot.store import games, guilds
from bot.store.database import StoreError
from bot.store.migrate import migrate, shipped_migrations
from bot.store.opener import open_database
from bot.store.transfer import copy_all
from bot.table import turns
from bot.table.clock import DAY
from bot.table.state import Status
from engine.records import read_record
from tests.support.backstage import Backstage
from tests.support.club import answer_to, private, with_verb
from tests.support.loopback.wire import EPHEMERAL, text_of
from tests.support.released import club_as_it_was, play_out, records_of, restore


async def records_in(database):
    return [read_record(line) async for line in record_lines(database, None)]


def count_won(records):
    return sum(record.winner is not None for record in records)


@pytest.mark.parametrize("schema", range(1, len(shipped_migrations()) + 1))
async def test_a_database_of_each_schema_opens_whole_and_plays_on(schema, database_url):
    await restore(f"schema_{schema}", database_url)
    async with open_database(database_url) as database:
        assert await records_in(database) == records_of(f"schema_{schema}")
        tables = Backstage(database)
        playing = await database.fetch("SELECT channel, id FROM games WHERE status = 'playing'")
        assert playing
        for channel, game in playing:
            stored = await games.find(database, channel, game)
            assert not (await guilds.settings(database, stored.table.venue.server)).hints
            assert stored.posts.board and stored.table.awaited
            while stored.table.open:
                stored = await tables.apply(stored, turns.computer_plays)
            assert stored.table.status is Status.FINISHED
        assert count_won(await records_in(database)) == count_won(records_of(f"schema_{schema}")) + len(playing)


async def test_an_old_database_is_exported_and_copied_without_being_upgraded(database_url):
    await restore("schema_1_in_play", "old.db")
    async with open_database("old.db", write=False) as old, open_database(database_url) as new:
        await copy_all(old, new, ALL_TABLES)
        assert await records_in(old) == await records_in(new) == records_of("schema_1_in_play")
        assert await old.fetch("SELECT max(version) FROM migrations") == [(1,)]


async def test_an_upgrade_rewrites_no_game_and_keeps_the_old_release_out(database_url):
    await restore("schema_1_in_play", database_url)
    async with open_database(database_url, write=False) as database:
        before = await database.fetch("SELECT * FROM games ORDER BY id")
    async with open_database(database_url) as database:
        assert await database.fetch("SELECT * FROM games ORDER BY id") == before
        with pytest.raises(StoreError, match="newer sorrybot"):
            await migrate(database, shipped_migrations()[:1])


async def test_games_play_on_by_the_buttons_that_the_release_left(database_url):
    async with await club_as_it_was("schema_1_in_play", database_url) as club:

        async def press(channel, person, label):
            club.channel = club.channels[channel]
            return await club.press(person, label)

        assert "gets Home" in private(await press("finished", club.eve, "Log"))
        assert (await press("finished", club.eve, "Replay")).message["attachments"]
        assert "Red drew" in private(await press("forfeited", club.eve, "Log"))
        assert "agreed" in text_of((await press("voting", club.bob, "Agree to end")).message)
        await press("lobby", club.bob, "Start")
        assert (await club.table()).rules.name == "classic"
        await club.slash(club.mod, "sorry pause")
        await press("paused", club.ann, "Resume")
        await press("away", club.bob, "I’m back")
        await press("left", club.cat, "Take the free seat")
        for name in ("drawn", "paused", "away", "left", "muted", "rematch", "slow", "dm"):
            club.channel = club.channels[name]
            await club.tap(person) if (person := await club.mover()) else await club.wait(1)
            await club.tables.change(int(club.channel["id"]), None, play_out)
            assert "win" in club.text and len(club.public) == 1 + (name in ("rematch", "slow"))
        assert count_won(await club.verified_records()) == 10


async def test_all_that_schema_2_added_goes_on_by_the_buttons_that_it_left(database_url):
    async with await club_as_it_was("schema_2", database_url) as club:

        async def press(channel, person, label):
            club.channel = club.channels[channel]
            return await club.press(person, label)

        stats = private(await club.slash(club.ann, "sorry stats", club.channels["finished"]))
        assert "Against expert: won" in stats and "streak: 1 day" in stats
        assert with_verb((await press("finished", club.ann, "Review")).message, "retry", "repick")
        assert "✅❌✅✅✅" in private(await press("daily", club.ann, "Play"))
        assert "turned challenges off" in private(await club.slash(club.bob, "sorry new", opponent=club.eve))
        await press("challenge", club.dan, "Accept")
        assert (await club.table()).status is Status.PLAYING
        await club.tables.change(int(club.channels["table 2"]["id"]), None, play_out)
        await club.wait(0)
        await press("tournament", club.ann, "Next round now")
        await club.wait(0)
        assert "Round 2 of 2" in club.text
        await club.wait(DAY)
        assert "✅❌✅✅✅ ann" in text_of(club.discord.messages(club.channels["daily"])[-1])


async def test_a_half_done_puzzle_is_finished_by_the_buttons_that_the_release_left(database_url):
    """In 0c75d44, Ann finished yesterday's set, and got today's first right and its second wrong."""
    async with await club_as_it_was("schema_2_half_puzzle", database_url) as club:
        club.channel = club.channels["puzzle"]
        (message,) = club.public
        message |= {"flags": message["flags"] | EPHEMERAL, "_for": club.ann["id"]}  # as a puzzle is sent
        assert await club.verified_records() == records_of("schema_2_half_puzzle")
        assert "streak: 1 day" in private(await club.slash(club.ann, "sorry stats"))
        assert "3/5" in private(await club.slash(club.ann, "sorry puzzle"))
        for best in ("sorry/rA/yB", "7/rB+2/rC+5", "11/rB/yC"):
            (button,) = [c for c in with_verb(message, "solve") if best in c["custom_id"].split(":")]
            message = answer_to(await club.use(club.ann, button, message))
        assert "✅❌✅✅✅ **4/5**" in text_of(message) and "streak: 2 days" in text_of(message)
        assert "streak: 2 days" in private(await club.slash(club.ann, "sorry stats"))
