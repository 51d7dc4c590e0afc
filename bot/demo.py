"""The real bot in simcord's Discord-like page, on loopback, with no token."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
import simcord

from bot.chat.client import SorryBot
from bot.chat.connect import stop_on_signals
from bot.errors import Problem
from bot.store import games
from bot.store.database import Database
from bot.table.tables import Tables

GUILD = 4242 << 22  # older than any real server's id
PLAYERS = ("Player 1", "Player 2", "Player 3", "Player 4", "Spectator")
TICK_SECONDS = 0.1
SETTLE_SECONDS = 60.0  # a replay takes longer than simcord's usual five


class _DemoBot(SorryBot):
    """Makes up for two things that simcord lacks: readers' locales, and dismissing private messages."""

    locale = discord.Locale.american_english
    dismiss: Callable[[discord.Interaction], None]

    def dispatch(self, event: str, /, *arguments: Any, **options: Any) -> None:
        if event == "interaction":
            arguments[0].locale = arguments[0].guild_locale = self.locale
            self.dismiss(arguments[0])
        super().dispatch(event, *arguments, **options)


def _dismiss_private(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewers: dict[int, simcord.MemberActor],
    interaction: discord.Interaction,
) -> None:
    """When someone goes back to the board, clear their private messages, which would push it out of sight."""
    pressed, viewer = interaction.message, viewers[interaction.user.id]
    if interaction.type is not discord.InteractionType.autocomplete and not (pressed and pressed.flags.ephemeral):
        for message in channel.history(viewer=viewer):
            if message.flags.ephemeral:
                env.backend.delete_message(channel.id, message.id)


async def _keep_time(env: simcord.Env, bot: SorryBot, preview: simcord.Preview, stop: asyncio.Event) -> None:
    """Serve what is due and refresh the page. simcord does one thing at a time, so a click goes first."""
    stale, behind = False, time.time() - env.now().timestamp()
    while not stop.is_set():
        await asyncio.sleep(TICK_SECONDS)
        stale |= bool(await bot.schedule.tick())
        env.backend.clock.advance(max(0.0, time.time() - behind - env.now().timestamp()))
        if stale:
            with suppress(simcord.SetupError):
                await preview.refresh()
                stale = False


async def run_demo(
    database: Database, computer_pause: float, port: int | None, language: str, announce: Callable[[str], None]
) -> None:
    # The demo's Discord knows no real channel, so it would abandon every real game as deleted.
    if await games.any_outside(database, GUILD):
        raise Problem("That database holds real games. Give the demo a file of its own.")
    tables = Tables(database, time.time, computer_pause)
    bot, stop = _DemoBot(tables), asyncio.Event()
    bot.locale = next(locale for locale in discord.Locale if locale.value.startswith(language))
    async with simcord.run(bot, check_errors=False, settle_timeout=SETTLE_SECONDS) as env:
        env.backend.bot_user.name = "sorrybot"
        server = env.create_guild("Game night", id=GUILD)
        admin = server.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        viewers = [
            server.add_member(env.create_user(name), roles=[] if n else [admin]) for n, name in enumerate(PLAYERS)
        ]
        channel = server.create_text_channel("sorry", topic="Type /sorry new to open a lobby")
        bot.dismiss = partial(_dismiss_private, env, channel, {viewer.id: viewer for viewer in viewers})
        # Ids come from the clock: those above stay the same from run to run, and later ones never repeat.
        env.backend.clock.advance(max(0.0, time.time() - env.now().timestamp()))
        if await tables.open_in(channel.id):
            await viewers[0].slash(channel, "sorry board")
        else:
            await viewers[0].slash(channel, "sorry new", computers=1)
        try:
            async with env.preview(channel, viewers=viewers, layout="channel", port=port) as preview:
                stop_on_signals(stop)
                closed = asyncio.create_task(preview.wait_closed())
                closed.add_done_callback(lambda _: stop.set())
                announce(preview.url)
                await _keep_time(env, bot, preview, stop)
        except OSError as error:
            raise Problem(f"Cannot serve the demo: {error.strerror}") from None
