"""What a release wrote must open in every later one. Add fixtures for a new schema; never change these."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.database import open_database
from bot.store.migrate import shipped_migrations
from bot.table import seating, turns
from bot.table.export import record_lines
from bot.table.servers import load_settings
from bot.table.state import Status
from bot.table.tables import Tables
from engine.records import read_record

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.mark.parametrize("schema", range(1, len(shipped_migrations()) + 1))
async def test_a_database_of_each_schema_opens_whole_and_plays_on(schema):
    with closing(sqlite3.connect("old.db")) as raw:
        raw.executescript((FIXTURES / f"schema_{schema}.sql").read_text())
    released = (FIXTURES / f"schema_{schema}.jsonl").read_text().splitlines()
    async with open_database("old.db") as database:
        assert [read_record(line) async for line in record_lines(database, None)] == list(map(read_record, released))
        tables = Tables(database, lambda: 0, 1)
        for (game,) in await database.fetch("SELECT id FROM games WHERE status = 'playing'"):
            stored = await tables.by_id(game)
            assert not (await load_settings(database, stored.table.guild)).hints
            assert stored.screen.message and seating.stalling(stored.table)
            while stored.table.open:
                stored = await tables.change(stored, turns.computer_plays)
            assert stored.table.status is Status.FINISHED
        assert sum([read_record(line).winner is not None async for line in record_lines(database, None)]) == 3
