"""The demo's server, with its people and its channel, and the loop that keeps its time."""

import asyncio
import errno
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime

import discord
import simcord

from bot.app import ALL_TABLES, FEATURES
from bot.chat.client import SorryBot
from bot.chat.connect import stop_on_signals
from bot.config import Config
from bot.demo.client_side import ClientSide, DemoBot
from bot.errors import Problem
from bot.store import games
from bot.store.database import Database
from bot.words.language import Language

GUILD = 4242 << 22  # older than any real server's id
TICK_SECONDS = 0.1
SETTLE_SECONDS = 60.0  # a replay takes longer than simcord's usual five


async def _keep_time(env: simcord.Env, bot: SorryBot, preview: simcord.Preview, stop: asyncio.Event) -> None:
    """Serve what is due and refresh the page. simcord does one thing at a time, so a click goes first."""
    stale = False
    while not stop.is_set():
        await asyncio.sleep(TICK_SECONDS)
        stale |= bool(await bot.schedule.tick())
        env.backend.clock.advance(max(0.0, time.time() - env.now().timestamp()))
        preview.capture_time = datetime.now(UTC)  # what the page counts "in 3 minutes" from
        if stale:
            with suppress(simcord.SetupError):
                await preview.refresh()
                stale = False


async def run_demo(
    database: Database, config: Config, port: int | None, _: Language, announce: Callable[[str], None]
) -> None:
    """Run the bot in a simulated server and serve its page until stopped. `announce` is given the page's address."""
    # The demo's Discord knows no real channel, so it would abandon every real game as deleted.
    if await games.any_outside(database, GUILD):
        raise Problem("That database holds real games. Give the demo a file of its own.")
    bot = DemoBot(
        database, time.time, config.model_copy(update={"shard_count": 1, "shard_ids": None}), FEATURES, ALL_TABLES
    )
    bot.core.threads.supported = False
    stop = asyncio.Event()
    locale = next(locale for locale in discord.Locale if _.code in (locale.value, locale.value.partition("-")[0]))
    names = [*(_("Player {n}", n=n) for n in range(1, 5)), _("Spectator")]
    async with simcord.run(bot, check_errors=False, settle_timeout=SETTLE_SECONDS) as env:
        env.backend.bot_user.name = "sorrybot"
        server = env.create_guild(_("Game night"), id=GUILD)
        admin = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        viewers = [server.add_member(env.create_user(name), roles=[] if n else [admin]) for n, name in enumerate(names)]
        channel = server.create_text_channel("sorry", topic=_("Type /sorry new to open a lobby"))
        bot.client_side = ClientSide(env, channel, viewers, locale)
        # simcord makes ids from its clock. Setting it only now keeps the ids made above the same from run to run,
        # and keeps later ones from repeating.
        env.backend.clock.advance(max(0.0, time.time() - env.now().timestamp()))
        # On a later run the spectator acts, since a player may have asked to be forgotten.
        if await games.open_in(database, channel.id):
            await viewers[-1].slash(channel, "sorry board")
        elif await games.count_by_status(database):
            await viewers[-1].send(channel, f"<@{env.backend.bot_user.id}>")
        else:
            await viewers[0].slash(channel, "sorry new", computers=1)
        try:
            page = env.preview(
                channel,
                viewers=viewers,
                layout="channel",
                locale=locale.value,
                port=port,
                presentation_time=datetime.now(UTC),
            )
            async with page as preview:
                stop_on_signals(stop)
                closed = asyncio.create_task(preview.wait_closed())
                closed.add_done_callback(lambda _: stop.set())
                announce(preview.url)
                await _keep_time(env, bot, preview, stop)
        except simcord.SetupError as error:
            cause = error.__cause__
            if not (port and isinstance(cause, OSError)):
                raise
            reason = "it is in use" if cause.errno == errno.EADDRINUSE else cause.strerror
            raise Problem(f"Cannot serve the demo on port {port}: {reason}. Choose another, or omit --port.") from None
        except OSError as error:
            raise Problem(f"Cannot serve the demo: {error.strerror}") from None
