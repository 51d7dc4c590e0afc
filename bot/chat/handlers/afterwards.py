"""After a game: its replay and its record."""

import logging
from functools import partial

from bot.chat.delivery import failures
from bot.chat.handlers.call import Call
from bot.chat.screens.message import Message, Upload
from bot.services.records import record_line, record_of
from bot.store import games
from bot.table.state import Table, Turn
from bot.words import finale, names
from bot.words.language import language
from engine.scoring import bumps_in
from render.replay import draw_replay

log = logging.getLogger(__name__)

UPLOAD_SECONDS = 120  # no game waits for it


async def _finished(call: Call) -> tuple[Table, list[Turn]]:
    """The game whose button was pressed, or the last one finished here, with its log."""
    table = await (call.table() if call.game else games.last_finished(call.tables.database, call.channel))
    return table, await games.turns(call.tables.database, table.id)


async def _own(call: Call) -> tuple[Table, list[Turn]]:
    table = await games.played_by(call.tables.database, call.user, call.game or 0)
    return table, await games.turns(call.tables.database, table.id)


async def _replay(call: Call, table: Table, turns: list[Turn], *, public: bool) -> None:
    _, workshop = language(table.options.language) if public else call.language, call.presenter.replays
    workshop.check_room()
    await call.reply.defer(public=public, think=True)
    headline = finale.headline(_, table)
    title = _("A replay of all {n} cards. {headline}", n=table.history.turns, headline=headline)
    try:
        gif = await workshop.run(partial(draw_replay, record_of(table, turns), names.captions(_)))
        # This fills the placeholder, and so is as public as that.
        await call.reply.tell(Message(title, Upload("replay.gif", gif, title)), seconds=UPLOAD_SECONDS)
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
        if public:
            call.presenter.whereabouts.saw(call.channel, call.interaction.id)


async def replay(call: Call) -> None:
    await _replay(call, *await _finished(call), public=True)


async def own_replay(call: Call) -> None:
    """In private, since the game may have been played somewhere else."""
    await _replay(call, *await _own(call), public=False)


async def _export(call: Call, table: Table, turns: list[Turn]) -> None:
    _ = call.language
    note = _(
        "The game’s record. `sorrybot verify` checks its seed against the fingerprint "
        "that was shown at the start, and then every card and every move."
    )
    await call.tell(note, Upload(f"sorry-{table.id}.json", f"{record_line(table, turns)}\n".encode(), note))


async def export(call: Call) -> None:
    await _export(call, *await _finished(call))


async def own_record(call: Call) -> None:
    await _export(call, *await _own(call))


async def details(call: Call) -> None:
    table, turns = await _finished(call)
    await call.tell(finale.details(call.language, table, bumps_in(table.rules, [turn.move for turn in turns])))
