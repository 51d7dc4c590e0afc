"""A hall of games against a real process. The players and the loopback Discord share this process."""

import asyncio
import gc
import os
import re
import signal
import threading
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from bot.store.opener import open_database
from render.board import draw_scene
from tests.benchmarks.speed import mid_game_scenes
from tests.support.club import with_verb
from tests.support.crowd import LOG, spawn
from tests.support.loopback import FakeDiscord
from tests.support.loopback.wire import EPHEMERAL, SILENT, text_of

PLAYS = ("draw", "play", "pick", "rematch")
PATIENCE = 2  # seconds before someone who got no board presses again


class Press(NamedTuple):
    answer: float | None  # seconds until Discord had an answer; None if it had none in time
    board: float | None  # seconds until the new board; None if the press brought none
    won: bool = False  # so its board came with a recap


class Run(NamedTuple):
    presses: list[Press]
    seconds: float
    turns: int
    requests: int
    processor: float  # seconds, of the bot and its workers
    own_processor: float  # and of this process

    @property
    def waits(self):
        return [press.board for press in self.presses if press.board is not None]

    @property
    def rate(self):
        """Boards a second."""
        return len(self.waits) / self.seconds

    @classmethod
    def total(cls, runs):
        presses, *figures = zip(*runs, strict=True)
        return cls([press for each in presses for press in each], *map(sum, figures))


class Hall(FakeDiscord):
    """Many channels, each with two people who press a button as soon as their board allows."""

    def __init__(self, games, shards=1):
        super().__init__(shards=shards)
        self.servers = guilds = [self.add_guild(shard=shard) for shard in range(shards)]
        self.rooms = [
            (self.add_channel(guilds[n % shards]), self.add_user("a"), self.add_user("b")) for n in range(games)
        ]
        self.boards, self.changed, self.rng, self.bots, self.database = {}, {}, Random(1), [], None
        self.tokens, self.unanswered = {}, 0
        self.rematches_asked = set()  # by the id of the button
        self.in_doubt = set()  # channels where a press had no answer, and none has brought a board since

    def _apply(self, message, body, files):
        super()._apply(message, body, files)
        newest = self.boards.get(message["channel_id"], message)  # a late recap goes to an older message
        if message["attachments"] and not message["flags"] & EPHEMERAL and int(message["id"]) >= int(newest["id"]):
            self.boards[message["channel_id"]] = message
            self.changed.pop(message["channel_id"], asyncio.Event()).set()
        return message

    async def open_games(self, computers, pace):
        for channel, one, two in self.rooms:
            await self.slash(one, channel, "sorry new", pace=pace, computers=computers)
            await self.slash(two, channel, "sorry join")
            await self.slash(two, channel, "sorry start")

    async def count_turns(self):
        """Those played here. A game that was only stored has a small id."""
        query = "SELECT count(*) FROM turns WHERE game > 1000000"
        return (await self.database.fetch(query))[0][0] if self.database else 0

    def _process_files(self, name):
        """One of the files in /proc, for each bot and each of its workers."""
        for bot in self.bots:
            workers = (path.read_text() for path in Path(f"/proc/{bot.pid}/task").glob("*/children"))
            for pid in (bot.pid, *" ".join(workers).split()):
                with suppress(FileNotFoundError, ProcessLookupError):
                    yield Path(f"/proc/{pid}/{name}").read_text()

    def processor_seconds(self):
        """Those of the bots and their workers, even workers that have ended."""
        ticks = (each for stat in self._process_files("stat") for each in stat.rpartition(")")[2].split()[11:15])
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def megabytes(self, field="VmRSS"):
        """Resident in the bots and their workers: now, or at each one's peak with VmHWM. Shared pages count twice."""
        sizes = re.findall(rf"{field}:\s+(\d+)", "".join(self._process_files("status")))
        return sum(map(int, sizes)) * 1024e-6

    @asynccontextmanager
    async def held_to_half_a_core(self):
        """Stop the bots for half of every tenth of a second, as a container's limit on processor time does."""

        def send(number):
            for stat in list(self._process_files("stat")):
                with suppress(ProcessLookupError):
                    os.kill(int(stat.split()[0]), number)

        def throttle():
            while not done.wait(0.05):
                send(signal.SIGSTOP)
                time.sleep(0.05)
                send(signal.SIGCONT)

        done = threading.Event()
        cores = os.sched_getaffinity(0)
        self._keep_to({min(cores)})
        throttling = asyncio.create_task(asyncio.to_thread(throttle))
        try:
            yield
        finally:
            done.set()
            await throttling
            self._keep_to(cores)

    def _keep_to(self, cores):
        for stat in self._process_files("stat"):
            for thread in Path(f"/proc/{stat.split()[0]}/task").iterdir():
                os.sched_setaffinity(int(thread.name), cores)

    async def press_once(self, room):
        channel, *people = room
        while not with_verb(board := self.boards[channel["id"]], *PLAYS, "menu"):
            await self.changed.setdefault(channel["id"], asyncio.Event()).wait()  # a computer is playing
        person = people[" b, " in text_of(board)]
        clock = re.search(r"Time runs out <t:(\d+)", text_of(board))
        if not with_verb(board, *PLAYS):  # a long list narrows by pawn first
            it = await self.press(person, board, custom_id=with_verb(board, "menu")[0]["custom_id"])
            if not (it.message and with_verb(board := it.message, *PLAYS)):
                return Press(it.latency, None)
        control = self.rng.choice(with_verb(board, *PLAYS))
        values = [self.rng.choice(control["options"])["value"]] if "options" in control else None
        if ":rematch:" in control["custom_id"] and control["custom_id"] not in self.rematches_asked:
            # The other person asks, and the timed press then accepts.
            it = await self.press(people[person is people[0]], board, custom_id=control["custom_id"])
            if it.message and "very busy" in text_of(it.message):
                return Press(it.latency, None)
            self.rematches_asked.add(control["custom_id"])
        shown = self.changed[channel["id"]] = asyncio.Event()
        it = await self.press(person, board, custom_id=control["custom_id"], values=values)
        if it.callback is None:
            self.unanswered += 1
            board["_chosen"] = {}  # the app clears a menu whose interaction has failed
            self.in_doubt.add(channel["id"])  # it may have been played, which would make the next one stale
            return Press(None, None)
        if it.callback["type"] == 4 and it.message["flags"] & EPHEMERAL:
            may_be_stale = channel["id"] in self.in_doubt or (clock and int(clock[1]) <= time.time())
            assert "very busy" in text_of(it.message) or may_be_stale, (text_of(it.message), text_of(board), control)
            return Press(it.latency, None)
        if it.callback["type"] == 7 and values and not it.callback["data"].get("components"):  # a refusal clears a menu
            return Press(it.latency, None)
        async with asyncio.timeout(60):
            await shown.wait()
            while ":rematch:" in control["custom_id"] and self.boards[channel["id"]]["id"] == board["id"]:
                await self.changed.setdefault(channel["id"], asyncio.Event()).wait()  # that was the last game's recap
        self.in_doubt.discard(channel["id"])
        tokens = self.tokens.setdefault(channel["id"], [])  # the bot needs only the latest few, and each holds memory
        if ":rematch:" in control["custom_id"]:
            tokens.clear()  # so that they stay valid, since the last game's recap may come much later
        tokens.append(it.payload["token"])
        if len(tokens) > 3:
            del self.interactions[tokens.pop(0)]
        return Press(it.latency, time.monotonic() - it.sent, bool(with_verb(self.boards[channel["id"]], "rematch")))

    async def run(self, seconds, rate=None):
        """Press flat out, or at random moments at about `rate` a second."""
        self.requests.clear()
        gc.collect()
        gc.disable()  # a pause of this process would count as the bot's
        turns, processor, own = await self.count_turns(), self.processor_seconds(), time.process_time()
        began, presses = time.monotonic(), []

        async def keep_pressing(room):
            wait = 0
            while True:
                wait += self.rng.expovariate(rate / len(self.rooms)) if rate else 0
                if time.monotonic() + wait > began + seconds:
                    return
                await asyncio.sleep(wait)
                presses.append(press := await self.press_once(room))
                wait = PATIENCE if press.board is None else 0

        await asyncio.gather(*map(keep_pressing, self.rooms))
        gc.enable()
        seconds, processor = time.monotonic() - began, self.processor_seconds() - processor
        return Run(
            presses, seconds, await self.count_turns() - turns, len(self.requests), processor, time.process_time() - own
        )


@asynccontextmanager
async def sorrybot(url, games, processes=1, computers=0, pace="live"):
    async with Hall(games, processes) as hall:
        hall.bots = [await spawn(hall, url, SHARD_COUNT=str(processes), SHARD_IDS=str(n)) for n in range(processes)]
        await hall.wait_ready(120)
        await hall.open_games(computers, pace)
        async with open_database(url, write=False) as hall.database:
            yield hall
    lateness = ["no answer in", "10062", *(["10015"] if hall.unanswered else [])]  # an unanswered press has no token
    faults = [each for each in hall.problems if not any(sign in each for sign in lateness)]
    assert not faults, faults[:10]
    assert "Traceback" not in LOG.read_text(), LOG.read_text()[-2000:]


@asynccontextmanager
async def echo_bot(games):
    images = sorted(map(draw_scene, mid_game_scenes("123")), key=len)
    Path("ready.png").write_bytes(images[len(images) // 2])
    async with Hall(games) as hall:
        hall.bots = [await hall.spawn_bot(str(Path(__file__).with_name("echo_bot.py")))]
        await hall.wait_ready(120, commands=False)
        row = {"type": 1, "components": [{"type": 2, "style": 1, "label": "Draw", "custom_id": "sorry:draw"}]}
        for channel, *_ in hall.rooms:
            hall._create(channel, {"flags": SILENT, "components": [row]}, {"0": ("board.png", images[0])})
        yield hall
