"""`sorrybot copy`: move from SQLite to PostgreSQL."""

import asyncio
from pathlib import Path

import click

from bot.app import ALL_TABLES
from bot.config import load_config, sqlite_path
from bot.store.opener import open_database
from bot.store.transfer import copy_all


async def _copy(file: Path, url: str) -> int:
    async with open_database(str(file), write=False) as source, open_database(url) as target:
        return await copy_all(source, target, ALL_TABLES)


@click.command("copy")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Copy the SQLite database FILE into the empty PostgreSQL database that DATABASE_URL names."""
    url = load_config().database_url
    if sqlite_path(url) is not None:
        raise click.ClickException("Set DATABASE_URL to the postgresql://… address to copy into.")
    click.echo(f"Copied {asyncio.run(_copy(file, url))} games")
