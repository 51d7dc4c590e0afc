"""`sorrybot export`: stored games as records."""

import asyncio
from contextlib import aclosing

import click

from bot.config import load_config
from bot.services.records import record_lines
from bot.store.opener import open_database


async def _export(url: str, channel: int | None) -> bool:
    """Print each record, and an error for each damaged game. Return whether there was any such game."""
    damaged = False
    async with open_database(url, write=False) as database, aclosing(record_lines(database, channel)) as lines:
        async for line in lines:
            damaged |= isinstance(line, ValueError)
            click.echo(line, err=isinstance(line, ValueError))
    return damaged


@click.command("export")
@click.option("--channel", type=click.IntRange(0, 2**63 - 1), metavar="ID", help="Only this channel's games.")
def command(channel: int | None) -> None:
    """Print one record a line, oldest first. It works beside a running bot, and needs no token."""
    raise SystemExit(int(asyncio.run(_export(load_config().database_url, channel))))
