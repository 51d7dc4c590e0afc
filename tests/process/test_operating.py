"""Starting, checking, watching and backing up the real process."""

import asyncio
import errno
import json
import re
import signal
import socket
import ssl
import sys
from contextlib import AsyncExitStack
from pathlib import Path
from unittest import mock

import aiohttp
import asyncpg
import discord
import pytest

from bot.chat.connect import log_in, retry_until_reachable
from bot.errors import Problem
from bot.store.database import ALL_SHARDS, Shards, StoreError
from bot.store.opener import open_database
from tests.support.club import until
from tests.support.crowd import LOG, spawn
from tests.support.loopback import FakeDiscord
from tests.support.loopback.wire import ATTACH, CREATE_THREADS, HISTORY, SEND, SEND_IN_THREADS, TOKEN, VIEW
from tests.support.postgres import free_port


async def sorrybot(*arguments):
    process = await asyncio.create_subprocess_exec(sys.executable, "-m", "bot", *arguments, stdout=-1)
    output, _ = await process.communicate()
    assert process.returncode == 0
    return output.decode()


async def comes_to_say(http, path, status, text):
    async with asyncio.timeout(60):
        while text not in await (response := await http.get(path)).text():
            await asyncio.sleep(0.02)
    assert response.status == status


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"DISCORD_TOKEN": "hush"}, "Discord refused DISCORD_TOKEN"),
        ({"DATABASE_URL": "~nouser/x.db"}, "home folder"),
        ({"DATABASE_URL": "no/such/folder.db"}, "does not exist"),
        ({"DATABASE_URL": "notes.txt"}, "not a database"),
        ({"DATABASE_URL": "postgresql://me:hush@127.0.0.1:{closed}/db"}, "cannot use PostgreSQL"),
        ({"SHARD_COUNT": "3"}, "SHARD_COUNT"),
    ],
    ids=["token", "home", "folder", "not a database", "postgres", "shards"],
)
async def test_what_stops_the_bot_is_one_clear_line(settings, cause):
    Path("notes.txt").write_text("These are somebody's notes, and they must stay as they are.\n" * 9)
    async with FakeDiscord() as d:
        process = await spawn(
            d, "sorry.db", **{name: value.format(closed=free_port()) for name, value in settings.items()}
        )
        assert await asyncio.wait_for(process.wait(), 120) == 1
    log = LOG.read_text()
    assert cause in log.splitlines()[-1] and "Traceback" not in log and "hush" not in log and TOKEN not in log


async def test_beside_a_running_bot():
    port = free_port()
    async with FakeDiscord(deadline=30) as d, aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
        channel, ann = d.add_channel(d.add_guild()), d.add_user("ann")
        await spawn(d, "sorry.db", METRICS_PORT=str(port), LOG_LEVEL="debug")
        await d.wait_ready(120)
        await d.slash(ann, channel, "sorry new", computers=1, colour="red")
        started = await d.slash(ann, channel, "sorry start")
        await comes_to_say(http, "/health", 200, "ok")
        await comes_to_say(http, "/metrics", 200, 'sorrybot_interaction_seconds_count{outcome="done"} 2.0')

        record = json.loads(await sorrybot("export", "--channel", channel["id"]))
        assert record["seats"] == {"red": {"user": ann["id"]}, "yellow": {"computer": "normal"}}
        assert await sorrybot("export", "--channel", "1") == ""
        await sorrybot("backup", "copy.db")
        doctor = await d.spawn_bot("-m", "bot", "doctor", env={"DATABASE_URL": "copy.db"}, log="doctor.log")
        assert await doctor.wait() == 0 and "ok    database: 1 playing" in Path("doctor.log").read_text()

        await d.reconnect(resume=False)
        await comes_to_say(http, "/health", 503, "not connected")
    log = LOG.read_text()
    assert int(re.search(r"permissions=(\d+)", log)[1]) == (
        VIEW | SEND | SEND_IN_THREADS | ATTACH | CREATE_THREADS | HISTORY
    )
    assert "integration_type=1" in log
    assert f"game={record['game']} interaction={started.payload['id']}" in log
    assert TOKEN not in log and started.payload["token"] not in log


async def doctor(d, *arguments, **env):
    Path("doctor.log").unlink(missing_ok=True)
    process = await d.spawn_bot("-m", "bot", "doctor", *arguments, env=env, log="doctor.log")
    return await process.wait(), Path("doctor.log").read_text().splitlines()


async def test_a_second_copy_is_refused_in_one_line(database_url):
    async with FakeDiscord() as d:
        first = await spawn(d, database_url)
        await d.wait_ready(120)
        second = await d.spawn_bot("-m", "bot", "run", env={"DATABASE_URL": database_url}, log="second.log")
        assert await second.wait() == 1 and len(d.identifies) == 1
        (line,) = Path("second.log").read_text().splitlines()
        assert "another sorrybot is already running" in line
        await d.stop_bot(first)
        await spawn(d, database_url)
        await until(lambda: len(d.identifies) == 2)


async def test_each_shard_of_postgres_has_one_process_even_after_a_lost_connection(postgres, monkeypatch):
    monkeypatch.setattr("bot.store.postgres.RECLAIM_SECONDS", 0.01)
    held = "FROM pg_locks JOIN pg_database d ON database = d.oid WHERE locktype = 'advisory' AND datname = 'claims'"
    async with open_database(postgres.new_database("claims")) as database, database.claim(Shards(4, (0, 1))):
        ((holder,),) = await database.fetch(f"SELECT DISTINCT pid {held}")
        await database.fetch("SELECT pg_terminate_backend(?)", holder)
        async with asyncio.timeout(60):
            while len(await database.fetch(f"SELECT 1 {held} AND pid <> ?", holder)) < 3:
                await asyncio.sleep(0.01)
        async with database.claim(Shards(4, (2, 3))):
            for shards in (Shards(4, (1,)), ALL_SHARDS):
                with pytest.raises(StoreError, match="already running"):
                    async with database.claim(shards):
                        pass


async def test_the_bot_waits_for_the_network_and_for_a_sync_and_keeps_an_entry_point():
    d = FakeDiscord()
    d.port, d.entry_point = free_port(), {"id": "5", "application_id": d.app_id, "name": "launch", "type": 4}
    d.bot["username"] = "Sorry 🎲"
    d.fail("PUT", "/applications/*", 429, retry_after=0.01, times=5)
    d.fail("GET", "/gateway/bot", 503)
    process = await spawn(d, "sorry.db", PYTHONIOENCODING="cp1252")
    await until(lambda: "Cannot reach Discord" in LOG.read_text())
    await d.start(d.port)
    try:
        await d.wait_ready(120)
        assert (await doctor(d, PYTHONIOENCODING="cp1252"))[0] == 0
        assert await d.stop_bot(process, signal.SIGTERM) == 0
    finally:
        await d.stop()
    assert "Logged in as Sorry" in LOG.read_text() and not re.search("Traceback|Unclosed", LOG.read_text())


async def test_with_no_network_doctor_says_so_and_the_bot_can_be_stopped():
    d = FakeDiscord()
    d.port = free_port()
    process = await spawn(d, "sorry.db")
    status, lines = await doctor(d)
    await until(lambda: "Cannot reach Discord" in LOG.read_text())
    assert status == 1 and "Cannot reach Discord" in lines[-1] and await d.stop_bot(process, signal.SIGTERM) == 0


@pytest.mark.parametrize(
    ("setting", "cure", "fatal"),
    [
        ("interactions_endpoint_url", "under General Information", True),
        ("bot_require_code_grant", "Turn it off", False),
    ],
)
async def test_a_wrong_setting_in_the_portal_is_named_by_run_and_doctor(setting, cure, fatal):
    async with FakeDiscord() as d:
        d.application[setting] = "https://example.org" if fatal else True
        process = await spawn(d, "sorry.db")
        status, lines = await doctor(d)
        assert status == 1 and cure in lines[-1]
        await (process.wait() if fatal else d.wait_ready(120))
        assert cure in LOG.read_text() and process.returncode == (1 if fatal else None)


async def test_missing_root_certificates_are_named_with_their_cure():
    error = aiohttp.ClientConnectorCertificateError(mock.Mock(), ssl.SSLCertVerificationError())
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with mock.patch.object(client.http, "request", side_effect=error), pytest.raises(Problem, match="Install Cert"):
            await log_in(client, TOKEN)


async def test_doctor_tries_each_kind_of_message_and_leaves_nothing():
    async with FakeDiscord(rate_limits=True) as d:
        channel = d.add_channel(d.add_guild())
        status, lines = await doctor(d, "--channel", channel["id"])
        assert (status, sum("posted, edited and deleted" in line for line in lines)) == (0, 9), lines
        assert d.messages(channel) == d.problems == d.commands == d.identifies == [] and not Path("sorry.db").exists()
        assert not any(r["body"]["allowed_mentions"].get("users") for r in d.requests if r["body"])

        d.limits, d.refuses = None, lambda part: part.get("type") == 8
        status, lines = await doctor(d, "--channel", channel["id"])
        assert status == 1 and [line.split(":")[0] for line in lines if "FAIL" in line] == ["FAIL  server settings"]
        assert "Copy Channel ID" in (await doctor(d, "--channel", "5"))[1][-1]


async def test_a_database_that_has_no_network_yet_is_waited_for(postgres, monkeypatch):
    monkeypatch.setattr("bot.table.backoff.FIRST_RETRY", 0)
    url, faults = postgres.new_database("late"), [socket.gaierror(), OSError(errno.ENETUNREACH, "unreachable")]

    def create_pool(*arguments, real=asyncpg.create_pool, **options):
        if faults:
            raise faults.pop()
        return real(*arguments, **options)

    monkeypatch.setattr(asyncpg, "create_pool", create_pool)
    async with AsyncExitStack() as stack:
        database = await retry_until_reachable(lambda: stack.enter_async_context(open_database(url)))
        assert not faults and await database.has_table("games")
