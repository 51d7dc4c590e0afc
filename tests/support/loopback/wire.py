"""Discord's wire format: its constants and errors, and ways to read a message."""

import asyncio
import json
import pickle
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from aiohttp import web

TOKEN = "loopback-token"
EPHEMERAL, LOADING, SILENT, V2 = 1 << 6, 1 << 7, 1 << 12, 1 << 15
VIEW, SEND, EMBED, ATTACH, HISTORY, SEND_IN_THREADS = (1 << n for n in (10, 11, 14, 15, 16, 38))
CREATE_THREADS, MENTION_EVERYONE = 1 << 35, 1 << 17
DEFAULT_PERMS = VIEW | SEND | EMBED | ATTACH | HISTORY | SEND_IN_THREADS | CREATE_THREADS | 1 << 31
MANAGE_CHANNELS, MANAGE_GUILD, MANAGE_EVENTS = 1 << 4, 1 << 5, 1 << 33
MAX_BYTES = 10_000  # of a message's components
MAX_FILE = 10 * 1024 * 1024
NONCE_SECONDS = 5 * 60  # Discord's docs say only "a few minutes"


class ApiError(Exception):
    def __init__(self, status, code, message):
        self.status, self.code, self.message = status, code, message


@dataclass
class Interaction:
    """One user action and what the bot did about it."""

    payload: dict
    user: dict
    channel: dict
    issued: float  # by the server's clock
    sent: float = field(default_factory=time.monotonic)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    callback: dict | None = None  # body of the first response; None = "interaction failed"
    latency: float | None = None
    message: dict | None = None  # @original, live: later edits show here
    followups: list = field(default_factory=list)


def walk(components):
    """Every component in a tree, classic or V2."""
    for c in components or ():
        yield c
        if "components" in c or "accessory" in c or "component" in c:
            yield from walk([*c.get("components", ()), *(c[k] for k in ("accessory", "component") if k in c)])


def clone(value):
    """Like `copy.deepcopy`, which would cost a loaded server more than all else that it does."""
    return pickle.loads(pickle.dumps(value))


def text_of(message):
    """All readable text of a message: content, embeds and V2 text displays."""
    parts = [message.get("content")]
    for e in message.get("embeds") or ():
        parts += embed_text(e)
    parts += [c["content"] for c in walk(message.get("components")) if c["type"] == 10]
    return "\n".join(p for p in parts if p)


def size_of(components):
    return len(json.dumps(components, ensure_ascii=False, separators=(",", ":")).encode())


def controls(message):
    """The buttons and selects on a message."""
    return [c for c in walk(message["components"]) if "custom_id" in c]


def embed_text(e):
    parts = [e.get("title"), e.get("description"), e.get("footer", {}).get("text"), e.get("author", {}).get("name")]
    return [p for p in parts + [f[k] for f in e.get("fields", ()) for k in ("name", "value")] if p]


def now():
    return datetime.now(UTC).isoformat()


def json_response(data, status=200, headers=None):
    # discord.py compares Content-Type for equality: "; charset=utf-8" would break it.
    return web.Response(
        body=json.dumps(data).encode(), status=status, headers={"Content-Type": "application/json", **(headers or {})}
    )
