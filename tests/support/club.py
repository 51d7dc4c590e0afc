"""The real bot in this process, connected to the loopback Discord, with a clock that tests move."""

import asyncio
import copy
import itertools
from contextlib import AsyncExitStack
from unittest import mock

import discord
import yarl

from bot.app import ALL_TABLES, build_bot
from bot.config import Config
from bot.services.records import record_lines
from bot.store import games
from bot.store.opener import open_database
from bot.store.sqlite import Sqlite
from bot.table.state import Status
from engine.records import read_record
from tests.support.learning import carelessly, turns_with_rough_worth
from tests.support.loopback import FakeDiscord
from tests.support.loopback.wire import (
    DEFAULT_PERMS,
    EPHEMERAL,
    MANAGE_CHANNELS,
    MANAGE_GUILD,
    TOKEN,
    controls,
    text_of,
)
from tests.support.positions import rigged
from tests.support.reading import controls_labelled


async def until(condition, seconds=120):
    """Wait for something that must come. The limit is only there to end a test that has failed."""
    async with asyncio.timeout(seconds):
        pause = 0.001
        while not condition():
            await asyncio.sleep(pause := min(pause * 1.2, 0.03))


def handlers_running():
    names = (task.get_name() for task in asyncio.all_tasks())
    return any(name.startswith(("discord.py: on_", "CommandTree")) for name in names)


def labels(message):
    return [control["label"] for control in controls(message) if "label" in control]


def with_verb(message, *verbs):
    return [c for c in controls(message) if c["custom_id"].split(":")[1] in verbs and not c.get("disabled")]


def has_recap(message):
    return "chances.png" in [file["filename"] for file in message["attachments"]]


def answer_to(it):
    return it.followups[-1] if it.followups else it.message


def private(it):
    """The text of an answer, which must be for one person's eyes."""
    message = answer_to(it)
    assert message["flags"] & EPHEMERAL, text_of(message)
    return text_of(message)


async def another_table(club, person, **options):
    offer = (await club.slash(person, "sorry new", **options)).message
    return await club.press(person, "Open another table", offer)


class Club:
    """Ann, Bob, Cat and Dan can play, Eve watches, Mod can manage the server, and Sol reads Spanish."""

    def __init__(self, database_url, rate_limits=False, real_judge=False, **config):
        self.real_judge = real_judge  # in its own process, and with real luck. That takes a second
        self.database_url, self.now = database_url, 1_800_000_000.0
        self.config = Config(shard_count=1, **config)
        # The deadline is long, since a busy machine must not fail a test that is not about time.
        self.discord = d = FakeDiscord(deadline=30, clock=lambda: self.now, rate_limits=rate_limits)
        self.guild = d.add_guild()
        self.channel, self.other_channel = d.add_channel(self.guild), d.add_channel(self.guild)
        self.ann, self.bob, self.cat, self.dan, self.eve = map(d.add_user, ("ann", "bob", "cat", "dan", "eve"))
        self.mod = d.add_user("mod", permissions=DEFAULT_PERMS | MANAGE_CHANNELS | MANAGE_GUILD)
        self.sol = d.add_user("sol", locale="es-419")
        self.people = {int(p["id"]): p for p in (self.ann, self.bob, self.cat, self.dan, self.eve, self.mod, self.sol)}

    async def __aenter__(self):
        self._stack = AsyncExitStack()
        await self._stack.enter_async_context(self.discord)
        address = f"127.0.0.1:{self.discord.port}"
        self._stack.enter_context(mock.patch.object(discord.http.Route, "BASE", f"http://{address}/api/v10"))
        gateway = yarl.URL(f"ws://{address}/gateway")
        self._stack.enter_context(mock.patch.object(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway))
        self._stack.enter_context(mock.patch("bot.chat.delivery.reply.DEFER_AFTER", 25))
        self._stack.enter_context(mock.patch("bot.chat.intake.admission.LONGEST_WAIT", 25))
        self._stack.enter_context(mock.patch("bot.chat.delivery.presenter.RECAP_SECONDS", 25))
        # This does not reach a real judge, which has a process of its own.
        self._stack.enter_context(mock.patch("engine.computer.recap._turns_with_worth", turns_with_rough_worth))
        self.database = await self._stack.enter_async_context(open_database(self.database_url))
        if isinstance(self.database, Sqlite):  # no test can cut the power, so none need wait for the disk
            await self.database.execute("PRAGMA synchronous = OFF")
        await self.start()
        return self

    async def __aexit__(self, kind, *error):
        await self.stop()
        await self._stack.aclose()
        assert kind or self.discord.problems == [], self.discord.problems

    async def start(self):
        self.bot = build_bot(self.database, lambda: self.now, self.config)
        self.tables = self.bot.core.tables
        if not self.real_judge:
            self.bot.core.presenter.judge._worker.run = mock.AsyncMock(side_effect=lambda job: job())
        self.bot._connection.guild_ready_timeout = 0.02  # or `on_ready` would come two seconds into the test
        await self.bot.login(TOKEN)
        self._connection = asyncio.create_task(self.bot.connect())
        await until(lambda: self.bot.is_ready() and not any(g.unavailable for g in self.bot.guilds[:1]))
        await until(lambda: not handlers_running())

    async def stop(self):
        await self.bot.close()
        await self._connection

    async def restart(self, after=0):
        await self.stop()
        self.now += after
        await self.start()

    async def settled(self, it=None):
        """Wait until the bot has had the gateway's last event, and every handler and listener has finished."""
        await until(lambda: self._has_had_every_event() and not handlers_running())
        return it

    def _has_had_every_event(self):
        sent = self.discord.last_events()
        return all(
            self.bot._get_websocket(shard_id=shard).sequence == sent[shard]
            for shard in self.bot.shards.keys() & sent.keys()
        )

    async def slash(self, user, command, channel=None, **options):
        return await self.settled(await self.discord.slash(user, channel or self.channel, command, **options))

    async def press(self, user, label, message=None):
        """Press the one button whose label holds this text, or its translation."""
        message = message or self.board
        (found,) = (
            [c for c in controls(message) if c.get("label") == label]
            or [c for c in controls(message) if label in c.get("label", "")]
            or controls_labelled(message, label)
        )
        return await self.settled(await self.discord.press(user, message, custom_id=found["custom_id"]))

    async def use(self, user, control, message=None, values=None):
        pressed = await self.discord.press(user, message or self.board, custom_id=control["custom_id"], values=values)
        return await self.settled(pressed)

    async def choose(self, user, verb, *values, message=None):
        """From a menu on the board, or else under Options."""
        if message is None and not with_verb(self.board, verb):
            message = await self.options(user)
        return await self.use(user, with_verb(message or self.board, verb)[0], message, list(values))

    async def options(self, user):
        return (await self.use(user, with_verb(self.board, "options")[0])).message

    async def suggest(self, user, command, typed=""):
        return await self.discord.autocomplete(user, self.channel, command, "play", typed)

    async def wait(self, seconds):
        """Move the clock, and serve all that is then due."""
        self.now += seconds
        for _ in range(20):
            if not await self.bot.schedule.tick():
                return
        raise AssertionError("something stays due however often it is served")

    @property
    def public(self):
        return [m for m in self.discord.messages(self.channel) if m["author"].get("bot")]

    @property
    def pings(self):
        """Who each message in the channel pinged."""
        return [sorted(set(message["_pings"])) for message in self.public if message["_pings"]]

    @property
    def refused(self):
        return [request for request in self.discord.requests if request["status"] in (401, 403, 429)]

    @property
    def board(self):
        return [message for message in self.public if controls(message)][-1]

    @property
    def text(self):
        return text_of(self.board).replace("\u00a0", " ")

    def snapshot(self):
        return self.snapshot_of(self.board)

    def snapshot_of(self, message):
        return copy.deepcopy(message)

    async def table(self):
        (game,) = (await self.database.fetch("SELECT max(id) FROM games WHERE channel = ?", int(self.channel["id"])))[0]
        return (await games.find(self.database, int(self.channel["id"]), game)).table

    async def mover(self):
        return self.people.get((await self.table()).mover.user)

    async def begin(self, *others, ways=(), casual=False, **options):
        """Ann is the host, plays Red and goes first. The others are Yellow, Blue and Green."""
        await self.slash(self.ann, "sorry new", colour="red", first=self.ann, **options)
        for person, colour in zip(others, ("yellow", "blue", "green"), strict=False):
            await self.choose(person, "colour", colour)
        if ways:
            await self.choose(self.ann, "ways", *ways)
        if casual:
            await self.press(self.ann, "Rated", (await self.press(self.ann, "Options")).message)
        await self.press(self.ann, "Start")

    async def enter(self):
        """Play until everyone has had a turn of their own."""
        while not all(player.entered for player in (await self.table()).players):
            await (self.tap(person) if (person := await self.mover()) else self.wait(1))

    async def rig(self, *cards, **position):
        await self.tables.change(int(self.channel["id"]), None, lambda table: rigged(table, *cards, **position))

    async def tap(self, user):
        """Do the next thing that a turn needs, by buttons and menus alone."""
        message = self.board
        for verb in ("hand", "menu"):
            if not with_verb(message, "draw", "play", "pick") and (found := with_verb(message, verb)):
                message = answer_to(await self.use(user, found[0], message))
        control = with_verb(message, "draw", "play", "pick")[0]
        await self.use(user, control, message, [control["options"][0]["value"]] if "options" in control else None)

    async def type_turn(self, user):
        """Do the next thing that a turn needs, by slash commands alone."""
        for command in ("move", "swap", "split", "pass"):
            typed = ""
            while found := await self.suggest(user, command, typed):
                typed = found[0]["name"]  # Discord puts the label in the box, and often sends that
                if found[0]["value"].startswith("#"):
                    return await self.slash(user, command, play=typed)
        return await self.slash(user, "draw")

    async def finish(self, take_turn=None):
        for _ in itertools.repeat(None, 5000):
            table = await self.table()
            if table.status is not Status.PLAYING:
                return table
            if table.mover.present:
                await (take_turn or self.tap)(self.people[table.mover.user])
            await self.wait(1)
        raise AssertionError("the game did not end")

    async def hurry(self):
        """Play the game to its end in one change."""
        table = await self.table()
        await self.tables.change(table.venue.channel, table.id, lambda table: carelessly(table, table.game.deck.seed))

    async def verified_records(self):
        return [read_record(line) async for line in record_lines(self.database, None)]

    async def dump(self):
        return repr([await self.database.fetch(f"SELECT * FROM {table.name}") for table in ALL_TABLES])
