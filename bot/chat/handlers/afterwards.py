"""After a game: its replay and record, stats, and the leaderboard."""

from bot.chat.handlers.call import Call
from bot.chat.screens.message import Message, Upload
from bot.chat.screens.paging import pager
from bot.store import players
from bot.table.export import record_line
from bot.table.state import Table
from bot.words import names, results
from bot.words.language import language

LEADERS_PER_PAGE = 10


async def _finished(call: Call) -> tuple[Table, str]:
    """The game whose button was pressed, or the last one finished here, with its record."""
    table = await (call.table() if call.game else call.tables.last_finished(call.channel))
    return table, record_line(table, await call.tables.log(table))


async def replay(call: Call) -> None:
    table, record = await _finished(call)
    _, game, animator = language(table.options.language), table.started, call.presenter.animator
    animator.check_room()
    await call.reply.defer(public=True)
    headline = names.captions(_).headline(game.turn, game.rules.side(game.turn))
    title = _("A replay of all {n} cards. {headline}", n=table.turns, headline=headline)
    try:
        gif = Upload("replay.gif", await animator.animation(record, _.code), title)
    except Exception:
        await call.reply.withdraw()  # so that the error is private
        raise
    await call.reply.tell(Message.of(title, gif))  # this fills the public placeholder
    call.presenter.whereabouts.saw(call.channel, call.interaction.id)


async def export(call: Call) -> None:
    _, (table, record) = call.language, await _finished(call)
    note = _(
        "The record of the last game finished here. `sorrybot verify` checks its seed against the fingerprint "
        "that was shown at the start, and then every card and every move."
    )
    await call.reply.tell(Message.of(note, Upload(f"sorry-{table.id}.json", f"{record}\n".encode(), note)))


async def stats(call: Call, person: int | None) -> None:
    call.require_server()
    who = (call.tables.database, call.guild, person or call.user)
    nemesis, prey = await players.rival(*who, as_victim=True), await players.rival(*who, as_victim=False)
    await call.reply.tell(results.stats(call.language, await players.get(*who), nemesis, prey))


async def leaderboard(call: Call, wanted: str = "0", *_tag: str) -> None:
    call.require_server()
    _, page = call.language, int(wanted)
    # One row more than a page shows whether there is a next page, without counting them all.
    found = await players.leaders(call.tables.database, call.guild, page * LEADERS_PER_PAGE, LEADERS_PER_PAGE + 1)
    text = results.leaderboard(_, found[:LEADERS_PER_PAGE], page * LEADERS_PER_PAGE)
    buttons = pager(_, "leaders", 0, page, page + (len(found) > LEADERS_PER_PAGE))
    await call.reply.tell(Message.of(text, *buttons), in_place=True)
