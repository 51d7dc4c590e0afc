"""Databases as a release left them, from tests/fixtures."""

import json
import sqlite3
from contextlib import aclosing, closing
from graphlib import TopologicalSorter
from pathlib import Path
from unittest import mock

from bot.store.migrate import migrate, shipped_migrations
from bot.store.opener import _connect
from bot.table import turns
from bot.table.state import Played
from engine.records import read_record
from tests.support.club import Club
from tests.support.loopback.wire import SILENT, V2

FIXTURES = Path(__file__).parents[1] / "fixtures"


def records_of(name):
    return list(map(read_record, (FIXTURES / f"{name}.jsonl").read_text().splitlines()))


def _tables_with_parents_first(raw):
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name <> 'migrations'"
    parents = {
        table: [parent for (parent,) in raw.execute('SELECT "table" FROM pragma_foreign_key_list(?)', [table])]
        for (table,) in raw.execute(query).fetchall()
    }
    return TopologicalSorter(parents).static_order()


async def restore(name, url):
    """Fill an empty database of either kind, and leave it at the fixture's schema."""
    with closing(sqlite3.connect(":memory:")) as raw:
        raw.executescript((FIXTURES / f"{name}.sql").read_text("utf-8"))
        ((schema,),) = raw.execute("SELECT max(version) FROM migrations")
        async with aclosing(await _connect(url, create=True)) as database:
            await migrate(database, shipped_migrations()[:schema])
            async with database.transaction() as sql:
                for table in _tables_with_parents_first(raw):
                    rows = raw.execute(f"SELECT * FROM {table}")
                    columns = [column[0] for column in rows.description]
                    insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
                    await sql.execute_many(insert, rows.fetchall())


async def club_as_it_was(name, url):
    """With the people, the channels by their names, and the buttons that the release left, and no live token."""
    await restore(name, url)
    world, club = json.loads((FIXTURES / f"{name}.json").read_text("utf-8")), Club(url)
    d, club.now, club.people, club.channels = club.discord, world["now"] + 15 * 60, {}, {}

    def under(old_id, make, *arguments):
        with mock.patch.object(d, "_id", lambda: old_id):
            return make(*arguments)

    d.guilds.clear()
    d.channels.clear()
    club.guild = under(world["guild"], d.add_guild)
    for person, old_id in world["people"].items():
        setattr(club, person, club.people.setdefault(int(old_id), under(old_id, d.add_user, person)))
    for title, old in world["channels"].items():
        place = (d.add_dm, club.ann) if title == "dm" else (d.add_channel, club.guild)
        channel = club.channels[title] = under(old["id"], *place)
        for old_id, rows in old["messages"].items():
            body = {"flags": V2 | SILENT, "components": [{"type": 10, "content": "old"}]}
            message = under(old_id, d._create, channel, body, {})
            message["components"] += rows
    d._last_id = max(map(int, d._messages))
    return club


def play_out(table):
    played = Played(table)
    while played.table.open:
        played = played.then(turns.computer_plays)
    return played
