"""Write the newest schema's files in tests/fixtures: `python -m tests.support.write_fixture`.

Run it after each change to the newest migration, until that is released. From then on, its files never change.
"""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.services.records import record_lines
from bot.store.migrate import shipped_migrations
from tests.support.club import Club
from tests.support.released import FIXTURES
from tests.support.world import play_a_world


async def write_fixture(folder):
    """Play a world, and write its database as SQL and its games as records. Return the name of both files."""
    name = f"schema_{len(shipped_migrations())}"
    with TemporaryDirectory() as scratch:
        path = str(Path(scratch) / "sorry.db")
        async with Club(path) as club:
            await play_a_world(club, club.guild)
            records = [line async for line in record_lines(club.database, None)]
        with closing(sqlite3.connect(path)) as raw:
            statements = list(raw.iterdump())
    for suffix, lines in (("sql", statements), ("jsonl", records)):
        (folder / f"{name}.{suffix}").write_text("\n".join(lines) + "\n", "utf-8", newline="\n")
    return name


if __name__ == "__main__":
    print(f"Wrote {FIXTURES / asyncio.run(write_fixture(FIXTURES))}.sql and .jsonl")
