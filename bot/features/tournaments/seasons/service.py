"""Work out a season from its tournaments, and close it."""

from collections.abc import Collection

from bot.features.tournaments import store as tournaments
from bot.features.tournaments.refusals import TournamentWhy, require
from bot.features.tournaments.seasons import store
from bot.features.tournaments.seasons.points import Row, Season, Tally, Title
from bot.store.database import Database

CHAMPIONS_SHOWN = 5  # of tournaments, and of seasons


async def season_of(database: Database, guild: int, number: int | None, unlisted: Collection[int]) -> Season:
    """Return one of a server's seasons, or its open one for None, without the people who are off its leaderboard."""
    closed = await store.closed_seasons(database, guild)
    number = min(number or len(closed) + 1, len(closed) + 1)
    crowned = await tournaments.crowned_in(database, guild, number)
    tally = Tally(each.standings for each in crowned)
    latest = [Title(each.standings[0].person, each.ended) for each in reversed(crowned[-CHAMPIONS_SHOWN:])]
    earlier = [Title(season.champion, season.closed, season.number) for season in closed if season.number < number]
    titles = [title for title in (*latest, *earlier[:CHAMPIONS_SHOWN]) if title.champion not in unlisted]
    if number > len(closed):
        return Season(number, True, tally.tournaments, tally.table(unlisted), titles)
    table = [row for row in await store.table_of(database, guild, number) if row.person not in unlisted]
    return Season(number, False, closed[-number].tournaments, table, titles)


async def close(database: Database, guild: int, number: int, unlisted: Collection[int], now: float) -> list[Row]:
    """Close a season and return its table. Refuse if it has been closed, or nobody has points."""
    async with database.transaction() as sql:
        require(await tournaments.lock_season(sql, guild) == number, TournamentWhy.SEASON_CLOSED)
        tally = Tally(each.standings for each in await tournaments.crowned_in(sql, guild, number))
        table = tally.table(unlisted)
        require(table, TournamentWhy.SEASON_EMPTY)
        await store.close(sql, guild, number, tally.tournaments, table, now)
    return table
