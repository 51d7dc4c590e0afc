"""Answer a mention of the bot with its help."""

import logging
from collections.abc import Callable, Mapping
from contextlib import suppress

import discord

from bot.chat import places
from bot.chat.controls import Cost
from bot.chat.cooldown import Cooldowns
from bot.chat.delivery import failures, permissions
from bot.chat.delivery.transports import ByChannel
from bot.chat.screens.panels import help_message
from bot.store import games, guilds
from bot.store.database import Database
from bot.table.refusals import Refusal
from bot.words.language import ENGLISH, Language, language

log = logging.getLogger(__name__)


class Mentions:
    """Answers messages that mention the bot, at a limited rate in each channel."""

    def __init__(
        self, client: discord.Client, database: Database, now: Callable[[], float], ids: Mapping[str, int | None]
    ) -> None:
        self._client = client
        self._database = database
        self._now = now
        self._ids = ids
        self._cooldowns = Cooldowns()  # by channel, since the answer is for everyone there

    async def _language_in(self, guild: discord.Guild | None, channel: int) -> Language:
        """Return the server's language, or else that of the channel's last game. A message has none of its own."""
        settings = await guilds.settings(self._database, guild.id if guild else None)
        if chosen := settings.language or places.chosen_locale(guild):
            return language(chosen)
        with suppress(Refusal):
            return language((await games.find(self._database, channel)).table.options.language)
        return ENGLISH

    async def answer(self, message: discord.Message) -> None:
        """Post the help if a message's text mentions the bot.

        A reply to a board also counts as a mention for Discord, so only the text is searched. Discord sends the text of
        a message that mentions the bot, even without the message content intent.
        """
        me = self._client.user
        guild = message.guild
        channel = message.channel.id
        if message.author.bot or me is None or me.id not in message.raw_mentions:
            return
        if guild and permissions.known_to_lack(guild.get_channel_or_thread(channel)):
            return
        retry_at = self._cooldowns.spend(channel, Cost.REPLAY, self._now())
        if retry_at:
            return
        _ = await self._language_in(guild, channel)
        try:
            await ByChannel(self._client, channel).post(message.id, help_message(_, self._ids))
        except failures.DISCORD_ERRORS as error:
            log.info("could not answer a mention: %s", failures.describe(error))
