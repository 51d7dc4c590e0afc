"""Stopping the bot while it still has work in hand."""

import asyncio

from bot.store import games
from tests.support.club import handlers_running


async def test_stopping_the_bot_leaves_no_listener_to_meet_a_closed_database(club, monkeypatch):
    reading = asyncio.Event()

    async def slow_read(*_):
        reading.set()
        await asyncio.Event().wait()

    with monkeypatch.context() as patch:
        patch.setattr(games, "busy_channels", slow_read)
        club.bot.dispatch("ready")
        await reading.wait()
        await club.stop()
    assert not handlers_running()
