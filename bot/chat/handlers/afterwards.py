"""After a game: its replay and its record."""

import logging

from bot.chat.delivery import failures
from bot.chat.handlers.call import Call
from bot.chat.screens.message import Message, Upload
from bot.services.records import record_line, record_of
from bot.store import games
from bot.table.state import Table, Turn
from bot.words import finale, names
from bot.words.language import language
from engine.scoring import bumps_in

log = logging.getLogger(__name__)

UPLOAD_SECONDS = 120  # no game waits for it


async def _finished(call: Call) -> tuple[Table, list[Turn]]:
    """The game whose button was pressed, or the last one finished here, with its log."""
    table = await (call.table() if call.game else games.last_finished(call.tables.database, call.channel))
    return table, await games.turns(call.tables.database, table.id)


async def replay(call: Call) -> None:
    table, turns = await _finished(call)
    _, animator = language(table.options.language), call.presenter.animator
    animator.check_room()
    await call.reply.defer(public=True)
    headline = finale.headline(_, table)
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


async def details(call: Call) -> None:
    table, turns = await _finished(call)
    await call.tell(finale.details(call.language, table, bumps_in(table.rules, [turn.move for turn in turns])))
