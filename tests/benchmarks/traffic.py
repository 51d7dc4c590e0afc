"""What the bot asks of Discord, with the loopback's rate limits on."""

import asyncio
import time

from tests.support.club import Club, until
from tests.support.loopback import FakeDiscord
from tests.support.loopback.limits import counts_globally
from tests.support.night import Night


async def first_boards():
    """from Start to a board at each of the 16 tables of a 64-person round"""
    for ready in (16, 0):
        async with FakeDiscord(rate_limits=True) as d:
            night = Night(d, 64)
            night.ready_threads(ready)
            await night.start(f"{ready}.db")
            await night.sign_up(3)
            await asyncio.sleep(3)  # for discord.py to have read the server's threads
            began = time.monotonic()
            await night.organise("Start")
            await until(lambda: sum(any(m["attachments"] for m in d.messages(t)) for t in d.threads()) == 16)
            refused = sum(request["status"] == 429 for request in d.requests)
            print(f"{ready} threads ready: {time.monotonic() - began:.1f} s, {refused} requests rate-limited")


async def requests():
    """requests a card that count against the global limit, alone against three computers, in 5 games each"""
    for chat in (False, True):
        async with Club(f"{chat}.db") as club:
            club.discord.requests.clear()

            async def tap(person, club=club, chat=chat):
                if chat and (await club.table()).game.face_up is None:
                    await club.discord.say(club.eve, club.channel, "hello")
                    await club.settled()
                await club.tap(person)

            cards = 0
            for _ in range(5):
                await club.begin(computers=3)
                cards += (await club.finish(tap)).history.turns
            counted = sum(counts_globally(request["path"]) for request in club.discord.requests)
            print(f"{'with a line of chat each round' if chat else 'in a quiet channel'}: {counted / cards:.3f}")
