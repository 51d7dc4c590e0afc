"""Wire stats and the leaderboard into the bot."""

import discord

from bot.chat.feature import Feature
from bot.chat.screens.message import Message
from bot.features.standings import activity, leaderboard, meetings, stats, store, words
from bot.features.standings.settlement import settle
from bot.store.database import Sql
from bot.table.state import Table
from bot.words.language import Language


class StandingsFeature(Feature):
    """Results, ratings and the leaderboard, as the rest of the bot sees them."""

    tables = (*store.TABLES, *meetings.TABLES, *activity.TABLES)
    routes = (stats.routes, leaderboard.routes)

    async def game_ending(self, sql: Sql, table: Table) -> Table:
        return await settle(sql, table)

    async def game_ended(self, sql: Sql, table: Table, now: float) -> None:
        await activity.note_game(sql, table, now)

    async def unlisted_on(self, server: int) -> set[int]:
        return await store.unlisted_on(self.core.database, server)

    async def settings_section(self, _: Language, guild: discord.Guild) -> Message:
        now = self.core.now()
        week = await activity.since(self.core.database, guild.id, now - activity.WEEK)
        month = await activity.since(self.core.database, guild.id, now - activity.MONTH)
        return Message(words.activity(_, week, month))
