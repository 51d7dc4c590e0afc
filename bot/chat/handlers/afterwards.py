"""After a game: its replay and record, stats, and the leaderboard."""

from functools import partial

from bot.chat import controls
from bot.chat.handlers.call import Call
from bot.chat.screens.message import Upload, pager
from bot.services.records import record_line, record_of
from bot.store import games, players
from bot.table.state import Table, Turn
from bot.words import finale, names
from bot.words.language import language

LEADERS_PER_PAGE = 10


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
    except Exception:
        await call.reply.withdraw()  # so that the error is private
        raise
    await call.tell(title, gif)  # this fills the public placeholder
    call.presenter.whereabouts.saw(call.channel, call.interaction.id)


async def export(call: Call) -> None:
    _, (table, turns) = call.language, await _finished(call)
    note = _(
        "The record of the last game finished here. `sorrybot verify` checks its seed against the fingerprint "
        "that was shown at the start, and then every card and every move."
    )
    await call.tell(note, Upload(f"sorry-{table.id}.json", f"{record_line(table, turns)}\n".encode(), note))


async def stats(call: Call, person: int | None) -> None:
    who = (call.tables.database, call.server, person or call.user)
    nemesis, prey = await players.rival(*who, as_victim=True), await players.rival(*who, as_victim=False)
    await call.tell(finale.stats(call.language, await players.get(*who), nemesis, prey))


async def leaderboard(call: Call, page: int = 0) -> None:
    _ = call.language
    # One row more than a page shows whether there is a next page, without counting them all.
    found = await players.leaders(call.tables.database, call.server, page * LEADERS_PER_PAGE, LEADERS_PER_PAGE + 1)
    text = finale.leaderboard(_, found[:LEADERS_PER_PAGE], page * LEADERS_PER_PAGE)
    buttons = pager(_, partial(controls.LEADERS.id, 0), page, page + (len(found) > LEADERS_PER_PAGE))
    await call.tell(text, *buttons, in_place=True)
