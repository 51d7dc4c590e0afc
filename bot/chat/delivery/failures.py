"""Discord's errors: their codes, what each means for a game, a time limit for requests, and fallback messages."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

import aiohttp
import discord

from bot.chat.screens.message import Message
from bot.services.delivery import DeliveryResult

T = TypeVar("T")
log = logging.getLogger(__name__)

REQUEST_SECONDS = 15.0  # discord.py alone would wait for 300, and a game waits with it

CHANNEL_GONE = 10003
UNKNOWN_MEMBER = 10007  # of a server, or of a thread
MESSAGE_GONE = 10008
TOO_LATE = 10062
TOO_MANY_EDITS = 30046
ALREADY_ANSWERED = 40060
THREAD_ARCHIVED = 50083
ENTRY_POINT_MISSING = 50240
THREAD_LOCKED = 160005
TOO_MANY_THREADS = 160006

CURED_BY_POSTING = (MESSAGE_GONE, THREAD_ARCHIVED, TOO_MANY_EDITS)  # a message that cannot be edited is posted anew


class Overdue(Exception):
    """Discord did not answer in time. The request may or may not have taken effect."""


CONNECTION_ERRORS = (aiohttp.ClientError, ConnectionError)
DISCORD_ERRORS = (discord.HTTPException, Overdue, *CONNECTION_ERRORS)


def code(error: BaseException) -> int | None:
    """Return Discord's error code, or None if the error is not an answer from Discord."""
    return error.code if isinstance(error, discord.HTTPException) else None


def is_lasting(error: BaseException) -> bool:
    """Return whether the same request would be refused again. Repeating 401s and 403s gets a bot banned."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def is_bad_body(error: BaseException) -> bool:
    """Return whether Discord refused the message's content, which is the bot's fault and not the channel's."""
    refused = isinstance(error, discord.HTTPException) and error.status in (400, 413)
    return refused and code(error) not in (ALREADY_ANSWERED, THREAD_ARCHIVED, THREAD_LOCKED, TOO_MANY_EDITS)


def result_of(error: BaseException) -> DeliveryResult:
    """Return what an error says about the channel that a message was for."""
    if code(error) == CHANNEL_GONE:
        return DeliveryResult.GONE
    refused = is_lasting(error) and code(error) != MESSAGE_GONE
    return DeliveryResult.REFUSED if refused else DeliveryResult.FAILED


def describe(error: BaseException) -> str:
    return str(error) or type(error).__name__


@asynccontextmanager
async def time_limit(client: discord.Client, seconds: float | None = None) -> AsyncIterator[None]:
    """Limit the time that the requests in a block may take, and raise `Overdue` when it runs out."""
    try:
        async with asyncio.timeout(seconds or REQUEST_SECONDS):
            yield
    except TimeoutError:
        # A request that is cut off while it waits out the global limit would leave every other one waiting for good.
        gate = getattr(client.http, "_global_over", None)
        if isinstance(gate, asyncio.Event):
            gate.set()
        raise Overdue("Discord did not answer in time") from None


async def send_with_fallback(send: Callable[[Message], Awaitable[T]], message: Message) -> T:
    """Send a message, or if Discord refuses its body, ever plainer forms of it."""
    form = message
    for plain in (False, True):
        try:
            return await send(form)
        except discord.HTTPException as error:
            if not is_bad_body(error):
                raise
            log.error("Discord refused a message, so a plainer one is sent: %s", describe(error))
        form = message.bare(plain=plain)
    return await send(form)
