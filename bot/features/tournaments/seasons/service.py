"""Work out a season from its tournaments, and close it."""

from collections import deque
from collections.abc import Collection

from bot.features.tournaments import store as tournaments
from bot.features.tournaments.refusals import TournamentWhy, require
from bot.features.tournaments.seasons import store
from bot.features.tournaments.seasons.points import Row, Tally
from bot.features.tournaments.seasons.screens import CHAMPIONS_SHOWN, Season, Title
from bot.store.database import Database


async def season_of(database: Database, guild: int, number: int | None, unlisted: Collection[int]) -> Season:
    """Return one of a server's seasons, or its open one for None, without the people who are off its leaderboard."""
    closed = await store.closed_seasons(database, guild)
    number = min(number or len(closed) + 1, len(closed) + 1)
    tally = Tally()
    latest: deque[Title] = deque(maxlen=CHAMPIONS_SHOWN)
    for tournament in await tournaments.crowned_in(database, guild, number):
        tally.add(tournament.standings)
        latest.appendleft(Title(tournament.standings[0].person, tournament.ended))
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
        tally = Tally()
        for tournament in await tournaments.crowned_in(sql, guild, number):
            tally.add(tournament.standings)
        table = tally.table(unlisted)
        require(table, TournamentWhy.SEASON_EMPTY)
        await store.close(sql, guild, number, tally.tournaments, table, now)
    return table
