"""A person's record. What they do outside this server, and how well they choose, is shown to them alone."""

from contextlib import suppress

from bot.chat.handlers.call import Call
from bot.chat.screens.message import Message
from bot.chat.screens.stats import grade_chart, recent_game
from bot.services import reviews
from bot.store import games, players, tournaments
from bot.table.daily import day_of
from bot.table.refusals import Refusal
from bot.words import daily, names, standing

GAMES_LISTED = 5


async def _on_the_server(call: Call, person: int) -> str:
    who = (call.tables.database, call.server, person)
    nemesis, prey = await players.rival(*who, as_victim=True), await players.rival(*who, as_victim=False)
    known = await call.names_of([person, *(rival[0] for rival in (nemesis, prey) if rival)])
    return standing.stats(call.language, known, await players.get(*who), nemesis, prey, await tournaments.titles(*who))


async def _recent_games(call: Call) -> Message:
    _, recent, listed = call.language, await reviews.recent(call.tables.database, call.user), []
    for review in recent[:GAMES_LISTED]:
        with suppress(Refusal):  # it is damaged
            table = await games.played_by(call.tables.database, call.user, review.game)
            listed.append(recent_game(_, table, call.user, review.ended, review.mean_loss))
    graded = [loss for review in reversed(recent) if (loss := review.mean_loss) is not None]
    return Message(grade_chart(_, graded) if graded else None, _("### Recent games") if listed else None, *listed)


async def show(call: Call, person: int | None) -> None:
    _, database = call.language, call.tables.database
    if person is not None and person != call.user:
        against = standing.versus(_, await players.versus(database, call.server, person))
        await call.tell(names.lines(await _on_the_server(call, person), against))
        return
    outside = await players.get(database, players.NO_SERVER, call.user)
    days = await call.puzzles.streak(call.user, call.venue.server, day_of(call.tables.now()))
    record = names.lines(
        await _on_the_server(call, call.user) if call.venue.server else None,
        standing.elsewhere(_, outside) if outside.games or not call.venue.server else None,
        standing.versus(_, await players.versus(database, None, call.user)),
        daily.streak(_, days) if days else None,
    )
    await call.tell(record, await _recent_games(call))
