"""One fault at a chosen request of a story, and people who try again when nothing seems to happen."""

import sqlite3
from contextlib import closing

from tests.support.club import with_verb
from tests.support.loopback.wire import clone

FAULTS = {
    "503": {"status": 503},
    "a lost reply": {"status": None, "after": True},
    "a 503 after it was done": {"status": 503, "after": True},
    "403": {"status": 403, "code": 50013},
    "429": {"status": 429, "retry_after": 0.01},
    "a kill before": {"status": None},
    "a kill after": {"status": None, "after": True},
}
WAITS = (0, 5, 30, 60, 15 * 60, 60)  # long enough for the try that follows a refusal


class Mishap:
    """A kill is the database as it was at that moment, with nothing more reaching Discord until the next start."""

    def __init__(self, club, fault=None, at=0):
        self.club, self.d, self._fault, self._at = club, club.discord, fault, at
        self._left_by_the_kill = None
        self._armed = slice(0, 0)  # of the server's requests

    def arm(self):
        self._armed = slice(len(self.d.requests), None)
        if self._fault:
            then = self._kill if "kill" in self._fault else None
            self.d.fail("*", "*", skip=self._at, then=then, **FAULTS[self._fault])

    def disarm(self):
        self._armed = slice(self._armed.start, len(self.d.requests))
        self.d.recover()

    @property
    def requests(self):
        return self.d.requests[self._armed]

    async def _kill(self):
        self._left_by_the_kill = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.club.database_url)) as file:
            file.backup(self._left_by_the_kill)
        self.d.fail("*", "*", 403, times=10**6)

    async def _start_again_if_killed(self):
        await self.club.settled()
        if self._left_by_the_kill:
            await self.club.stop()
            with closing(self._left_by_the_kill) as left, closing(sqlite3.connect(self.club.database_url)) as file:
                left.backup(file)
            self._left_by_the_kill = None
            self.d.recover()
            self.club.now += 1
            await self.club.start()

    async def wait(self, seconds):
        await self.club.wait(seconds)
        await self._start_again_if_killed()

    async def wait_until(self, shown):
        """With nobody doing anything."""
        for seconds in WAITS:
            await self.wait(seconds)
            if shown():
                return
        raise AssertionError("it was never shown")

    async def insist(self, act, shown):
        """Act, and if that shows nothing within a few seconds, act once more. Gives the last interaction."""
        for _ in range(2):
            it = await act()
            await self._start_again_if_killed()
            for seconds in (0, 5, 30):
                await self.wait(seconds)
                if shown(it):
                    return it
        raise AssertionError("it was tried twice, and never shown")

    async def slash(self, person, command, shown, place=None, **options):
        place = place or self.club.channel
        return await self.insist(lambda: self.d.slash(person, place, command, wait=False, **options), shown)

    async def press(self, person, verb, message, shown):
        """Both presses are of the button as it first was."""
        seen = clone(message)
        control = with_verb(seen, verb)[0]["custom_id"]
        return await self.insist(lambda: self.d.press(person, seen, custom_id=control, wait=False), shown)
