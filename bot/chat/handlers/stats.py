"""A person's record. What they do outside this server, and how well they choose, is shown to them alone."""

from contextlib import suppress

from bot.chat.context import Context
from bot.chat.screens.message import Message
from bot.chat.screens.stats import grade_chart, recent_game
from bot.services import reviews
from bot.store import games, players, tournaments
from bot.table.daily import day_of
from bot.table.refusals import Refusal
from bot.words import daily, names, standing

GAMES_LISTED = 5


async def _on_the_server(context: Context, person: int) -> str:
    who = (context.tables.database, context.server, person)
    nemesis, prey = await players.rival(*who, as_victim=True), await players.rival(*who, as_victim=False)
    known = await context.names_of([person, *(rival[0] for rival in (nemesis, prey) if rival)])
    return standing.stats(
        context.language, known, await players.get(*who), nemesis, prey, await tournaments.titles(*who)
    )


async def _recent_games(context: Context) -> Message:
    _, recent, listed = context.language, await reviews.recent(context.tables.database, context.user), []
    for review in recent[:GAMES_LISTED]:
        with suppress(Refusal):  # it is damaged
            table = await games.played_by(context.tables.database, context.user, review.game)
            listed.append(recent_game(_, table, context.user, review.ended, review.mean_loss))
    graded = [loss for review in reversed(recent) if (loss := review.mean_loss) is not None]
    return Message(grade_chart(_, graded) if graded else None, _("### Recent games") if listed else None, *listed)


async def show(context: Context, person: int | None) -> None:
    _, database = context.language, context.tables.database
    if person is not None and person != context.user:
        against = standing.versus(_, await players.versus(database, context.server, person))
        await context.tell(names.lines(await _on_the_server(context, person), against))
        return
    outside = await players.get(database, players.NO_SERVER, context.user)
    days = await context.puzzles.streak(context.user, context.venue.server, day_of(context.tables.now()))
    record = names.lines(
        await _on_the_server(context, context.user) if context.venue.server else None,
        standing.elsewhere(_, outside) if outside.games or not context.venue.server else None,
        standing.versus(_, await players.versus(database, None, context.user)),
        daily.streak(_, days) if days else None,
    )
    await context.tell(record, await _recent_games(context))
