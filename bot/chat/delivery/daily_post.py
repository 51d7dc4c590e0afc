"""Post a server's daily invitation to the puzzle."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

from bot.chat.delivery import failures, permissions
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.ways import ByChannel
from bot.chat.screens.lessons import puzzle_invitation
from bot.services.tables import Fate
from bot.store import guilds
from bot.store.database import Database
from bot.store.puzzles import Share
from bot.table.daily import Daily
from bot.words import daily as words
from bot.words.language import language

log = logging.getLogger(__name__)

PAUSES = (0, 1, 20)  # before each try. They end while Discord still honours the nonce, so none posts twice


async def send(presenter: Presenter, database: Database, daily: Daily, day: int, yesterday: Sequence[Share]) -> Fate:
    guild, channel = presenter.client.get_guild(daily.server), daily.channel or 0
    if guild and permissions.known_to_lack(guild.get_channel(channel)):
        return Fate.REFUSED
    _ = language((await guilds.settings(database, daily.server)).language or daily.locale)
    message = puzzle_invitation(_, words.post(_, day, yesterday, daily.streak.on(day)))
    for pause in PAUSES:
        await asyncio.sleep(pause)
        try:
            posted = await failures.insist(partial(ByChannel(presenter.client, channel).post, (channel, day)), message)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not post the daily puzzle: %s", failures.describe(error))
            if failures.is_lasting(error):
                return failures.fate(error)
        else:
            presenter.whereabouts.saw(channel, posted)
            return Fate.DONE
    return Fate.FAILED
