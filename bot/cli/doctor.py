"""`sorrybot doctor`: check the settings, the database and the token."""

import asyncio
import os

import click

from bot.chat.connect import check_token
from bot.config import Config, load_config, sqlite_path
from bot.errors import Problem
from bot.logs import redact
from bot.store import games
from bot.store.database import StoreError
from bot.store.opener import open_database


async def _database(config: Config) -> str:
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


async def _token(config: Config) -> str:
    return await check_token(config.token)


@click.command("doctor")
def command() -> None:
    """Check the settings, the database and the token. It changes nothing."""
    config, failed = load_config(), False
    click.echo("ok    settings")
    for name, check in (("database", _database), ("token", _token)):
        try:
            line = f"ok    {name}: {asyncio.run(check(config))}"
        except (Problem, StoreError) as error:
            line, failed = f"FAIL  {name}: {error}", True
        click.echo(redact(line, config.secrets))
    raise SystemExit(int(failed))
