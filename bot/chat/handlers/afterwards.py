"""After a game: its replay and record, stats, and the leaderboard."""

import logging
from functools import partial

from bot.chat import controls
from bot.chat.delivery import failures
from bot.chat.handlers.call import Call
from bot.chat.screens.message import Message, Upload, pager
from bot.services.records import record_line, record_of
from bot.store import games, players
from bot.table.state import Table, Turn
from bot.words import names, standing
from bot.words.language import language

log = logging.getLogger(__name__)

LEADERS_PER_PAGE = 10
UPLOAD_SECONDS = 120  # no game waits for it


async def _finished(call: Call) -> tuple[Table, list[Turn]]:
    """The game whose button was pressed, or the last one finished here, with its log."""
    table = await (call.table() if call.game else games.last_finished(call.tables.database, call.channel))
    return table, await games.turns(call.tables.database, table.id)


async def replay(call: Call) -> None:
    table, turns = await _finished(call)
    _, game, animator = language(table.options.language), table.started, call.presenter.animator
    animator.check_room()
    await call.reply.defer(public=True)
    headline = names.captions(_).headline(game.turn, game.rules.side(game.turn))
    title = _("A replay of all {n} cards. {headline}", n=table.history.turns, headline=headline)
    try:
        gif = Upload("replay.gif", await animator.animation(record_of(table, turns), names.captions(_)), title)
        await call.reply.tell(Message(title, gif), seconds=UPLOAD_SECONDS)  # this fills the public placeholder
    except Exception as error:
        await call.reply.withdraw()  # so that the error is private
        if not isinstance(error, (OSError, *failures.DISCORD_ERRORS)):
            raise
        log.warning("could not post a replay: %s", failures.describe(error))
        _ = call.language
        late = _("The replay took too long to make. Try again later, when the bot may be less busy.")
        unsent = _("The replay could not be uploaded. Try again later, or get the game’s record with `/sorry export`.")
        await call.tell(late if isinstance(error, TimeoutError) else unsent)
    else:
        call.presenter.whereabouts.saw(call.channel, call.interaction.id)


async def export(call: Call) -> None:
    _, (table, turns) = call.language, await _finished(call)
    note = _(
        "The record of the last game finished here. `sorrybot verify` checks its seed against the fingerprint "
        "that was shown at the start, and then every card and every move."
    )
    await call.tell(note, Upload(f"sorry-{table.id}.json", f"{record_line(table, turns)}\n".encode(), note))


async def _names(call: Call, people: list[int]) -> dict[int, str]:
    return await players.names(call.tables.database, call.server, people) | call.names


async def stats(call: Call, person: int | None) -> None:
    who = (call.tables.database, call.server, person or call.user)
    nemesis, prey = await players.rival(*who, as_victim=True), await players.rival(*who, as_victim=False)
    known = await _names(call, [who[2], *(rival[0] for rival in (nemesis, prey) if rival)])
    await call.tell(standing.stats(call.language, known, await players.get(*who), nemesis, prey))


async def leaderboard(call: Call, page: int = 0) -> None:
    _ = call.language
    # One row more than a page shows whether there is a next page, without counting them all.
    found = await players.leaders(call.tables.database, call.server, page * LEADERS_PER_PAGE, LEADERS_PER_PAGE + 1)
    text = standing.leaderboard(
        _, await _names(call, [row.person for row in found]), found[:LEADERS_PER_PAGE], page * LEADERS_PER_PAGE
    )
    buttons = pager(_, partial(controls.LEADERS.id, 0), page, page + (len(found) > LEADERS_PER_PAGE))
    await call.tell(text, *buttons, in_place=True)
