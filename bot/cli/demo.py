"""`sorrybot demo`: play in a local page."""

import asyncio
import os
import sys
import tempfile
import webbrowser
from importlib.util import find_spec
from pathlib import Path

import click

from bot.config import Config, load_config
from bot.logs import set_up_logs
from bot.store.database import ALL_SHARDS
from bot.store.opener import open_database
from bot.words.language import languages


async def _demo(config: Config, url: str, port: int | None, language: str, browser: bool) -> None:
    from bot.demo.server import run_demo

    set_up_logs(config.log_level, config.secrets)  # only now: importing simcord makes discord.py warn

    def announce(address: str) -> None:
        click.echo(f"Open {address}\nPress Start in the lobby. “Viewing as” switches player. Ctrl+C stops the demo.")
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, address)

    async with open_database(url) as database, database.claim(ALL_SHARDS):
        await run_demo(database, config, port, languages()[language], announce)


@click.command("demo")
@click.option("--port", type=click.IntRange(1, 65535), help="By default, any free port.")
@click.option("--language", type=click.Choice(list(languages())), default="en", show_default=True)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
def command(port: int | None, language: str, no_browser: bool) -> None:
    """Play in a Discord-like page on this machine, with no token.

    Games go in a throwaway SQLite file. To keep them, set DATABASE_URL in the environment.
    """
    if not (find_spec("simcord") and find_spec("markdown_it") and find_spec("av")):
        raise click.ClickException('The demo needs the demo extra: pip install ".[demo]"')
    config = load_config()
    browser = not no_browser and sys.stdout.isatty()
    with tempfile.TemporaryDirectory(prefix="sorrybot-") as folder:
        # Never the database that .env names: that one is the real bot's.
        url = config.database_url if os.environ.get("DATABASE_URL") else str(Path(folder) / "demo.db")
        asyncio.run(_demo(config, url, port, language, browser))
