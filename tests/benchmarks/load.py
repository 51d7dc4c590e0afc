"""Whole turns through the real process. The players and the loopback Discord share this process."""

import asyncio
import os
import re
import time
from collections import Counter
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from statistics import median

from bot.store.database import open_database
from render.board import draw_scene
from tests.benchmarks.speed import mid_game_scenes, percentile, store_games
from tests.support.club import with_verb
from tests.support.crowd import LOG, spawn
from tests.support.loopback import FakeDiscord
from tests.support.loopback.wire import EPHEMERAL, text_of
from tests.support.postgres import Cluster, find_postgres

GAMES = 200
SECONDS = 12
ROUNDS = 2
PLAYS = ("draw", "play", "pick", "rematch")


class Hall(FakeDiscord):
    """Many channels, each with two people who press a button as soon as their board allows."""

    def __init__(self, games=GAMES, shards=1):
        super().__init__(shards=shards)
        guilds = [self.add_guild(shard=shard) for shard in range(shards)]
        self.rooms = [
            (self.add_channel(guilds[n % shards]), self.add_user("a"), self.add_user("b")) for n in range(games)
        ]
        self.boards, self.changed, self.rng = {}, {}, Random(1)

    def _apply(self, message, body, files):
        super()._apply(message, body, files)
        if message["attachments"] and not message["flags"] & EPHEMERAL:
            self.boards[message["channel_id"]] = message
            self.changed.pop(message["channel_id"], asyncio.Event()).set()
        return message

    async def open_games(self, computers):
        for channel, one, two in self.rooms:
            await self.slash(one, channel, "sorry new", pace="none", computers=computers)
            await self.slash(two, channel, "sorry join")
            await self.slash(two, channel, "sorry start")

    async def press_once(self, room):
        """Gives the seconds until the answer, and until the new board."""
        channel, *people = room
        while not with_verb(board := self.boards[channel["id"]], *PLAYS, "menu"):
            await self.changed.setdefault(channel["id"], asyncio.Event()).wait()  # a computer is playing
        person = people[people[1]["id"] in text_of(board).rpartition("\n")[2]]
        if not with_verb(board, *PLAYS):  # a long list narrows by pawn first
            it = await self.press(person, board, custom_id=with_verb(board, "menu")[0]["custom_id"])
            if not (it.message and with_verb(board := it.message, *PLAYS)):
                return it.latency, time.monotonic() - it.sent
        control = self.rng.choice(with_verb(board, *PLAYS))
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": [self.rng.choice(control["options"])["value"]]} if "options" in control else {}
        shown = self.changed[channel["id"]] = asyncio.Event()
        it = await self._interact(3, person, channel, data, board)
        if it.callback and not (it.message and it.message["flags"] & EPHEMERAL):
            await asyncio.wait_for(shown.wait(), 120)
        del self.interactions[it.payload["token"]]
        return it.latency, time.monotonic() - it.sent

    async def run(self, seconds, rate=None):
        """Press flat out, or at random moments at about `rate` a second. Gives presses a second, and their times."""
        self.requests.clear()
        began, times = time.monotonic(), []

        async def keep_pressing(room):
            while True:
                wait = self.rng.expovariate(rate / len(self.rooms)) if rate else 0
                if time.monotonic() + wait > began + seconds:
                    return
                await asyncio.sleep(wait)
                times.append(await self.press_once(room))

        await asyncio.gather(*map(keep_pressing, self.rooms))
        return len(times) / (time.monotonic() - began), times


@asynccontextmanager
async def sorrybot(url, games=GAMES, processes=1, computers=0):
    async with Hall(games, processes) as hall:
        hall.bots = [await spawn(hall, url, SHARD_COUNT=str(processes), SHARD_IDS=str(n)) for n in range(processes)]
        await hall.wait_ready(120)
        await hall.open_games(computers)
        async with open_database(url, write=False) as database:

            async def count_turns():
                return (await database.fetch("SELECT count(*) FROM turns"))[0][0]

            hall.count_turns = count_turns
            yield hall
    assert "Traceback" not in LOG.read_text(), LOG.read_text()[-2000:]


@asynccontextmanager
async def peer():
    images = sorted(map(draw_scene, mid_game_scenes()), key=len)
    Path("ready.png").write_bytes(images[len(images) // 2])
    async with Hall() as hall:
        await hall.spawn_bot(str(Path(__file__).with_name("echo_bot.py")))
        await hall.wait_ready(120, commands=False)
        row = {"type": 1, "components": [{"type": 2, "style": 1, "label": "Draw", "custom_id": "sorry:draw"}]}
        for channel, *_ in hall.rooms:
            hall._create(channel, {"components": [row]}, {"0": ("board.png", images[0])})
        yield hall


async def flat_out(hall, seconds=SECONDS):
    """Turns a second, presses a second, and requests to Discord for each turn."""
    before = await hall.count_turns()
    presses, times = await hall.run(seconds)
    done = await hall.count_turns() - before
    return presses * done / len(times), presses, len(hall.requests) / done


async def turns():
    """200 games at once: turns a second beside a bot with a ready-made image, then latency at half load"""
    async with open_database("large.db") as database:
        await store_games(database, 100_000)
    async with sorrybot("small.db") as ours, sorrybot("large.db") as crowded, peer() as theirs:
        await flat_out(ours, 25), await flat_out(crowded, 25)  # into the middle game
        rates, peer_rates = [], []
        for _ in range(ROUNDS):
            rates.append(await flat_out(ours))
            peer_rates.append((await theirs.run(SECONDS))[0])
        (turn_rate, press_rate, requests), peer_rate = map(median, zip(*rates, strict=True)), median(peer_rates)
        print(f"ours {turn_rate:.0f} turns and {press_rate:.0f} presses a second; peer {peer_rate:.0f} presses")
        print(f"turns {turn_rate / peer_rate:.2f} of its rate, presses {press_rate / peer_rate:.2f}")
        print(f"{requests:.2f} requests to Discord a turn", flush=True)
        waits = {ours: [], crowded: []}
        for _ in range(3 * ROUNDS):
            for hall, seen in waits.items():
                seen += [board for _, board in (await hall.run(SECONDS / 2, press_rate / 2))[1]]
    for title, seen in zip(("only these games stored", "100,000 more open games stored"), waits.values(), strict=True):
        middle, tail = median(seen) * 1e3, percentile(seen, 99) * 1e3
        print(f"half load, {title}: median {middle:.0f} ms, 99th percentile {tail:.0f} ms, of {len(seen)} presses")


async def overload():
    """800 games all pressing as fast as they are answered, which is past the bound on work in hand"""
    async with sorrybot("sorry.db", games=800) as hall:
        _, times = await hall.run(SECONDS)
        kinds = Counter((r["body"] or {}).get("type") for r in hall.requests if r["path"].endswith("callback"))
    answers = [answer for answer, _ in times if answer is not None]
    print(f"{len(times)} presses, {len(times) - len(answers)} unanswered in 3 s, slowest answer {max(answers):.2f} s")
    print(f"{kinds[7]} answered with the board, {kinds[6]} deferred, {kinds[4]} told to try again")


def megabytes(process):
    return int(re.search(r"VmRSS:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1000


async def memory():
    """resident memory after 50,000 turns, beside 5,000, half of them by computers (Linux only)"""
    async with sorrybot("sorry.db", games=50, computers=2) as hall:
        sizes = []
        for goal in (5000, 50_000):
            while await hall.count_turns() < goal:
                await hall.run(3)
            sizes.append(megabytes(hall.bots[0]))
            print(f"after {await hall.count_turns()} turns: {sizes[-1]:.0f} MB", flush=True)
    print(f"{sizes[1] / sizes[0] - 1:+.1%}")


async def postgres():
    """turns a second on PostgreSQL, two processes beside one"""
    with Cluster(find_postgres()) as cluster:
        async with (
            sorrybot(cluster.new_database("one")) as one,
            sorrybot(cluster.new_database("two"), processes=2) as two,
        ):
            await flat_out(one, 5), await flat_out(two, 5)
            rates = [[(await flat_out(hall))[0] for hall in (one, two)] for _ in range(ROUNDS)]
    single, double = map(median, zip(*rates, strict=True))
    print(f"one {single:.0f}, two {double:.0f}; {double / single:.2f}x on {os.cpu_count()} cores shared with the load")
