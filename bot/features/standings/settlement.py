"""Put an ended game into its players' records."""

from dataclasses import replace

from bot.features.standings import store
from bot.store.database import Sql
from bot.table import results
from bot.table.state import Table


async def settle(sql: Sql, table: Table) -> Table:
    """Count an ended game for each of its players. Return the table with their new ratings."""
    if table.game is None:
        return table
    server = table.venue.server or store.NO_SERVER
    before: dict[int, results.Skill] = {}
    for person, won in sorted(results.records(table).items()):  # in one order, so that two games cannot deadlock
        await store.add_game(sql, server, person, won)
        if level := results.computer_faced(table, person):
            await store.add_versus(sql, server, person, level, won)
        row = await store.get(sql, server, person)
        before[person] = results.Skill() if row.mu is None or row.sigma is None else results.Skill(row.mu, row.sigma)
    await store.add_bumps(sql, server, table.history.bumps if server else ())
    for person, skill in results.rate(table, before).items():
        await store.set_rating(sql, server, person, skill)
        player = next(player for player in table.players if player.person == person)
        table = table.with_player(replace(player, rating=(before[person].shown, skill.shown)))
    return replace(table, history=replace(table.history, bumps=()))
