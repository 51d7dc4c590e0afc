"""After a game: its replay and its record."""

import logging
from functools import partial

from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.delivery import failures
from bot.chat.routes import Routes
from bot.chat.screens.message import Message, Upload
from bot.chat.screens.public import DETAILS, REPLAY, scene_of
from bot.services.records import record_line, record_of
from bot.store import games
from bot.table.refusals import Refusal, Why
from bot.table.state import Status, Table, Turn
from bot.words import finale, names
from bot.words.language import language
from engine.scoring import bumps_in
from render.replay import draw_replay

log = logging.getLogger(__name__)

UPLOAD_SECONDS = 120  # longer than for other requests, since no game waits for a replay
LUCK_SECONDS = 10  # how long Details waits for the judge, before it does without luck

routes = Routes()


async def _finished_game(context: Context) -> tuple[Table, list[Turn]]:
    """Return the game whose button was pressed, or else the last one to end here, with its turns."""
    stored = await context.stored() if context.game else await games.last_ended(context.database, context.channel)
    if stored is None:
        raise Refusal(Why.NO_FINISHED_GAME)
    table = stored.table
    return table, await games.turns(context.database, table.id)


async def send_replay(context: Context, table: Table, turns: list[Turn], *, public: bool) -> None:
    """Draw a game as an animation and answer with it. If that fails, say so privately."""
    _ = language(table.options.language) if public else context.language
    worker = context.presenter.replays
    worker.check_room()
    await context.reply.defer(public=public, think=True)
    headline = finale.headline(_, table)
    title = _.plural(
        "A replay of {n} card. {headline}",
        "A replay of all {n} cards. {headline}",
        table.history.turns,
        headline=headline,
    )
    try:
        gif = await worker.run(
            partial(draw_replay, record_of(table, turns), names.captions(_), ending=scene_of(_, table))
        )
        # This fills the placeholder, and so is as public as that.
        await context.reply.tell(Message(title, Upload("replay.gif", gif, title)), seconds=UPLOAD_SECONDS)
    except Exception as error:
        await context.reply.withdraw()  # so that the error is private
        if not isinstance(error, (OSError, *failures.DISCORD_ERRORS)):
            raise
        log.warning("could not post a replay: %s", failures.describe(error))
        _ = context.language
        late = _("The replay took too long to make. Try again later, when the bot may be less busy.")
        unsent = names.sentences(
            _("The replay could not be uploaded."),
            _.advice("Try again later, or get the game’s record with `/sorry export`."),
        )
        await context.tell(late if isinstance(error, TimeoutError) else unsent)
    else:
        if public:
            context.presenter.last_messages.saw(context.channel, context.interaction.id)


@routes.on(REPLAY)
@routes.command("sorry replay", "Post the last finished game as an animation", Cost.REPLAY)
async def replay(context: Context) -> None:
    await send_replay(context, *await _finished_game(context), public=True)


async def send_record(context: Context, table: Table, turns: list[Turn]) -> None:
    """Answer privately with a game's record as a file."""
    _ = context.language
    note = _(
        "The game’s record. `sorrybot verify` checks its seed against the fingerprint "
        "that was shown at the start, and then every card and every move."
    )
    if table.status is not Status.FINISHED:
        note = _("The game’s record. Nobody won, so it has no seed, and `sorrybot verify` checks only its moves.")
    await context.tell(note, Upload(f"sorry-{table.id}.json", f"{record_line(table, turns)}\n".encode(), note))


@routes.command("sorry export", "Get the record of the last finished game", Cost.EXPORT)
async def export(context: Context) -> None:
    await send_record(context, *await _finished_game(context))


@routes.on(DETAILS)
async def details(context: Context) -> None:
    table, turns = await _finished_game(context)
    finished = table.status is Status.FINISHED
    recap = await context.presenter.judge.recap(table, turns, LUCK_SECONDS) if finished else None
    bumps = bumps_in(table.rules, [turn.move for turn in turns])
    await context.tell(finale.details(context.language, table, bumps, recap))
