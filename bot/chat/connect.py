"""Run the bot against Discord until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

import aiohttp
import discord

from bot.chat.client import SorryBot
from bot.chat.delivery import failures
from bot.chat.delivery.permissions import install_links
from bot.errors import Problem
from bot.store.database import NoNetwork
from bot.table.backoff import wait_after_failures

T = TypeVar("T")
log = logging.getLogger(__name__)

LOGIN_SECONDS = 60
LONGEST_RETRY = 60.0
FINISH_SECONDS = 20
TOKEN_REFUSED = "Discord refused DISCORD_TOKEN. Reset it in the developer portal, under Bot, and copy it again."
NO_CERTIFICATES = (
    "Cannot verify Discord's certificate, so this Python may have no root certificates. On macOS, run "
    "Install Certificates.command in Python's folder under Applications. Elsewhere, install the ca-certificates "
    "package and check the system's date."
)
HAS_ENDPOINT = (
    "The application has an Interactions Endpoint URL, so Discord sends every command there and none to the bot. "
    "Clear it in the developer portal, under General Information."
)
NEEDS_CODE_GRANT = (
    "The invite link will not work while Requires OAuth2 Code Grant is on. "
    "Turn it off in the developer portal, under Bot."
)
LACKS_BOT_SCOPE = (
    "The Add App button on the bot's profile installs its commands without the bot, so those servers get no clocks, "
    "ratings or tournaments. In the developer portal, under Installation, add the bot scope to Guild Install."
)


class Unreachable(Problem):
    """Discord cannot be reached just now, so it is worth trying again."""


@contextmanager
def explain_connection_errors() -> Iterator[None]:
    """Turn an error in connecting to Discord into a `Problem` that says what to do about it."""
    try:
        yield
    except discord.LoginFailure:
        raise Problem(TOKEN_REFUSED) from None
    except aiohttp.ClientConnectorCertificateError:
        raise Problem(NO_CERTIFICATES) from None
    except discord.ConnectionClosed as error:
        causes = {
            4004: TOKEN_REFUSED,
            4010: "Discord refused the shards: check SHARD_COUNT and SHARD_IDS.",
            4011: "The bot is in too many servers for its shards: raise SHARD_COUNT.",
        }
        raise Problem(causes.get(error.code, f"Discord closed the connection (code {error.code}).")) from None
    except (*failures.DISCORD_ERRORS, OSError, discord.GatewayNotFound) as error:
        cause = failures.describe(error).splitlines()[0][:200]
        raise Unreachable(f"Cannot reach Discord. Check the network. ({cause})") from None


async def log_in(client: discord.Client, token: str) -> list[str]:
    """Log in, and return a message for each wrong setting in the developer portal, which says how to fix it."""
    with explain_connection_errors():
        try:
            await asyncio.wait_for(client.login(token), LOGIN_SECONDS)
        except Exception:
            # Each login opens a new session. Closing this one closes its connector, so the next needs a new one.
            await client.http.close()
            client.http.connector = discord.utils.MISSING
            raise
    app = client.application
    faults = []
    if app and app.interactions_endpoint_url:
        faults.append(HAS_ENDPOINT)
    if app and app.bot_require_code_grant:
        faults.append(NEEDS_CODE_GRANT)
    defaults = app and app.guild_integration_config and app.guild_integration_config.oauth2_install_params
    if defaults and "bot" not in defaults.scopes:
        faults.append(LACKS_BOT_SCOPE)
    return faults


async def retry_until_reachable(attempt: Callable[[], Awaitable[T]]) -> T:
    """Repeat an attempt until the network lets it through. A machine that has just started may have none yet."""
    failures_so_far = 0
    while True:
        try:
            with explain_connection_errors():
                return await attempt()
        except (Unreachable, NoNetwork) as error:
            failures_so_far += 1
            wait = wait_after_failures(failures_so_far, LONGEST_RETRY)
            log.warning("%s Trying again in %.0f s.", error, wait)
        await asyncio.sleep(wait)


def stop_on_signals(stop: asyncio.Event) -> None:
    """Set `stop` when the process gets SIGINT or SIGTERM."""
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels the task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)


async def _wait_for_any(*tasks: asyncio.Task[Any]) -> None:
    """Wait until any of the tasks ends, and raise its exception if it failed."""
    done, _pending = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    for task in done:
        task.result()


async def serve(bot: SorryBot, token: str, announce: Callable[[str], None]) -> None:
    """Log in and run the bot. On SIGTERM or Ctrl+C, finish the work in progress and return."""
    stop = asyncio.Event()
    stop_on_signals(stop)
    async with bot:
        stopped = asyncio.create_task(stop.wait())
        login = asyncio.create_task(retry_until_reachable(lambda: log_in(bot, token)))
        await _wait_for_any(stopped, login)
        if stop.is_set():
            login.cancel()
            return
        if HAS_ENDPOINT in login.result():
            raise Problem(HAS_ENDPOINT)
        announce("\n".join([f"Logged in as {bot.user}.", install_links(bot), *login.result()]))
        schedule = asyncio.create_task(bot.schedule.run())
        connection = asyncio.create_task(retry_until_reachable(bot.connect))
        try:
            await _wait_for_any(connection, stopped, schedule)
        finally:
            log.info("finishing the work in hand")
            bot.schedule.stop()
            await asyncio.wait([schedule, asyncio.create_task(bot.dispatcher.close())], timeout=FINISH_SECONDS)
            for task in (connection, stopped, schedule):
                task.cancel()
