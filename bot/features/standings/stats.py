"""`/sorry stats`: a person's record. What they do outside this server is shown to them alone."""

import discord
from discord import app_commands

from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.routes import Routes
from bot.features.standings import meetings, store, words
from bot.words import names

OPPONENTS_SHOWN = 3

routes = Routes()


async def _server_record(context: Context, person: int) -> str:
    """Return the text of a person's record on this server, with any lines that other features add."""
    _ = context.language
    database = context.database
    server = context.server
    nemesis = await store.rival(database, server, person, as_victim=True)
    prey = await store.rival(database, server, person, as_victim=False)
    met = await meetings.most_played(database, server, person, OPPONENTS_SHOWN)
    known = await context.names_of([person, *(rival[0] for rival in (nemesis, prey, *met) if rival)])
    honours = [line for feature in context.core.features for line in await feature.stats_lines(_, server, person)]
    record = words.stats(_, known, await store.get(database, server, person), nemesis, prey, honours)
    return names.lines(record, words.meetings(_, known, met))


@routes.command("sorry stats", "See a player’s results, rating and rivals", Cost.LOOK)
@app_commands.describe(player="Whose stats to show")
async def show(context: Context, player: discord.User | None = None) -> None:
    """Show another person's record on this server, or all of one's own."""
    _ = context.language
    server = context.venue.server
    if player and player.id != context.user:
        against = words.versus(_, await store.versus(context.database, context.server, player.id))
        await context.tell(names.lines(await _server_record(context, player.id), against))
        return
    outside = await store.get(context.database, store.NO_SERVER, context.user)
    met_outside = await meetings.most_played(context.database, store.NO_SERVER, context.user, OPPONENTS_SHOWN)
    record = names.lines(
        await _server_record(context, context.user) if server else None,
        words.elsewhere(_, outside) if outside.games or not server else None,
        words.meetings(_, {each.opponent: each.name for each in met_outside if each.name}, met_outside),
        words.versus(_, await store.versus(context.database, None, context.user)),
    )
    sections = [await feature.own_stats_section(_, server, context.user) for feature in context.core.features]
    await context.tell(record, *sections)
