"""The daily puzzle's command and buttons. Each answer replaces its question, and the next question follows."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.delivery import permissions
from bot.chat.handlers import settings
from bot.chat.routes import Routes
from bot.features.learning.puzzles import store, words
from bot.features.learning.puzzles.days import GRACE, day_of
from bot.features.learning.puzzles.screens import (
    DAILY,
    DAILY_HOUR,
    MORE,
    PUZZLE,
    PUZZLE_AS_TEXT,
    SHARE,
    SOLVE,
    puzzle_answer,
    puzzle_invitation,
    puzzle_question,
    puzzle_result,
    short_verdict,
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


async def _earlier_day(context: Context) -> int | None:
    """Return the latest earlier day that the person has not finished.

    Just after midnight that leaves out yesterday, which still counts for a streak.
    """
    return await store.unfinished_before(context.database, context.user, day_of(context.now - GRACE))


async def _show_next(
    context: Context,
    day: int,
    positions: Sequence[Position],
    given: Sequence[PuzzleAnswer],
    verdict: str | None = None,
    as_text: bool = False,
) -> None:
    """Show the next question, or the day's result once all are answered, under the verdict on the last."""
    _ = context.language
    if len(given) < len(positions):
        await context.tell(
            puzzle_question(_, judge_puzzle(positions[len(given)]), day, len(given), verdict, as_text=as_text)
        )
        return
    days = await context.use(Puzzles).streak(context.user, context.venue.server)
    more = await _earlier_day(context) is not None
    await context.tell(verdict, puzzle_result(_, day, [answer.right for answer in given], days, context.now, more=more))


async def _stored(context: Context, day: int) -> list[Position]:
    """Return a day's puzzles, or refuse if they are no longer kept."""
    positions = await store.of_day(context.database, day)
    if not positions:
        raise Refusal(LearningWhy.PUZZLE_CLOSED)
    return positions


@routes.on(MORE)
async def more(context: Context) -> None:
    """Go on to an earlier day's puzzles. It starts no search."""
    day = await _earlier_day(context)
    if day is None:
        raise Refusal(LearningWhy.NO_MORE_PUZZLES)
    await _show_next(
        context, day, await _stored(context, day), await store.answers(context.database, context.user, day)
    )


@routes.on(PUZZLE_AS_TEXT)
async def change_form(context: Context, day: int, number: int, as_text: bool) -> None:
    choice = judge_puzzle((await _stored(context, day))[number])
    await context.tell(puzzle_question(context.language, choice, day, number, as_text=as_text), in_place=True)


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
async def solve(context: Context, day: int, number: int, code: str, as_text: bool | None) -> None:
    """Take a person's answer to one question, show how it compares with the best, and go on to the next."""
    _ = context.language
    positions = await _stored(context, day)
    choice = judge_puzzle(positions[number])
    moves = {move_code(move): move for move in choice.moves}
    async with context.use(Puzzles).person_locks[context.user]:  # so that a double tap asks the next question once
        before = await store.answers(context.database, context.user, day)
        answer = PuzzleAnswer(code, choice.right(moves[code]))
        given = await context.use(Puzzles).answer(context.user, context.venue.server, day, number, answer)
        await context.use(Puzzles).played_on(context.venue.server, day)
        verdict = None
        if number < len(given):
            verdict = short_verdict(_, choice, moves[given[number].move], number)
            note = _("-# Your first answer is the one that counts.") if given[number].move != code else None
            await context.tell(puzzle_answer(_, choice, moves[given[number].move]), note, in_place=True)
        repeats_last_answer = given == before and number == len(given) - 1
        if not repeats_last_answer:
            await _show_next(context, day, positions, given, verdict, bool(as_text))


@routes.on(SHARE)
async def share(context: Context, day: int) -> None:
    """Post a person's result for a day, once in each channel."""
    database = context.database
    given = await store.answers(database, context.user, day)
    if len(given) < len(HARDNESS):
        raise Refusal(LearningWhy.PUZZLE_CLOSED)
    _ = context.public_language(await context.settings())
    result = Share(context.user, context.names.get(context.user, ""), [answer.right for answer in given])
    text = words.shared(_, day, result, await context.use(Puzzles).streak(context.user, context.venue.server))
    async with context.use(Puzzles).person_locks[context.user]:
        if await store.has_shared(database, context.user, day, context.channel):
            raise Refusal(LearningWhy.ALREADY_SHARED)
        await context.post(puzzle_invitation(_, text))
        await store.add_share(database, day, context.channel, context.venue.server or 0, result)
    await context.use(Puzzles).played_on(context.venue.server, day)


@routes.on(DAILY)
async def set_daily(context: Context) -> None:
    """Set the channel of a server's daily post. Today's follows if its hour has come, unless it has gone out."""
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
        await context.use(Puzzles).change_post(server, lambda daily: daily.moved_to(chosen, day, locale))
    await settings.show(context)
    if missing:
        lacks = _("The bot cannot post there. Grant it **{permissions}**, and pick the channel again.")
        await context.tell(lacks.format(permissions=names.together(_, missing)))


@routes.on(DAILY_HOUR)
async def set_hour(context: Context) -> None:
    hour = int(context.values[0])
    await context.use(Puzzles).change_post(context.require_admin(), lambda daily: replace(daily, hour=hour))
    await settings.show(context)
