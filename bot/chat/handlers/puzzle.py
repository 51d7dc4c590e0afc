"""The daily puzzle: each answer takes its question's place, and the next question follows it."""

from collections.abc import Sequence

from bot.chat.context import Context
from bot.chat.screens.lessons import puzzle_answer, puzzle_invitation, puzzle_question, puzzle_result
from bot.store import guilds, players, puzzles
from bot.store.puzzles import PuzzleAnswer, Share
from bot.table.daily import GRACE, day_of, is_open
from bot.table.refusals import Refusal, Why
from bot.words import daily
from engine.computer.puzzles import HARDNESS, judge_puzzle
from engine.notation import Position, move_code


async def _next(context: Context, day: int, positions: Sequence[Position], given: Sequence[PuzzleAnswer]) -> None:
    _ = context.language
    if len(given) < len(positions):
        await context.tell(puzzle_question(_, judge_puzzle(positions[len(given)]), day, len(given)))
        return
    days = await context.puzzles.streak(context.user, context.venue.server, day)
    await context.tell(puzzle_result(_, day, [answer.right for answer in given], days, day_of(context.tables.now())))


async def show(context: Context) -> None:
    """Just after midnight, one that was begun yesterday comes first, since a streak depends on it."""
    database, now = context.tables.database, context.tables.now()
    day, today = day_of(now - GRACE), day_of(now)
    given = await puzzles.answers(database, context.user, day)
    if day < today and not 0 < len(given) < len(HARDNESS):
        day, given = today, await puzzles.answers(database, context.user, today)
    if not (positions := await puzzles.of_day(database, day)):
        await context.reply.defer(think=True)  # the search takes some seconds
        positions = await context.puzzles.of_day(day)
    await _next(context, day, positions, given)


async def solve(context: Context, day: int, number: int, code: str) -> None:
    _, positions = context.language, await puzzles.of_day(context.tables.database, day)
    overtaken = (await puzzles.streak(context.tables.database, context.user)).day > day
    if overtaken or not (positions and is_open(day, context.tables.now())):
        raise Refusal(Why.PUZZLE_CLOSED)
    choice = judge_puzzle(positions[number])
    moves = {move_code(move): move for move in choice.moves}
    async with context.puzzles.person_locks[context.user]:  # so that a double tap asks the next question once
        before = await puzzles.answers(context.tables.database, context.user, day)
        answer = PuzzleAnswer(code, choice.right(moves[code]))
        given = await context.puzzles.answer(context.user, context.venue.server, day, number, answer)
        await context.puzzles.played_on(context.venue.server, day)
        if number < len(given):
            note = _("-# Your first answer is the one that counts.") if given[number].move != code else None
            await context.tell(puzzle_answer(_, choice, moves[given[number].move]), note, in_place=True)
        if given != before or number != len(given) - 1:
            await _next(context, day, positions, given)


async def share(context: Context, day: int) -> None:
    database = context.tables.database
    if len(given := await puzzles.answers(database, context.user, day)) < len(HARDNESS):
        raise Refusal(Why.PUZZLE_CLOSED)
    _ = context.room_language(await guilds.settings(database, context.venue.server))
    result = Share(context.user, context.names.get(context.user, ""), [answer.right for answer in given])
    text = daily.shared(_, day, result, await context.puzzles.streak(context.user, context.venue.server, day))
    async with context.puzzles.person_locks[context.user]:
        if await puzzles.has_shared(database, context.user, day, context.channel):
            raise Refusal(Why.ALREADY_SHARED)
        await context.post(puzzle_invitation(_, text))
        await puzzles.add_share(database, day, context.channel, context.venue.server or players.NO_SERVER, result)
    await context.puzzles.played_on(context.venue.server, day)
