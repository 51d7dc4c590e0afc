"""Run the bot against Discord until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import discord

from bot.chat.client import SorryBot
from bot.chat.delivery import failures
from bot.chat.delivery.permissions import invite_link
from bot.errors import Problem

log = logging.getLogger(__name__)

LOGIN_SECONDS = 60
FINISH_SECONDS = 20
TOKEN_REFUSED = "Discord refused DISCORD_TOKEN. Reset it in the developer portal, under Bot, and copy it again."


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise Problem(TOKEN_REFUSED) from None
    except discord.ConnectionClosed as error:
        causes = {4004: TOKEN_REFUSED, 4010: "Discord refused the shards: check SHARD_COUNT and SHARD_IDS."}
        causes[4011] = "The bot is in too many servers for its shards: raise SHARD_COUNT."
        raise Problem(causes.get(error.code, f"Discord closed the connection (code {error.code}).")) from None
    except (*failures.DISCORD_ERRORS, discord.GatewayNotFound) as error:
        cause = failures.describe(error).splitlines()[0][:200]
        raise Problem(f"Cannot reach Discord. Check the network. ({cause})") from None


async def check_token(token: str) -> str:
    """Log in without connecting. Gives the bot's name and its invite link."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _in_plain_words():
            await asyncio.wait_for(client.login(token), LOGIN_SECONDS)
        return f"{client.user}, invited by {invite_link(client.application_id or 0)}"


def stop_on_signals(stop: asyncio.Event) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels the task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)


async def serve(bot: SorryBot, token: str, announce: Callable[[str], None]) -> None:
    """On SIGTERM or Ctrl+C, finish the work in hand and return."""
    stop = asyncio.Event()
    async with bot:
        with _in_plain_words():
            await asyncio.wait_for(bot.login(token), LOGIN_SECONDS)
            stop_on_signals(stop)
            announce(f"Logged in as {bot.user}. Invite it with {invite_link(bot.application_id or 0)}")
            schedule = asyncio.create_task(bot.schedule.run())
            connection, stopped = asyncio.create_task(bot.connect()), asyncio.create_task(stop.wait())
            try:
                done, _ = await asyncio.wait([connection, stopped, schedule], return_when=asyncio.FIRST_COMPLETED)
                for task in done:
                    task.result()
            finally:
                log.info("finishing the work in hand")
                bot.schedule.stop()
                await asyncio.wait([schedule, asyncio.create_task(bot.desk.close())], timeout=FINISH_SECONDS)
                for task in (connection, stopped, schedule):
                    task.cancel()
