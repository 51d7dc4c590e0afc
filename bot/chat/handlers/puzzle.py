"""The daily puzzle: each answer takes its question's place, and the next question follows it."""

from collections.abc import Sequence

from bot.chat.handlers.call import Call
from bot.chat.screens.lessons import puzzle_answer, puzzle_invitation, puzzle_question, puzzle_result
from bot.store import guilds, players, puzzles
from bot.store.puzzles import Answer, Share
from bot.table.daily import GRACE, day_of, is_open
from bot.table.refusals import Refusal, Why
from bot.words import daily
from engine.computer.puzzles import HARDNESS, judge_puzzle
from engine.notation import Position, move_code


async def _next(call: Call, day: int, positions: Sequence[Position], given: Sequence[Answer]) -> None:
    _ = call.language
    if len(given) < len(positions):
        await call.tell(puzzle_question(_, judge_puzzle(positions[len(given)]), day, len(given)))
        return
    days = await call.puzzles.streak(call.user, call.venue.server, day)
    await call.tell(puzzle_result(_, day, [answer.right for answer in given], days, day_of(call.tables.now())))


async def show(call: Call) -> None:
    """Just after midnight, one that was begun yesterday comes first, since a streak depends on it."""
    database, now = call.tables.database, call.tables.now()
    day, today = day_of(now - GRACE), day_of(now)
    given = await puzzles.answers(database, call.user, day)
    if day < today and not 0 < len(given) < len(HARDNESS):
        day, given = today, await puzzles.answers(database, call.user, today)
    if not (positions := await puzzles.of_day(database, day)):
        await call.reply.defer(think=True)  # the search takes some seconds
        positions = await call.puzzles.of_day(day)
    await _next(call, day, positions, given)


async def solve(call: Call, day: int, number: int, code: str) -> None:
    _, positions = call.language, await puzzles.of_day(call.tables.database, day)
    overtaken = (await puzzles.streak(call.tables.database, call.user)).day > day
    if overtaken or not (positions and is_open(day, call.tables.now())):
        raise Refusal(Why.PUZZLE_CLOSED)
    choice = judge_puzzle(positions[number])
    moves = {move_code(move): move for move in choice.moves}
    async with call.puzzles.person_locks[call.user]:  # so that a double tap asks the next question once
        before = await puzzles.answers(call.tables.database, call.user, day)
        answer = Answer(code, choice.right(moves[code]))
        given = await call.puzzles.answer(call.user, call.venue.server, day, number, answer)
        await call.puzzles.played_on(call.venue.server, day)
        if number < len(given):
            note = _("-# Your first answer is the one that counts.") if given[number].move != code else None
            await call.tell(puzzle_answer(_, choice, moves[given[number].move]), note, in_place=True)
        if given != before or number != len(given) - 1:
            await _next(call, day, positions, given)


async def share(call: Call, day: int) -> None:
    database = call.tables.database
    if len(given := await puzzles.answers(database, call.user, day)) < len(HARDNESS):
        raise Refusal(Why.PUZZLE_CLOSED)
    _ = call.room_language(await guilds.settings(database, call.venue.server))
    result = Share(call.user, call.names.get(call.user, ""), [answer.right for answer in given])
    text = daily.shared(_, day, result, await call.puzzles.streak(call.user, call.venue.server, day))
    async with call.puzzles.person_locks[call.user]:
        if await puzzles.has_shared(database, call.user, day, call.channel):
            raise Refusal(Why.ALREADY_SHARED)
        await call.post(puzzle_invitation(_, text))
        await puzzles.add_share(database, day, call.channel, call.venue.server or players.NO_SERVER, result)
    await call.puzzles.played_on(call.venue.server, day)
