"""People who play a tournament by its buttons, against a real process."""

import asyncio
import copy
import re
from contextlib import asynccontextmanager
from random import Random

from tests.support.club import labels, until, with_verb
from tests.support.crowd import note_if_accepted, spawn
from tests.support.loopback.wire import text_of

DATABASE = "sorry.db"


class Night:
    def __init__(self, d, count, guild=None):
        self.d, self.channel = d, d.add_channel(guild or d.add_guild())
        self.people = {f"p{n}": d.add_user(f"p{n}") for n in range(count)}
        self.organiser, self.accepted = self.people["p0"], []

    @property
    def threads(self):
        return [thread for thread in self.d.threads() if thread["parent_id"] == self.channel["id"]]

    @property
    def message(self):
        """The tournament's own, wherever it has moved to."""
        return [message for message in self.d.messages(self.channel) if with_verb(message, "enter", "standings")][-1]

    def ready_threads(self, count):
        for _ in range(count):
            self.d.add_thread(self.channel)["owner_id"] = self.d.app_id

    async def start(self, database=DATABASE):
        self.process = await spawn(self.d, database, COMPUTER_PAUSE="0")
        await self.d.wait_ready(120)

    async def kill(self):
        await self.d.stop_bot(self.process)

    async def sign_up(self, rounds, **options):
        earlier = len(self.d.messages(self.channel))
        await self.d.slash(self.organiser, self.channel, "sorry tournament", rounds=rounds, **options)
        # After a slow answer it is a post of its own.
        await until(lambda: any("Join" in labels(message) for message in self.d.messages(self.channel)[earlier:]))
        for person in self.people.values():
            await self.d.press(person, self.message, label="Join")

    async def organise(self, label):
        await until(lambda: label in labels(self.message), 300)
        await self.d.press(self.organiser, self.message, label=label)

    async def hurry(self):
        """Start the next round if it is waiting, or another tournament if this one is over."""
        if "is the champion" in text_of(self.d.messages(self.channel)[-1]):
            await self.sign_up(3)
        for label in {"Start", "Next round now"} & set(labels(self.message)):
            await self.organise(label)

    def boards_in(self, thread):
        return [message for message in self.d.messages(thread) if with_verb(message, "options")]

    async def _tap(self, thread):
        boards = [message for message in self.d.messages(thread) if labels(message)]
        if boards and (offered := with_verb(boards[-1], "play", "pick")):
            board = copy.deepcopy(boards[-1])
            mover = self.people[re.findall(r"(p\d+), play your", text_of(board))[-1]]
            values = [offered[0]["options"][0]["value"]] if "options" in offered[0] else None
            it = await self.d.press(mover, board, custom_id=offered[0]["custom_id"], values=values, wait=False)
            await note_if_accepted(it, self.accepted)

    @asynccontextmanager
    async def playing(self, pause=0.01):
        """Tap at each table once in every `pause`, at a random moment."""
        moments = Random(1)

        async def tap(thread):
            await asyncio.sleep(moments.uniform(0, pause))
            await self._tap(thread)

        async def play():
            while True:
                await asyncio.gather(asyncio.sleep(pause), *map(tap, self.threads))

        task = asyncio.create_task(play())
        yield
        assert not task.done(), task.exception()
        task.cancel()
