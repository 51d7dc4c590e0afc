"""A loopback Discord (REST and gateway), for a bot in this process or in its own.

Users, guilds, channels and messages are plain dicts in Discord's wire format. After a test,
`problems` lists every request refused for the bot's own fault (a late or double answer, a bad body),
every route this server does not know, and what would look wrong in Discord's app.

Not modelled: modals, event replay on resume. The size rules come
from Discord's docs; the error code given in each odd case is a guess, not observed on Discord.
"""

import asyncio
import os
import sys
import time
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from tests.support.loopback.actions import Actions
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.limits import Limits
from tests.support.loopback.members import Members
from tests.support.loopback.messages import Messages
from tests.support.loopback.rest import Rest
from tests.support.loopback.threads import Threads
from tests.support.loopback.wire import ATTACH, DEFAULT_PERMS, EMBED, EPHEMERAL, MENTION_EVERYONE, TOKEN


class FakeDiscord(Actions, Gateway, Members, Messages, Rest, Threads):
    def __init__(self, shards=1, deadline=3.0, clock=time.time, rate_limits=False):
        """Ids and ages go by `clock`. Rate limits go by real time, so a hurried game leaves them off."""
        self.shards, self.deadline, self.clock = shards, deadline, clock
        self.limits = Limits() if rate_limits else None
        self.application = {}  # what is set in the developer portal
        self.entry_point = None  # the command that Activities add
        self.delay = 0.0  # seconds added to every REST request, to widen races
        self.users, self.guilds, self.channels, self.interactions = {}, {}, {}, {}
        self.commands, self.requests, self.problems, self.identifies = [], [], [], []
        self._events = []
        self.files = {}  # attachment id -> bytes
        self._messages, self._nonces, self._faults, self._sessions, self._resumable = {}, {}, [], {}, {}
        self._procs, self._last_id, self._last_request, self._in_flight = [], 0, 0.0, 0
        self.bot = {**self.add_user("bot"), "bot": True}
        self.app_id = self.bot["id"]

    # ---- life cycle
    async def start(self, port=0):
        app = web.Application(client_max_size=25 * 1024 * 1024)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", port).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def stop(self):
        for proc in list(self._procs):
            await self.stop_bot(proc)
        await self._runner.cleanup()

    __aenter__ = start

    async def __aexit__(self, *exc):
        await self.stop()

    async def spawn_bot(self, *argv, env=None, log=os.devnull, python=sys.executable, cwd=None):
        """Start `bot.py` or `-m package` through launch.py. The token is in DISCORD_TOKEN."""
        env = {**os.environ, "DISCORD_TOKEN": TOKEN, **(env or {}), "FAKE_DISCORD_PORT": str(self.port)}
        with Path(log).open("ab") as out:
            proc = await asyncio.create_subprocess_exec(
                python, str(Path(__file__).with_name("launch.py")), *argv, env=env, cwd=cwd, stdout=out, stderr=out
            )
        self._procs.append(proc)
        return proc

    async def stop_bot(self, proc, sig=9):
        """Signal a bot this server spawned (default SIGKILL: a crash) and wait for it."""
        with suppress(ProcessLookupError):
            proc.send_signal(sig)
        code = await proc.wait()
        self._procs.remove(proc)
        await asyncio.sleep(0.05)  # let its sockets close
        return code

    async def wait_ready(self, timeout=30, commands=True):
        """Until every shard has had READY and commands exist. The bot's on_ready comes ~2 s later."""
        async with asyncio.timeout(timeout):
            while len(self._sessions) < self.shards or (commands and not self.commands):
                if self._procs and all(p.returncode is not None for p in self._procs):
                    raise RuntimeError(f"bot exited with {self._procs[-1].returncode}")
                await asyncio.sleep(0.02)

    async def quiet(self, seconds=0.2, timeout=15):
        """Until the bot has made no request for `seconds`."""
        began = time.monotonic()
        async with asyncio.timeout(timeout):
            while self._in_flight or time.monotonic() - max(began, self._last_request) < seconds:
                await asyncio.sleep(0.01)

    # ---- the world (build it before the bot connects)
    def _id(self):
        self._last_id = max(self._last_id + (1 << 22), int(self.clock() * 1000 - 1420070400000) << 22)
        return str(self._last_id)

    def add_user(self, name, locale="en-US", nick=None, permissions=DEFAULT_PERMS):
        user = {"id": self._id(), "username": name, "discriminator": "0", "avatar": None, "global_name": None}
        self.users[user["id"]] = {"locale": locale, "nick": nick, "permissions": permissions, "user": user}
        return user

    def add_guild(self, name="guild", shard=0, locale="en-US"):
        n = int(self._id())
        self._last_id = n + ((shard - (n >> 22)) % self.shards << 22)
        gid = str(self._last_id)
        features = [] if locale == "en-US" else ["COMMUNITY"]  # no other server can set its locale
        self.guilds[gid] = {"id": gid, "name": name, "preferred_locale": locale, "owner_id": "1", "features": features}
        return self.guilds[gid]

    def add_channel(self, guild, name="general", bot_permissions=DEFAULT_PERMS):
        channel = {"id": self._id(), "type": 0, "guild_id": guild["id"], "name": name, "position": 0}
        self._set_perms(channel, bot_permissions)
        return self.channels.setdefault(channel["id"], channel)

    def add_guest_place(self, installer, *others, server=False, forced_private=False):
        """A group DM, or a channel of a server that lacks the bot. Only the installer has the commands."""
        channel = {"id": self._id(), "type": 3, "recipients": [installer, *others], "name": None, "icon": None}
        channel |= {"owner_id": installer["id"]}
        if server:
            channel = self.add_channel(guild := self.add_guild())
            guild["_lacks_bot"] = True
        channel |= {"_perms": ATTACH | EMBED | MENTION_EVERYONE, "_installer": installer["id"]}
        channel["_forced_private"] = forced_private
        return self.channels.setdefault(channel["id"], channel)

    async def keep_only_commands(self, guild):
        """The server has the commands without the bot, as after Add App when the install settings lack that scope."""
        for channel in self.channels.values():
            if channel.get("guild_id") == guild["id"]:
                channel |= {"_perms": ATTACH | EMBED | MENTION_EVERYONE, "_commands_only": True}
        await self.remove_bot(guild)

    def add_dm(self, user):
        channel = {"id": self._id(), "type": 1, "recipients": [user], "_perms": DEFAULT_PERMS}
        return self.channels.setdefault(channel["id"], channel)

    def _set_perms(self, channel, perms):
        channel["_perms"] = perms
        channel["permission_overwrites"] = [
            {"id": self.app_id, "type": 1, "allow": str(perms), "deny": str(DEFAULT_PERMS & ~perms)}
        ]

    async def add_bot_to(self, thread):
        thread["_shut_out"] = False
        await self.dispatch("THREAD_CREATE", thread, thread["guild_id"])

    def time_out(self, guild, on=True):
        """Permissions look whole, and no event says when it ends."""
        guild["_timed_out"] = on

    async def set_available(self, guild, available):
        guild["_unavailable"] = not available
        event = (
            ("GUILD_CREATE", self._guild_as_sent(guild))
            if available
            else ("GUILD_DELETE", {"id": guild["id"], "unavailable": True})
        )
        await self.dispatch(*event, guild["id"])

    async def set_bot_permissions(self, channel, perms):
        """Its threads follow it, with no event of their own."""
        for each in self.channels.values():
            if channel["id"] in (each["id"], each.get("parent_id")):
                self._set_perms(each, perms)
        await self.dispatch("CHANNEL_UPDATE", channel, channel["guild_id"])

    async def delete_channel(self, channel):
        del self.channels[channel["id"]]
        await self.dispatch(
            "THREAD_DELETE" if "thread_metadata" in channel else "CHANNEL_DELETE", channel, channel["guild_id"]
        )

    async def remove_bot(self, guild):
        """The server's channels refuse the bot, and READY leaves the server out, until `add_bot_back`."""
        guild["_lacks_bot"] = True
        await self.dispatch("GUILD_DELETE", {"id": guild["id"]}, guild["id"])

    async def add_bot_back(self, guild):
        """discord.py holds this event back until the client is ready, which is about 2 s after it connects."""
        guild["_lacks_bot"] = False
        joined = self._guild_as_sent(guild)
        del joined["unavailable"]  # its absence is what tells a join from the end of an outage
        await self.dispatch("GUILD_CREATE", joined, guild["id"])

    async def delete_message(self, message):
        del self._messages[message["id"]]
        gid = self.channels[message["channel_id"]].get("guild_id")
        if self.identifies and self.identifies[-1]["intents"] & (1 << 9 if gid else 1 << 12):
            event = {"id": message["id"], "channel_id": message["channel_id"], **({"guild_id": gid} if gid else {})}
            await self.dispatch("MESSAGE_DELETE", event, gid)

    def messages(self, channel, viewer=None):
        """Oldest first: public messages, plus `viewer`'s ephemeral ones. m["_pings"] = who was pinged."""
        return [
            m
            for m in self._messages.values()
            if m["channel_id"] == channel["id"]
            and (not m["flags"] & EPHEMERAL or (viewer and m["_for"] == viewer["id"]))
        ]
