"""People who play by buttons against a real `sorrybot run` process, and note what they saw accepted."""

import asyncio
import copy
import os
from contextlib import suppress
from pathlib import Path

from bot.services.records import record_lines
from bot.store.opener import open_database
from engine.notation import move_code
from engine.records import read_record
from tests.support.club import labels, until, with_verb
from tests.support.loopback.wire import EPHEMERAL, controls, text_of

LOG = Path("bot.log")
ACTIONS = ("draw", "play", "pick", "rematch", "accept")


def scale(quick, full):
    """CI runs the quick form of each proof, and SORRYBOT_FULL=1 the full one."""
    return full if os.environ.get("SORRYBOT_FULL") else quick


async def spawn(discord, database_url, **settings):
    env = {"DATABASE_URL": database_url, "COMPUTER_PAUSE": "0.02", **settings}
    return await discord.spawn_bot("-m", "bot", "run", env=env, log=LOG)


async def records_in(database_url):
    async with open_database(database_url, write=False) as database:
        return [read_record(line) async for line in record_lines(database, None)]


async def note_if_accepted(it, accepted):
    """Add (game, step, move code) if the press was a play, and is answered with a board or the inbox's tick."""
    with suppress(TimeoutError):
        await asyncio.wait_for(it.answered.wait(), 1)
        _, verb, game, *rest = it.payload["data"].get("custom_id", "::").split(":")
        shown = it.callback.get("data", {}).get("components")  # a refused choice is answered with an empty edit
        at_the_table = verb in ("play", "pick") and shown and not it.message["flags"] & EPHEMERAL
        if at_the_table or (verb == "inplay" and shown and text_of(it.message).startswith("-# ✅")):
            accepted.append((int(game), int(rest[0]), it.payload["data"].get("values", rest[1:])[0]))


class Party:
    """Two people and a computer, playing one game after another in a channel, a thread or a group DM."""

    def __init__(self, discord, guild, rng, place="channel"):
        self.discord, self.rng, self.accepted, self.guest = discord, rng, [], place == "group DM"
        self.people = [discord.add_user("one"), discord.add_user("two")]
        self.channel = discord.add_guest_place(*self.people) if self.guest else discord.add_channel(guild)
        self.inbox_place, self.inbox_presses = None, 0  # where half of the plays are made, if not at the table
        if place == "thread":
            self.channel = discord.add_thread(self.channel)

    async def begin(self):
        await self.discord.slash(self.people[0], self.channel, "sorry new", computers=1, pace="none")
        for label in ("Join", "Start"):
            await until(lambda label=label: self.posts and label in labels(self.newest))
            await self.discord.press(self.people[1], self.newest, label=label)

    @property
    def posts(self):
        return [message for message in self.discord.messages(self.channel) if message["author"].get("bot")]

    @property
    def live(self):
        """Every public message that is not a finished game's, or the one ping that asks for a rematch."""
        unfinished = [message for message in self.posts if not with_verb(message, "rematch")]
        return unfinished[:-1] if with_verb(self.newest, "accept") and self.posts[-1]["_pings"] else unfinished

    @property
    def newest(self):
        return next((message for message in reversed(self.posts) if not message["_pings"]), self.posts[-1])

    def waiting(self):
        return bool(with_verb(self.newest, *ACTIONS))

    async def act(self):
        """One action, if the board calls for one. Gives its interaction without waiting for the answer."""
        board = copy.deepcopy(self.newest)
        if not (offered := with_verb(board, *ACTIONS) or with_verb(board, "continue")):
            return None
        if not self.guest and self.rng.random() < 0.1:  # so that the board has to move
            await self.discord.say(self.people[0], self.channel, "hello")
        control, call = self.rng.choice(offered), text_of(board).splitlines()[-1]
        person = next((person for person in self.people if f" {person['username']}," in call), self.people[0])
        if ":accept:" in control["custom_id"]:
            person = next(each for each in self.people if f"**{each['username']}** asks" not in text_of(board))
        if ":draw:" in control["custom_id"] and not self.guest and self.rng.random() < 0.4:
            return await self.discord.slash(person, self.channel, "draw", wait=False)
        if ":play:" in control["custom_id"] and self.inbox_place and self.rng.random() < 0.5:
            return await self._play_from_the_inbox(person)
        values = [self.rng.choice(control["options"])["value"]] if "options" in control else None
        return await self.discord.press(person, board, custom_id=control["custom_id"], values=values, wait=False)

    async def _play_from_the_inbox(self, person):
        opened = await self.discord.slash(person, self.inbox_place, "sorry games", wait=False)
        with suppress(TimeoutError):
            await asyncio.wait_for(opened.answered.wait(), 1)
        if not (opened.message and (offered := with_verb(opened.message, "inplay"))):
            return None
        self.inbox_presses += 1
        return await self.discord.press(person, opened.message, custom_id=offered[0]["custom_id"], wait=False)

    async def play(self, stop):
        while not stop.is_set():
            if it := await self.act():
                await note_if_accepted(it, self.accepted)
            await asyncio.sleep(0.01)


async def check_nothing_was_lost(parties, database_url, also_accepted=()):
    """Every game replays legally, holds each accepted play once, and is shown, unasked, on one board.

    In a group DM the bot can only answer, so there it takes a press, and an old board may be left.
    """
    async with open_database(database_url, write=False) as database:
        for party in parties:
            query = "SELECT id, state FROM games WHERE channel = ? ORDER BY id DESC LIMIT 1"
            async with asyncio.timeout(120):
                while True:
                    ((game, state),) = await database.fetch(query, int(party.channel["id"]))
                    ids = [control["custom_id"].split(":") for control in controls(party.newest)]
                    shown = any(
                        i[2] == str(game) and (i[1] in ("rematch", "accept") or f'"step":{i[3:4] and i[3]},' in state)
                        for i in ids
                    )
                    if shown and party.waiting():
                        break
                    if party.guest and (it := await party.act()):
                        await note_if_accepted(it, party.accepted)
                    await asyncio.sleep(0.05)
            await until(lambda party=party: party.guest or len(party.live) <= 1, 30)
        games = [game for (game,) in await database.fetch("SELECT id FROM games ORDER BY id")]
    records = dict(zip(games, await records_in(database_url), strict=False))  # a round may have begun in between
    accepted = [*also_accepted, *(play for party in parties for play in party.accepted)]
    assert accepted and len(set(accepted)) == len(accepted)
    for game, step, code in accepted:
        assert move_code(records[game].moves[step // 2]) == code  # each card is two steps: a draw and a play
    return records
