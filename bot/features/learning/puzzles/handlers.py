"""The daily puzzle's command and buttons. Each answer replaces its question, and the next question follows."""

from collections.abc import Sequence

from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.delivery import permissions
from bot.chat.handlers import settings
from bot.chat.routes import Routes
from bot.features.learning.puzzles import post_store, store, words
from bot.features.learning.puzzles.days import GRACE, day_of, is_open
from bot.features.learning.puzzles.screens import (
    DAILY,
    PUZZLE,
    SHARE,
    SOLVE,
    puzzle_answer,
    puzzle_invitation,
    puzzle_question,
    puzzle_result,
)
from bot.features.learning.puzzles.service import Puzzles
from bot.features.learning.puzzles.store import PuzzleAnswer, Share
from bot.features.learning.refusals import LearningWhy
from bot.store import guilds
from bot.table.refusals import Refusal
from bot.words import names
from engine.computer.puzzles import HARDNESS, judge_puzzle
from engine.notation import Position, move_code

routes = Routes()


async def _show_next(context: Context, day: int, positions: Sequence[Position], given: Sequence[PuzzleAnswer]) -> None:
    """Show the next question, or the day's result once all are answered."""
    _ = context.language
    if len(given) < len(positions):
        await context.tell(puzzle_question(_, judge_puzzle(positions[len(given)]), day, len(given)))
        return
    days = await context.use(Puzzles).streak(context.user, context.venue.server, day)
    await context.tell(puzzle_result(_, day, [answer.right for answer in given], days, day_of(context.now)))


@routes.on(PUZZLE)
@routes.command("sorry puzzle", "Find the best play in today’s five positions", Cost.LOOK)
async def show(context: Context) -> None:
    """Show today's puzzle. Just after midnight, an unfinished one from yesterday comes first, to save the streak."""
    database = context.database
    today = day_of(context.now)
    day = day_of(context.now - GRACE)
    given = await store.answers(database, context.user, day)
    partly_answered = 0 < len(given) < len(HARDNESS)
    if day < today and not partly_answered:
        day = today
        given = await store.answers(database, context.user, today)
    positions = await store.of_day(database, day)
    if not positions:
        await context.reply.defer(think=True)  # the search takes some seconds
        positions = await context.use(Puzzles).of_day(day)
    await _show_next(context, day, positions, given)


@routes.on(SOLVE)
async def solve(context: Context, day: int, number: int, code: str) -> None:
    """Take a person's answer to one question, show how it compares with the best, and go on to the next."""
    _ = context.language
    positions = await store.of_day(context.database, day)
    finished_later_day = (await store.streak(context.database, context.user)).day > day
    if finished_later_day or not (positions and is_open(day, context.now)):
        raise Refusal(LearningWhy.PUZZLE_CLOSED)
    choice = judge_puzzle(positions[number])
    moves = {move_code(move): move for move in choice.moves}
    async with context.use(Puzzles).person_locks[context.user]:  # so that a double tap asks the next question once
        before = await store.answers(context.database, context.user, day)
        answer = PuzzleAnswer(code, choice.right(moves[code]))
        given = await context.use(Puzzles).answer(context.user, context.venue.server, day, number, answer)
        await context.use(Puzzles).played_on(context.venue.server, day)
        if number < len(given):
            note = _("-# Your first answer is the one that counts.") if given[number].move != code else None
            await context.tell(puzzle_answer(_, choice, moves[given[number].move]), note, in_place=True)
        repeats_last_answer = given == before and number == len(given) - 1
        if not repeats_last_answer:
            await _show_next(context, day, positions, given)


@routes.on(SHARE)
async def share(context: Context, day: int) -> None:
    """Post a person's result for a day, once in each channel."""
    database = context.database
    given = await store.answers(database, context.user, day)
    if len(given) < len(HARDNESS):
        raise Refusal(LearningWhy.PUZZLE_CLOSED)
    _ = context.public_language(await context.settings())
    result = Share(context.user, context.names.get(context.user, ""), [answer.right for answer in given])
    text = words.shared(_, day, result, await context.use(Puzzles).streak(context.user, context.venue.server, day))
    async with context.use(Puzzles).person_locks[context.user]:
        if await store.has_shared(database, context.user, day, context.channel):
            raise Refusal(LearningWhy.ALREADY_SHARED)
        await context.post(puzzle_invitation(_, text))
        await store.add_share(database, day, context.channel, context.venue.server or 0, result)
    await context.use(Puzzles).played_on(context.venue.server, day)


@routes.on(DAILY)
async def set_daily(context: Context) -> None:
    """Set the channel of a server's daily post. Today's post follows at once, unless the server has had it."""
    _ = context.language
    server = context.require_admin()
    guild = context.interaction.guild
    chosen = int(context.values[0]) if context.values else None
    day = day_of(context.now)
    channel = guild.get_channel(chosen) if guild and chosen else None
    missing = permissions.missing(_, channel.permissions_for(channel.guild.me), channel) if channel else []
    if not missing:
        await context.database.commit([guilds.mark_present(server)])
        locale = context.language.code
        await post_store.change(context.database, server, lambda daily: daily.moved_to(chosen, day, locale))
    await settings.show(context)
    if missing:
        lacks = _("The bot cannot post there. Grant it **{permissions}**, and pick the channel again.")
        await context.tell(lacks.format(permissions=names.together(_, missing)))
