"""Wire stats and the leaderboard into the bot."""

from bot.chat.feature import Feature
from bot.features.standings import leaderboard, meetings, stats, store
from bot.features.standings.settlement import settle
from bot.store.database import Sql
from bot.table.state import Table


class StandingsFeature(Feature):
    """Results, ratings and the leaderboard, as the rest of the bot sees them."""

    tables = (*store.TABLES, *meetings.TABLES)
    routes = (stats.routes, leaderboard.routes)

    async def game_ending(self, sql: Sql, table: Table) -> Table:
        return await settle(sql, table)
