"""The real `sorrybot run` process, killed, raced and starved, against the loopback Discord."""

import asyncio
import copy
import signal
import sqlite3
from contextlib import asynccontextmanager, closing
from random import Random

import pytest

from tests.support.club import private, until, with_verb
from tests.support.crowd import LOG, Party, check_nothing_was_lost, scale, spawn
from tests.support.loopback import FakeDiscord
from tests.support.loopback.wire import text_of
from tests.support.night import Night
from tests.support.postgres import PASSWORD, Cluster, find_postgres, need

DATABASE = "sorry.db"


@asynccontextmanager
async def playing(parties):
    stop = asyncio.Event()
    tasks = [asyncio.create_task(party.play(stop)) for party in parties]
    yield
    stop.set()
    await asyncio.gather(*tasks)


async def progress(parties, plays=1):
    before = [len(party.accepted) for party in parties]
    await until(lambda: all(len(party.accepted) >= n + plays for party, n in zip(parties, before, strict=True)))


class Venue:
    def __init__(self, discord, rng):
        self.discord, self.rng, self.guild = discord, rng, discord.add_guild()
        self.parties = [Party(discord, self.guild, rng, place) for place in ("channel", "thread", "group DM")]
        self.elsewhere = discord.add_channel(self.guild)

    async def start(self):
        self.process = await spawn(self.discord, DATABASE)
        await self.discord.wait_ready(120)

    async def kill(self):
        await self.discord.stop_bot(self.process)


@pytest.fixture
async def venue():
    async with FakeDiscord(deadline=10) as discord:
        opened = Venue(discord, Random(5))
        await opened.start()
        for party in opened.parties:
            await party.begin()
        yield opened
    assert "Traceback" not in LOG.read_text()


async def test_sigkill_at_random_moments_loses_nothing(venue):
    d, rng = venue.discord, venue.rng
    # Most kills come at a random time. The rest come just before, or just after, a board goes out.
    aimed = [("POST", "/interactions/*", False), ("POST", "/interactions/*", True), ("*", "/channels/*", True)]
    aimed.append(("*", "/webhooks/*", True))
    venue.parties[0].inbox_place = venue.elsewhere
    await (night := Night(d, 8, venue.guild)).sign_up(3, **scale({}, {"starts": "in 65 seconds"}))
    for number in range(scale(6, 204)):
        if number == 12:  # a set time is put off for as long as the kills go on
            await until(lambda: night.threads, 300)
        await night.hurry()
        async with playing(venue.parties), night.playing(pause=0.02):
            await progress(venue.parties[:1])
            if number % 6 < 4:
                method, path, after = aimed[number % 6]
                d.fail(method, path, None, after=after, then=venue.kill)
                await until(lambda: venue.process not in d._procs)
            else:
                await asyncio.sleep(rng.uniform(0, 0.5))
                await venue.kill()
        await venue.start()
        records = await check_nothing_was_lost(venue.parties, DATABASE, night.accepted)
        await until(lambda: all(len(night.boards_in(thread)) <= 1 for thread in night.threads), 30)
    async with playing(venue.parties[:1]):
        await until(lambda: with_verb(venue.parties[0].posts[0], "rematch"), 300)
    accepted = [len(each.accepted) for each in (*venue.parties, night)]
    print(f"{len(records)} games; plays accepted in the channel, thread, group DM and tournaments: {accepted}")
    print(f"{venue.parties[0].inbox_presses} presses in the inbox")
    assert all(accepted) and venue.parties[0].inbox_presses


async def test_sigterm_finishes_the_work_in_hand(venue):
    d, party = venue.discord, venue.parties[0]
    await until(party.waiting)
    await d.quiet()
    d.delay, requests = 0.5, len(d.requests)
    it = await d.slash(party.people[0], party.channel, "sorry pause", wait=False)
    await until(lambda: len(d.requests) > requests)
    assert await d.stop_bot(venue.process, signal.SIGTERM) == 0
    assert party.live == [it.message] and "Paused" in text_of(it.message)


async def test_discords_faults_and_reconnects_leave_one_board(venue):
    d, rng = venue.discord, venue.rng
    faults = [(429, False), (500, True), (503, False), (503, True), (None, False), (None, True)]
    async with playing(venue.parties):
        for number in range(scale(6, 60)):
            status, after = faults[number % len(faults)]
            for path in ("/interactions/*", "/channels/*", "/webhooks/*"):
                d.fail("*", path, status, after=after, retry_after=0.05)
            await progress([rng.choice(venue.parties)], 2)
        await d.reconnect()
        await d.wait_ready()
        await progress(venue.parties)
    await check_nothing_was_lost(venue.parties, DATABASE)
    assert sum(request["status"] in (401, 403, 429) for request in d.requests) <= 3 * scale(1, 10)


async def test_a_press_raced_repeated_and_locked_out_is_applied_once(venue):
    d, party = venue.discord, venue.parties[0]
    await until(party.waiting)
    await d.quiet()
    board, person = copy.deepcopy(party.newest), party.people[1]  # the younger goes first
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = await d.press(person, board, label="Draw a card")
        await until(lambda: refused.followups or refused.callback["type"] == 4)
        assert "That was not done" in private(refused)
    presses = await asyncio.gather(*(d.press(person, board, label="Draw a card") for _ in range(2)))
    await d.deliver_again(presses[0])
    await d.quiet(0.5)
    with closing(sqlite3.connect(DATABASE)) as reader:
        applied = {str(interaction) for (interaction,) in reader.execute("SELECT interaction FROM receipts")}
    assert sum(it.payload["id"] in applied for it in (refused, *presses)) == 1
    assert d.problems == [] and len(party.live) == 1


async def test_two_processes_share_postgres_through_a_kill_a_restart_and_a_new_shard_count():
    with Cluster(need(find_postgres(), "PostgreSQL (initdb)")) as cluster:
        url, rng = cluster.new_database("shared"), Random(5)
        async with FakeDiscord(shards=2, deadline=10) as d:
            parties = [Party(d, d.add_guild(shard=shard), rng) for shard in (0, 1)]
            bots = [await spawn(d, url, SHARD_COUNT="2", SHARD_IDS=str(shard)) for shard in (0, 1)]
            await d.wait_ready(120)
            for party in parties:
                await party.begin()
            async with playing(parties):
                for _ in range(scale(1, 5)):
                    await progress(parties)
                    await d.stop_bot(bots[1])
                    await progress(parties[:1], 3)
                    bots[1] = await spawn(d, url, SHARD_COUNT="2", SHARD_IDS="1")
                    await progress(parties)
                    await asyncio.to_thread(cluster.stop)
                    told = await d.slash(parties[0].people[0], parties[0].channel, "sorry board")
                    await until(lambda told=told: told.message and text_of(told.message))
                    assert "database" in private(told)
                    await asyncio.to_thread(cluster.start)
                    await progress(parties, 2)
            await check_nothing_was_lost(parties, url)
            assert [await d.stop_bot(bot, signal.SIGTERM) for bot in bots] == [0, 0]

            d.shards = 1
            await spawn(d, url)
            async with playing(parties):
                await progress(parties, 2)
            await check_nothing_was_lost(parties, url)
    assert PASSWORD not in LOG.read_text()
