"""`sorrybot doctor`: check the settings, the database, the application, and what Discord makes of each message."""

import asyncio
import os
from collections.abc import AsyncIterator

import click

from bot.chat.checkup import run_checks
from bot.config import Config, load_config, sqlite_path
from bot.errors import Problem
from bot.logs import redact
from bot.store import games
from bot.store.database import StoreError
from bot.store.opener import open_database


async def _check_database(config: Config) -> str:
    """Describe what the database holds, or raise an error that says why it cannot be used."""
    path = sqlite_path(config.database_url)
    if path is not None:
        if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise Problem(f"cannot write to {path} and its folder")
        if not path.exists():
            return f"{path} will be created at the first run"
    async with open_database(config.database_url, write=False, maybe_empty=True) as database:
        if not await database.has_table("games"):
            return "it is empty, and will be set up at the first run"
        counts = await games.count_by_status(database)
    return ", ".join(f"{count} {status}" for status, count in sorted(counts.items())) or "no games yet"


async def _checks(config: Config, channel: int | None) -> AsyncIterator[tuple[bool, str]]:
    """Yield whether each check passed, and what it found."""
    yield True, "settings"
    try:
        yield True, f"database: {await _check_database(config)}"
    except (Problem, StoreError) as error:
        yield False, f"database: {error}"
    try:
        async for finding in run_checks(config.token, channel):
            yield finding
    except Problem as error:
        yield False, f"token: {error}"


async def _report(config: Config, channel: int | None) -> bool:
    """Print each check's finding, and return whether any failed."""
    failed = False
    async for passed, finding in _checks(config, channel):
        click.echo(redact(f"{'ok  ' if passed else 'FAIL'}  {finding}", config.secrets))
        failed |= not passed
    return failed


@click.command("doctor")
@click.option("--channel", type=click.IntRange(1, 2**63 - 1), metavar="ID", help="Try each kind of message there.")
def command(channel: int | None) -> None:
    """Check the settings, the database and the token. It stores nothing, and deletes what it posts."""
    raise SystemExit(int(asyncio.run(_report(load_config(), channel))))
