"""Put an ended game into its players' records."""

from dataclasses import replace

from bot.features.standings import meetings, store
from bot.store.database import Sql
from bot.table import ratings, results, solo
from bot.table.state import Table


async def settle(sql: Sql, table: Table) -> Table:
    """Count an ended game for each of its players. Return the table with their new ratings."""
    if table.game is None:
        return table
    server = table.venue.server or store.NO_SERVER
    before: dict[int, ratings.Skill] = {}
    for placing in results.result_of(table).counted:  # in one order, so that two games cannot deadlock
        person = placing.player.person
        won = placing.outcome is results.Outcome.WON
        await store.add_game(sql, server, person, won)
        if level := results.computer_faced(table, person):
            await store.add_versus(sql, server, person, level, won)
            table = replace(table, outgrown=solo.has_outgrown(table, *(await store.versus(sql, None, person))[level]))
        row = await store.get(sql, server, person)
        before[person] = ratings.Skill() if row.mu is None or row.sigma is None else ratings.Skill(row.mu, row.sigma)
    await meetings.count_game(sql, table)
    await store.add_bumps(sql, server, table.history.bumps if server else ())
    for person, skill in ratings.rate(table, before).items():
        await store.set_rating(sql, server, person, skill)
        player = next(player for player in table.players if player.person == person)
        table = table.with_player(replace(player, rating=(before[person].shown, skill.shown)))
    return replace(table, history=replace(table.history, bumps=()))
