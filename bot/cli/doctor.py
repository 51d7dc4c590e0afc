"""`sorrybot doctor`: check the settings, the database and the token."""

import asyncio
import os

import click

from bot.chat.connect import check_token
from bot.errors import Problem
from bot.logs import redact
from bot.settings import Settings, load_settings
from bot.store import games
from bot.store.database import StoreError, open_database, sqlite_path


async def _database(settings: Settings) -> str:
    path = sqlite_path(settings.database_url)
    if path is not None:
        if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
            raise Problem(f"cannot write to {path} and its folder")
        if not path.exists():
            return f"{path} will be created at the first run"
    async with open_database(settings.database_url, write=False, any_age=True) as database:
        if not await database.has_table("games"):
            return "it is empty, and will be set up at the first run"
        counts = await games.count_by_status(database)
    return ", ".join(f"{count} {status}" for status, count in sorted(counts.items())) or "no games yet"


async def _token(settings: Settings) -> str:
    return await check_token(settings.token)


@click.command("doctor")
def command() -> None:
    """Check the settings, the database and the token. It changes nothing."""
    settings, failed = load_settings(), False
    click.echo("ok    settings")
    for name, check in (("database", _database), ("token", _token)):
        try:
            line = f"ok    {name}: {asyncio.run(check(settings))}"
        except (Problem, StoreError) as error:
            line, failed = f"FAIL  {name}: {error}", True
        click.echo(redact(line, settings.secrets))
    raise SystemExit(int(failed))
