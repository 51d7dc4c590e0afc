"""The gateway: identify, resume, and events to the right shard."""

import asyncio
import json
import secrets
import zlib
from contextlib import suppress

from aiohttp import WSMsgType, web

from tests.support.loopback.wire import DEFAULT_PERMS, TOKEN


class _Session:
    """One gateway connection; compresses with zlib-stream when asked, else sends text."""

    def __init__(self, ws, compress):
        self.ws, self.lock = ws, asyncio.Lock()
        self.zlib = zlib.compressobj() if compress == "zlib-stream" else None
        self.state = {"seq": 0}

    async def send(self, op, d=None, t=None):
        async with self.lock:
            if op == 0:
                self.state["seq"] += 1
            raw = json.dumps({"op": op, "d": d, "t": t, "s": self.state["seq"] if op == 0 else None})
            if self.zlib:
                await self.ws.send_bytes(self.zlib.compress(raw.encode()) + self.zlib.flush(zlib.Z_SYNC_FLUSH))
            else:
                await self.ws.send_str(raw)


class Gateway:
    async def reconnect(self, shard=0, resume=True):
        """Ask a shard to resume (op 7) or invalidate its session (op 9); then call wait_ready()."""
        await self._sessions.pop(shard).send(*((7, None) if resume else (9, False)))

    async def dispatch(self, event, data, guild_id=None):
        """Send any gateway event to the right shard. Dropped if that shard is offline."""
        session = self._sessions.get((int(guild_id) >> 22) % self.shards if guild_id else 0)
        if session:
            with suppress(ConnectionError):  # the bot has just been killed
                await session.send(0, data, event)

    def last_events(self):
        """The number of the last event that each connected shard was sent."""
        return {shard: session.state["seq"] for shard, session in self._sessions.items()}

    async def _gateway(self, request):
        ws = web.WebSocketResponse()
        await ws.prepare(request)
        s = _Session(ws, request.query.get("compress"))
        try:
            await s.send(10, {"heartbeat_interval": 41250})
            async for frame in ws:
                if frame.type != WSMsgType.TEXT:
                    break
                packet = json.loads(frame.data)
                op, d = packet["op"], packet.get("d")
                if op == 1:
                    await s.send(11)
                elif op == 2:
                    await self._identify(s, d)
                elif op == 6 and d["session_id"] in self._resumable:  # missed events are not replayed
                    s.state = self._resumable[d["session_id"]]
                    await s.send(0, {}, "RESUMED")
                    self._sessions[s.state["shard"]] = s
                elif op == 6:
                    await s.send(9, False)
        except ConnectionError:
            pass
        finally:
            self._sessions = {k: v for k, v in self._sessions.items() if v is not s}
        return ws

    async def _identify(self, s, d):
        shard, count = d.get("shard") or (0, 1)
        if d["token"] != TOKEN or count != self.shards:
            await s.ws.close(code=4004 if d["token"] != TOKEN else 4010)
            return
        self.identifies.append(d)
        sid = secrets.token_hex(8)
        s.state["shard"], self._resumable[sid] = shard, s.state
        guilds = [g for g in self.guilds.values() if (int(g["id"]) >> 22) % count == shard and not g.get("_lacks_bot")]
        await s.send(
            0,
            {
                "user": self.bot,
                "session_id": sid,
                "shard": [shard, count],
                "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
                "guilds": [{"id": g["id"], "unavailable": True} for g in guilds],
                "application": {"id": self.app_id, "flags": 0},
            },
            "READY",
        )
        for g in guilds if d["intents"] & 1 else ():
            if not g.get("_unavailable"):
                await s.send(0, self._guild_as_sent(g), "GUILD_CREATE")
        self._sessions[shard] = s

    def _guild_as_sent(self, g):
        return {
            **g,
            "unavailable": False,
            "member_count": 1,
            "members": [self._member(self.bot)],
            "roles": [{"id": g["id"], "name": "@everyone", "permissions": str(DEFAULT_PERMS)}],
            "channels": [c for c in self.channels.values() if c.get("guild_id") == g["id"] and c["type"] == 0],
            "threads": [c for c in self.threads(active=True) if c["guild_id"] == g["id"] and not c["_shut_out"]],
        }
