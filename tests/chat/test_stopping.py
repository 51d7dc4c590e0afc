"""Stopping the bot while it still has work in hand."""

import asyncio
from unittest import mock

from bot.services import membership
from bot.store import games
from tests.support.club import handlers_running, until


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


async def test_an_event_that_comes_after_the_bot_has_stopped_reads_nothing(club, monkeypatch):
    monkeypatch.setattr(membership, "catch_up", catch_up := mock.AsyncMock())
    await club.stop()
    club.bot.dispatch("ready")  # as discord.py's own timer does, two seconds after connecting
    await until(lambda: not handlers_running())
    catch_up.assert_not_called()
