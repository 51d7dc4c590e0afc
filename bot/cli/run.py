"""`sorrybot run`: connect to Discord."""

import asyncio
import time
from contextlib import AsyncExitStack

import click

from bot.chat.client import SorryBot
from bot.chat.connect import serve
from bot.logs import set_up_logs
from bot.monitoring import Prometheus, monitored
from bot.settings import Settings, load_settings
from bot.store.database import open_database
from bot.table.tables import Tables
from bot.tuning import tune_process


async def _run(settings: Settings) -> None:
    token, metrics = settings.token, Prometheus() if settings.metrics_port else None
    async with AsyncExitStack() as stack:
        database = await stack.enter_async_context(open_database(settings.database_url))
        tables = Tables(database, time.time, settings.computer_pause)
        bot = SorryBot(tables, shard_count=settings.shard_count, shard_ids=settings.shard_ids, metrics=metrics)
        if metrics and settings.metrics_port:
            await stack.enter_async_context(
                monitored(metrics, bot.ailment, settings.metrics_host, settings.metrics_port)
            )
        await serve(bot, token, click.echo)


@click.command("run")
def command() -> None:
    """Connect to Discord and serve games. Settings come from the environment or .env."""
    settings = load_settings()
    set_up_logs(settings.log_level, settings.secrets)
    tune_process()
    asyncio.run(_run(settings))
