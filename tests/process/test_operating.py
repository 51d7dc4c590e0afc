"""Starting, checking, watching and backing up the real process."""

import asyncio
import json
import re
import sys
from pathlib import Path

import aiohttp
import pytest

from tests.support.crowd import LOG, spawn
from tests.support.loopback import FakeDiscord
from tests.support.loopback.wire import ATTACH, SEND, SEND_IN_THREADS, TOKEN, VIEW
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
        ({"port": True}, "Cannot reach Discord"),
        ({"DATABASE_URL": "no/such/folder.db"}, "does not exist"),
        ({"DATABASE_URL": "notes.txt"}, "not a database"),
        ({"DATABASE_URL": "postgresql://me:hush@127.0.0.1:{closed}/db"}, "cannot use PostgreSQL"),
        ({"SHARD_COUNT": "3"}, "SHARD_COUNT"),
    ],
    ids=["token", "network", "folder", "not a database", "postgres", "shards"],
)
async def test_what_stops_the_bot_is_one_clear_line(settings, cause):
    Path("notes.txt").write_text("These are somebody's notes, and they must stay as they are.\n" * 9)
    async with FakeDiscord() as d:
        if settings.pop("port", None):
            d.port = free_port()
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
    assert int(re.search(r"permissions=(\d+)", log)[1]) == VIEW | SEND | SEND_IN_THREADS | ATTACH
    assert f"game={record['game']} interaction={started.payload['id']}" in log
    assert TOKEN not in log and started.payload["token"] not in log
