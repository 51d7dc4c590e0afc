"""A SQLite file holds seeds and live tokens, so only its owner may read it or the files beside it."""

import os
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.database import ALL_SHARDS, StoreError
from bot.store.opener import open_database
from bot.store.transfer import backup

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")

FILES = ("sorry.db", "sorry.db-wal", "sorry.db-shm", "sorry.db.lock")
PRIVATE = dict.fromkeys(FILES, 0o600)


@pytest.fixture(autouse=True)
def generous_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def mode(name):
    return stat.S_IMODE(Path(name).stat().st_mode)


def modes():
    return {name: mode(name) for name in FILES}


async def make_database(file_mode):
    async with open_database("sorry.db"):
        Path("sorry.db").chmod(file_mode)


async def test_new_files_have_the_backups_mode_from_the_start(monkeypatch):
    for name in ("chmod", "fchmod"):  # a mode that is put right afterwards comes too late
        monkeypatch.setattr(os, name, lambda *arguments, **options: None)
    async with open_database("sorry.db") as database, database.claim(ALL_SHARDS):
        await backup(database, Path("backup.db"))
        assert modes() == PRIVATE
    assert mode("backup.db") == 0o600


async def test_existing_files_are_tightened():
    await make_database(0o644)
    Path("sorry.db.lock").touch(0o644)
    with closing(sqlite3.connect("sorry.db", isolation_level=None)) as older:
        older.execute("CREATE TABLE left_in_the_log (n INTEGER)")
        assert set(modes().values()) == {0o644}
        async with open_database("sorry.db") as database:
            assert modes() == PRIVATE
            assert await database.has_table("left_in_the_log")


async def test_a_link_leads_to_private_files():
    Path("link.db").symlink_to("sorry.db")
    async with open_database("link.db") as database, database.claim(ALL_SHARDS):
        assert modes() == PRIVATE


async def test_reading_changes_no_mode():
    await make_database(0o444)
    async with open_database("sorry.db", write=False) as database:
        assert await database.has_table("games")
    assert mode("sorry.db") == 0o444


async def test_a_file_of_another_owner_opens_with_a_warning(monkeypatch, caplog):
    def refuse(*arguments, **options):
        raise PermissionError(1, "Operation not permitted")

    await make_database(0o666)
    monkeypatch.setattr(os, "chmod", refuse)
    async with open_database("sorry.db") as database:
        assert await database.has_table("games")
    assert "other accounts can use" in caplog.text


async def test_a_folder_named_by_mistake_keeps_its_mode():
    Path("games").mkdir(0o755)
    with pytest.raises(StoreError):
        async with open_database("games"):
            pass
    assert mode("games") == 0o755


async def test_opening_a_file_again_keeps_the_locks_that_this_process_has_on_it():
    """POSIX drops a process's locks on a file when it closes any descriptor of that file."""
    leave_wal = "import sqlite3; sqlite3.connect('sorry.db', timeout=0).execute('PRAGMA journal_mode = DELETE')"
    async with open_database("sorry.db"), open_database("sorry.db"):
        other = subprocess.run([sys.executable, "-c", leave_wal], capture_output=True, text=True)
    assert "database is locked" in other.stderr
