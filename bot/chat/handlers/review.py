"""Going over one's own costliest choices: the last game's, worst first, and then those left from earlier ones."""

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.context import Context
from bot.chat.screens.lessons import review_answer, review_question, todays_puzzle
from bot.chat.screens.message import Message, button, rows
from bot.services import reviews as judging
from bot.store import games, reviews
from bot.store.reviews import Mistake, Review
from bot.table.refusals import Refusal, Why
from bot.words import lessons, names
from engine.computer.judge import Choice, judge, view_at
from engine.moves import Move
from engine.notation import move_code


async def _position(context: Context, game: int, turn: int) -> tuple[Choice, Move]:
    """With the move that was made there."""
    table = await games.played_by(context.tables.database, context.user, game)
    moves = [each.move for each in await games.turns(context.tables.database, game, 0, turn + 1)]
    return judge(view_at(table.rules, moves, turn)), moves[turn]


def _heading(context: Context, review: Review, mistakes: list[Mistake]) -> str:
    _, report = context.language, lessons.report(context.language, review.mean_loss, (each.loss for each in mistakes))
    return _("### Review\nYour game {when}: {report}", when=names.relative_time(review.ended), report=report)


def _left(mistakes: list[Mistake], after: int | None) -> list[Mistake]:
    turns = [each.turn for each in mistakes]
    return [each for each in mistakes[turns.index(after) + 1 if after in turns else 0 :] if not each.solved]


async def _way_on(context: Context, review: Review, more_here: bool, after: int | None) -> Message:
    _ = context.language
    if more_here:
        return Message(*rows(button(_("Next"), controls.REVIEW.id(review.game, after), ButtonStyle.success)))
    if game := await judging.unsolved_before(context.tables.database, context.user, review):
        return Message(*rows(button(_("An earlier game"), controls.REVIEW.id(game, None), ButtonStyle.success)))
    return Message(_("That is all. Any that you did not solve will come up next time."), *rows(todays_puzzle(_)))


async def show(context: Context, after: int | None = None) -> None:
    """A review turns its own pages, but leaves any other message that led to it."""
    _, database = context.language, context.tables.database
    if context.game:
        review = await judging.of_game(database, context.user, context.game)
    elif recent := await judging.recent(database, context.user):
        review = recent[0]
    else:
        raise Refusal(Why.NOTHING_TO_REVIEW)
    mistakes = await reviews.mistakes(database, context.user, review.game)
    if left := _left(mistakes, after):
        (turn, loss, _solved), place = left[0], f"{mistakes.index(left[0]) + 1}/{len(mistakes)}"
        cost = _("{place} · Card {n} · {fault}", place=place, n=turn + 1, fault=lessons.fault(_, loss))
        choice, _made = await _position(context, review.game, turn)
        message = review_question(_, names.lines(_heading(context, review, mistakes), cost), choice, review.game, turn)
    elif (await games.played_by(database, context.user, review.game)).rules.points:
        none = _("A game for points has no review, since the judge knows nothing of hands.")
        message = Message(none, await _way_on(context, review, False, after))
    else:
        solved = _("You have solved them all.") if mistakes and all(each.solved for each in mistakes) else None
        heading = names.lines(_heading(context, review, mistakes), solved)
        message = Message(heading, await _way_on(context, review, False, after))
    await context.tell(message, in_place=after is not None)


async def retry(context: Context, turn: int, code: str | None) -> None:
    database, game = context.tables.database, context.game or 0
    review, mistakes = (
        await judging.of_game(database, context.user, game),
        await reviews.mistakes(database, context.user, game),
    )
    if all(each.turn != turn for each in mistakes):
        raise Refusal(Why.NOT_YOUR_GAME)
    choice, made = await _position(context, game, turn)
    tried = next((move for move in choice.moves if move_code(move) == code), None)
    if tried and choice.right(tried):
        await reviews.solve(database, context.user, game, turn)
    way_on = await _way_on(context, review, bool(_left(mistakes, turn)), turn)
    await context.tell(review_answer(context.language, choice, made, tried), way_on, in_place=True)


async def retry_picked(context: Context, turn: int, _first: int) -> None:
    await retry(context, turn, context.values[0])
