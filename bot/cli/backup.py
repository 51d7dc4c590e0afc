"""`sorrybot backup`: a consistent copy of the SQLite database."""

import asyncio
from pathlib import Path

import click

from bot.config import load_config
from bot.store.opener import open_database
from bot.store.transfer import backup


async def _backup(url: str, file: Path) -> None:
    async with open_database(url, write=False, maybe_empty=True) as database:
        await backup(database, file)


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Copy the SQLite database to a new FILE. It is safe beside a running bot."""
    asyncio.run(_backup(load_config().database_url, file))
    click.echo(f"Saved {file}")
