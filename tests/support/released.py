"""Databases as a release left them, from tests/fixtures."""

import json
import re
import sqlite3
from contextlib import aclosing, closing
from pathlib import Path
from unittest import mock

from bot.store.migrate import migrate, shipped_migrations
from bot.store.opener import _connect
from bot.table import turns
from bot.table.state import Played
from engine.records import read_record
from tests.support.club import Club
from tests.support.loopback.wire import V2

FIXTURES = Path(__file__).parents[1] / "fixtures"


def records_of(name):
    return list(map(read_record, (FIXTURES / f"{name}.jsonl").read_text().splitlines()))


async def restore(name, url):
    """Fill an empty database of either kind, and leave it at the fixture's schema."""
    with closing(sqlite3.connect(":memory:")) as raw:
        raw.executescript(script := (FIXTURES / f"{name}.sql").read_text())
        ((schema,),) = raw.execute("SELECT max(version) FROM migrations")
        async with aclosing(await _connect(url, create=True)) as database:
            migrations = shipped_migrations()[:schema]
            await migrate(database, migrations)
            for table in re.findall(r"CREATE TABLE (\w+)", "".join(migrations)):  # parents come first
                rows = raw.execute(f"SELECT * FROM {table}").fetchall() if f"TABLE {table} " in script else ()
                async with database.transaction() as sql:
                    for row in rows:
                        await sql.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", *row)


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
            message = under(
                old_id, d._create, channel, {"flags": V2, "components": [{"type": 10, "content": "old"}]}, {}
            )
            message["components"] += rows
    d._last_id = max(map(int, d._messages))
    return club


def play_out(table):
    played = Played(table)
    while played.table.open:
        played = played.then(turns.computer_plays)
    return played
