"""The store and the table's path through it, on both databases."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import NoneType

import pytest

from bot.app import ALL_TABLES
from bot.store import games, jobs, uptime
from bot.store.database import Conflict, Shards, StoreError, apply
from bot.store.migrate import migrate, shipped_migrations
from bot.store.opener import open_database
from bot.store.postgres import POOL_SIZE
from bot.store.transfer import backup, copy_all
from bot.table import endings, turns
from bot.table.refusals import Refusal, Why
from bot.table.state import Actor, By, Turn
from bot.table.venue import Place, Venue
from tests.support.backstage import Backstage
from tests.support.positions import played
from tests.support.sitting import Sitting

TABLES = [table.name for table in ALL_TABLES]
ANN = Actor(11, 0)
ONE, AGAIN = (Turn(move, By.PLAYER) for move in played().moves[:2])


@pytest.fixture
async def tables(database_url):
    async with open_database(database_url) as database:
        yield Backstage(database)


def new_table(game=1, channel=2, guild=3 << 22):
    return replace(Sitting.begun(computers=1).table, id=game, venue=Venue(Place.CHANNEL, channel, guild))


async def test_a_table_comes_back_as_it_was_saved(tables):
    stored = await tables.apply(await tables.create(new_table()), turns.computer_plays)
    assert await games.find(tables.database, 2) == stored
    assert await games.turns(tables.database, 1) == list(stored.table.history.recent)


async def test_a_channel_holds_one_open_game_even_between_processes(tables, database_url):
    async with open_database(database_url) as database:
        rivals = (tables, Backstage(database))
        results = await asyncio.gather(
            *(t.create(new_table(n)) for n, t in enumerate(rivals, 1)), return_exceptions=True
        )
    assert [result.why for result in results if isinstance(result, Refusal)] == [Why.GAME_OPEN]


async def test_a_change_from_a_stale_read_is_decided_again(tables):
    stale = await tables.create(new_table())
    await tables.apply(stale, turns.computer_plays)
    with pytest.raises(Refusal, match="NOT_YOUR_TURN"):
        await tables._commit(stale, lambda table: turns.draw(table, ANN))
    assert (await games.find(tables.database, 2)).table.history.turns == 1


async def test_an_interaction_is_applied_once(tables):
    stored = await tables.apply(await tables.create(new_table()), turns.computer_plays, 77)
    with pytest.raises(games.AlreadyApplied):
        await tables.apply(stored, turns.computer_plays, 77)
    assert len(await games.turns(tables.database, 1)) == 1


async def test_the_interaction_that_ends_a_game_has_a_receipt_too(tables):
    await tables.apply(await tables.create(new_table()), endings.channel_gone, 77)
    with pytest.raises(games.AlreadyApplied):
        await tables.create(new_table(2), 77)


async def test_a_change_waits_for_its_channels_lock(tables):
    stored = await tables.create(new_table())
    async with tables.lock(2):
        waiting = asyncio.create_task(tables.apply(stored, turns.computer_plays))
        await tables.apply(await tables.create(new_table(2, 3)), turns.computer_plays)  # which takes longer
        assert await games.find(tables.database, 2) == stored
    assert (await waiting).table.history.turns == 1


async def test_a_failed_transaction_changes_nothing(tables):
    stored = await tables.create(new_table())
    with pytest.raises(Conflict):
        async with tables.database.transaction() as sql:
            await apply(sql, games.add_turns(1, 0, [ONE]) + games.add_turns(1, 0, [AGAIN]))
    assert await games.turns(tables.database, 1) == [] and await games.find(tables.database, 2) == stored


async def test_writes_that_share_a_commit_stand_or_fall_each_by_itself(tables):
    for game in range(1, 6):
        await tables.create(new_table(game, game), game)
    faults = {2: games.add_receipt(1, 0), 3: games.add_turns(3, 0, [AGAIN])[0]}
    writes = {
        game: [*games.add_turns(game, 0, [ONE]), faults.get(game, games.add_receipt(game + 10, 0))]
        for game in range(1, 6)
    }
    results = await asyncio.gather(*map(tables.database.commit, writes.values()), return_exceptions=True)
    assert list(map(type, results)) == [NoneType, games.AlreadyApplied, Conflict, NoneType, NoneType]
    assert [await games.turns(tables.database, game) for game in writes] == [[ONE], [], [], [ONE], [ONE]]


async def test_sqlite_commits_what_arrives_together_once_even_if_a_caller_gives_up():
    async with open_database("sorry.db") as database:
        statements = []
        await database._writer.raw.set_trace_callback(statements.append)
        callers = [asyncio.create_task(database.commit([games.add_receipt(n, 0)])) for n in range(50)]
        await asyncio.sleep(0)
        callers.pop(0).cancel()
        await asyncio.gather(*callers)
        assert statements.count("COMMIT") == 1
        assert await database.fetch("SELECT count(*) FROM receipts WHERE interaction > 0") == [(49,)]


async def test_a_commit_cut_off_by_shutdown_holds_up_neither_its_callers_nor_closing():
    async with asyncio.timeout(60), open_database("sorry.db") as database:
        for goes_on in (True, False):
            async with database.transaction():  # so that the commit is still waiting
                caller = asyncio.create_task(database.commit([games.add_receipt(1, 0)]))
                await asyncio.sleep(0.01)
                database._committing.cancel()
            if goes_on:
                await asyncio.wait([caller])
                await database.commit([games.add_receipt(2, 0)])
                assert await database.fetch("SELECT interaction FROM receipts") == [(2,)]
    assert caller.cancelled() and not database._writer.raw._running


async def test_each_game_is_due_to_exactly_one_shard_whatever_their_number(tables):
    for n in range(1, 13):
        await tables.create(new_table(n, n, (n - 1) << 22 | 12345 * (n > 1)))
    for total in (1, 2, 5):
        served = [await jobs.due_by(tables.database, games.PLAYING, 10, Shards(total, (n,)), 99) for n in range(total)]
        assert [sorted(row[0] for row in rows) for rows in served] == [
            list(range(n + 1, 13, total)) for n in range(total)
        ]


async def test_uptime_is_found_across_a_change_of_shard_count(tables):
    await uptime.record(tables.database, 2, {0: 0, 1: 5}, 10)
    await uptime.record(tables.database, 3, {0: 20, 1: 25}, 30)
    assert sorted(await uptime.uptime_since(tables.database, 3 << 22, 0)) == [(5, 10), (20, 30)]


async def test_processes_that_start_together_migrate_once(database_url):
    async def start():
        async with open_database(database_url) as database:
            return await database.fetch("SELECT count(*) FROM migrations")

    assert await asyncio.gather(*(start() for _ in range(4))) == [[(len(shipped_migrations()),)]] * 4


async def test_a_migration_is_all_or_nothing(tables):
    good = "CREATE TABLE extra (n INTEGER); -- a note; with a semicolon\n INSERT INTO extra VALUES (1);"
    with pytest.raises(StoreError):
        await migrate(tables.database, [*shipped_migrations(), good, "NONSENSE"])
    assert not await tables.database.has_table("extra")
    for _ in range(2):
        await migrate(tables.database, [*shipped_migrations(), good])
    assert await tables.database.fetch("SELECT n FROM extra") == [(1,)]


@pytest.mark.parametrize("write", [True, False])
async def test_a_newer_database_is_refused(tables, database_url, write):
    await tables.database.execute("INSERT INTO migrations VALUES (999)")
    with pytest.raises(StoreError, match="newer sorrybot"):
        async with open_database(database_url, write=write):
            pass


async def test_a_newer_sqlite_file_is_left_untouched():
    with closing(sqlite3.connect("new.db")) as raw:
        raw.executescript("CREATE TABLE migrations (version INTEGER); INSERT INTO migrations VALUES (999)")
    before = Path("new.db").read_bytes()
    with pytest.raises(StoreError, match="newer sorrybot"):
        async with open_database("new.db"):
            pass
    assert Path("new.db").read_bytes() == before


async def test_sqlite_is_durable_and_every_table_is_copied():
    async with open_database("sqlite:///odd name?#.db") as database, database.transaction() as sql:
        assert [(await sql.fetch(f"PRAGMA {name}"))[0][0] for name in ("journal_mode", "synchronous")] == ["wal", 2]
        names = await sql.fetch("SELECT name FROM sqlite_master WHERE type = 'table'")
    assert {name for (name,) in names} == {*TABLES, "migrations"} and Path("odd name?#.db").exists()


async def test_a_backup_taken_during_play_is_consistent_and_plays_on():
    async with open_database("live.db") as database, open_database("live.db", write=False) as reader:
        tables = Backstage(database)
        stored = await tables.create(new_table())

        async def play():
            nonlocal stored
            for _ in range(20):
                stored = await tables.apply(stored, turns.computer_plays)

        await asyncio.gather(play(), backup(reader, Path("copy.db")))
        with pytest.raises(StoreError, match="already exists"):
            await backup(reader, Path("live.db"))
    async with open_database("copy.db") as database:
        tables = Backstage(database)
        restored = await games.find(tables.database, 2)
        assert len(await games.turns(database, 1)) == restored.table.history.turns
        while restored.table.history.turns < 20:
            restored = await tables.apply(restored, turns.computer_plays)
    assert restored.table == stored.table


async def test_sqlite_is_copied_whole_into_an_empty_database_only(database_url):
    async with open_database("source.db") as source, open_database(database_url) as target:
        tables = Backstage(source)
        stored = await tables.create(new_table(), 9)
        while stored.table.open:
            stored = await tables.apply(stored, turns.computer_plays)
        assert await copy_all(source, target, ALL_TABLES) == 1
        for table in TABLES:
            assert sorted(await target.fetch(f"SELECT * FROM {table}")) == sorted(
                await source.fetch(f"SELECT * FROM {table}")
            )
        with pytest.raises(StoreError, match="already holds data"):
            await copy_all(source, target, ALL_TABLES)


async def test_a_busy_database_serves_its_callers_in_turn(tables):
    waiting, passed = set(), []

    async def ask(caller):
        waiting.add(caller)
        await tables.database.fetch("SELECT 1")
        waiting.remove(caller)
        passed.append(sum(other < caller for other in waiting))

    async with asyncio.TaskGroup() as callers:
        for caller in range(1000):
            callers.create_task(ask(caller))
            await asyncio.sleep(0)  # so that someone arrives just as each connection comes free
    assert max(passed) < POOL_SIZE  # those have a connection too, and a slower answer
