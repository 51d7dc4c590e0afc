"""After a game: its replay and its record."""

import logging
from functools import partial

from bot.chat.context import Context
from bot.chat.delivery import failures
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


async def _finished(context: Context) -> tuple[Table, list[Turn]]:
    """The game whose button was pressed, or the last one finished here, with its log."""
    table = await (context.table() if context.game else games.last_finished(context.tables.database, context.channel))
    return table, await games.turns(context.tables.database, table.id)


async def _own(context: Context) -> tuple[Table, list[Turn]]:
    table = await games.played_by(context.tables.database, context.user, context.game or 0)
    return table, await games.turns(context.tables.database, table.id)


async def _replay(context: Context, table: Table, turns: list[Turn], *, public: bool) -> None:
    _, worker = language(table.options.language) if public else context.language, context.presenter.replays
    worker.check_room()
    await context.reply.defer(public=public, think=True)
    headline = finale.headline(_, table)
    title = _("A replay of all {n} cards. {headline}", n=table.history.turns, headline=headline)
    try:
        gif = await worker.run(partial(draw_replay, record_of(table, turns), names.captions(_)))
        # This fills the placeholder, and so is as public as that.
        await context.reply.tell(Message(title, Upload("replay.gif", gif, title)), seconds=UPLOAD_SECONDS)
    except Exception as error:
        await context.reply.withdraw()  # so that the error is private
        if not isinstance(error, (OSError, *failures.DISCORD_ERRORS)):
            raise
        log.warning("could not post a replay: %s", failures.describe(error))
        _ = context.language
        late = _("The replay took too long to make. Try again later, when the bot may be less busy.")
        unsent = _("The replay could not be uploaded. Try again later, or get the game’s record with `/sorry export`.")
        await context.tell(late if isinstance(error, TimeoutError) else unsent)
    else:
        if public:
            context.presenter.last_messages.saw(context.channel, context.interaction.id)


async def replay(context: Context) -> None:
    await _replay(context, *await _finished(context), public=True)


async def own_replay(context: Context) -> None:
    """In private, since the game may have been played somewhere else."""
    await _replay(context, *await _own(context), public=False)


async def _export(context: Context, table: Table, turns: list[Turn]) -> None:
    _ = context.language
    note = _(
        "The game’s record. `sorrybot verify` checks its seed against the fingerprint "
        "that was shown at the start, and then every card and every move."
    )
    await context.tell(note, Upload(f"sorry-{table.id}.json", f"{record_line(table, turns)}\n".encode(), note))


async def export(context: Context) -> None:
    await _export(context, *await _finished(context))


async def own_record(context: Context) -> None:
    await _export(context, *await _own(context))


async def details(context: Context) -> None:
    table, turns = await _finished(context)
    await context.tell(finale.details(context.language, table, bumps_in(table.rules, [turn.move for turn in turns])))
