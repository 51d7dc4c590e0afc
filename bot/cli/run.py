"""`sorrybot run`: connect to Discord."""

import asyncio
import time
from contextlib import AsyncExitStack

import click

from bot.app import build_bot
from bot.chat.connect import retry_until_reachable, serve
from bot.config import Config, load_config
from bot.logs import set_up_logs
from bot.monitoring import Prometheus, monitored
from bot.store.database import Shards
from bot.store.opener import open_database
from bot.tuning import tune_process


async def _run(config: Config) -> None:
    token = config.token  # read first, so that a missing token is reported before the database is opened
    metrics = Prometheus() if config.metrics_port else None
    async with AsyncExitStack() as stack:
        database = await retry_until_reachable(lambda: stack.enter_async_context(open_database(config.database_url)))
        await stack.enter_async_context(database.claim(Shards.of(config.shard_count, config.shard_ids)))
        bot = build_bot(database, time.time, config, metrics)
        if metrics and config.metrics_port:
            await stack.enter_async_context(
                monitored(metrics, bot.health_problem, config.metrics_host, config.metrics_port)
            )
        await serve(bot, token, click.echo)


@click.command("run")
def command() -> None:
    """Connect to Discord and serve games. Settings come from the environment or .env."""
    config = load_config()
    set_up_logs(config.log_level, config.secrets)
    tune_process()
    asyncio.run(_run(config))
