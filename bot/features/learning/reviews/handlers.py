"""Take a person through their costliest choices: the last game's, worst first, then those left from earlier games."""

from contextlib import suppress

from discord import ButtonStyle

from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.handlers.afterwards import send_record, send_replay
from bot.chat.routes import Routes
from bot.chat.screens.message import Message, button, rows
from bot.features.learning.puzzles.screens import todays_puzzle
from bot.features.learning.refusals import LearningWhy
from bot.features.learning.reviews import store
from bot.features.learning.reviews.screens import (
    OWN_GAME,
    OWN_RECORD,
    OWN_REPLAY,
    RETRY,
    RETRY_PICK,
    RETRY_SCOPE,
    REVIEW,
    game_line,
    grade_chart,
    own_game,
    recent_list,
    review_answer,
    review_question,
)
from bot.features.learning.reviews.service import Reviews
from bot.features.learning.reviews.store import Mistake, Review
from bot.store import games
from bot.store import names as stored_names
from bot.store.database import Database
from bot.table.refusals import Refusal, Why
from bot.table.state import Table, Turn
from bot.words import grades, names
from bot.words.language import Language
from engine.computer.judge import Choice, judge, view_at
from engine.moves import Move
from engine.notation import move_code
from engine.offers import EVERYTHING, Scope

GAMES_LISTED = 5

routes = Routes()


async def _position(context: Context, game: int, turn: int) -> tuple[Choice, Move]:
    """Return the choice that was faced at a turn of the person's game, and the move that was made."""
    table = await games.played_by(context.database, context.user, game)
    moves = [each.move for each in await games.turns(context.database, game, 0, turn + 1)]
    return judge(view_at(table.rules, moves, turn)), moves[turn]


def _heading(context: Context, review: Review, mistakes: list[Mistake]) -> str:
    _ = context.language
    report = grades.report(_, review.mean_loss, (each.loss for each in mistakes))
    return _("### Review\nYour game {when}: {report}", when=names.relative_time(review.ended), report=report)


def _unsolved_after(mistakes: list[Mistake], after: int | None) -> list[Mistake]:
    """Return the unsolved mistakes that are listed after the one at turn `after`, or all if there is no such one."""
    turns = [mistake.turn for mistake in mistakes]
    first = turns.index(after) + 1 if after in turns else 0
    return [mistake for mistake in mistakes[first:] if not mistake.solved]


async def _next_step(context: Context, review: Review, more_here: bool, after: int | None) -> Message:
    """Offer this game's next mistake, or else an earlier game, or else today's puzzle."""
    _ = context.language
    if more_here:
        return Message(*rows(button(_("Next"), REVIEW.id(review.game, after), ButtonStyle.success)))
    if game := await context.use(Reviews).unsolved_before(context.user, review):
        return Message(*rows(button(_("An earlier game"), REVIEW.id(game, None), ButtonStyle.success)))
    return Message(_("That is all. Any that you did not solve will come up next time."), *rows(todays_puzzle(_)))


async def _question(
    context: Context,
    review: Review,
    mistakes: list[Mistake],
    mistake: Mistake,
    scope: Scope = EVERYTHING,
    as_text: bool = False,
) -> Message:
    """Make the message that asks for a better play than one of a game's mistakes."""
    _ = context.language
    place = f"{mistakes.index(mistake) + 1}/{len(mistakes)}"
    cost = _("{place} · Card {n} · {fault}", place=place, n=mistake.turn + 1, fault=grades.fault(_, mistake.loss))
    choice, _made = await _position(context, review.game, mistake.turn)
    heading = names.lines(_heading(context, review, mistakes), cost)
    return review_question(_, heading, choice, review.game, mistake.turn, scope, as_text=as_text)


async def _mistake_at(context: Context, turn: int) -> tuple[Review, list[Mistake], Mistake]:
    """Return the person's review of the game, its mistakes, and the one at a turn."""
    review = await context.use(Reviews).of_game(context.user, context.game or 0)
    mistakes = await store.mistakes(context.database, context.user, review.game)
    for mistake in mistakes:
        if mistake.turn == turn:
            return review, mistakes, mistake
    raise Refusal(Why.NOT_YOUR_GAME)


@routes.on(REVIEW)
async def show(context: Context, after: int | None) -> None:
    """Show a game's next unsolved mistake. It replaces an earlier page of the review, but no other message."""
    _ = context.language
    database = context.database
    if context.game:
        review = await context.use(Reviews).of_game(context.user, context.game)
    elif recent := await context.use(Reviews).recent(context.user):
        review = recent[0]
    else:
        raise Refusal(LearningWhy.NOTHING_TO_REVIEW)
    mistakes = await store.mistakes(database, context.user, review.game)
    if unsolved := _unsolved_after(mistakes, after):
        message = await _question(context, review, mistakes, unsolved[0])
    elif (await games.played_by(database, context.user, review.game)).rules.points:
        no_review = _("A game for points has no review, since the judge knows nothing of hands.")
        message = Message(no_review, await _next_step(context, review, False, after))
    else:
        solved = _("You have solved them all.") if mistakes and all(each.solved for each in mistakes) else None
        heading = names.lines(_heading(context, review, mistakes), solved)
        message = Message(heading, await _next_step(context, review, False, after))
    await context.tell(message, in_place=after is not None)


@routes.on(RETRY)
async def retry(context: Context, turn: int, code: str | None) -> None:
    """Judge a person's new try at a mistake, and show the answer. With no `code`, they have given up."""
    database = context.database
    game = context.game or 0
    review, mistakes, _mistake = await _mistake_at(context, turn)
    choice, made = await _position(context, game, turn)
    tried = next((move for move in choice.moves if move_code(move) == code), None)
    if tried and choice.right(tried):
        await store.solve(database, context.user, game, turn)
    next_step = await _next_step(context, review, bool(_unsolved_after(mistakes, turn)), turn)
    await context.tell(review_answer(context.language, choice, made, tried), next_step, in_place=True)


@routes.on(RETRY_PICK)
async def retry_picked(context: Context, turn: int, _first: int | None) -> None:
    """Judge a try that was picked from a menu."""
    await retry(context, turn, context.values[0])


@routes.on(RETRY_SCOPE)
async def narrow(context: Context, turn: int, scope: Scope, as_text: bool) -> None:
    await context.tell(await _question(context, *await _mistake_at(context, turn), scope, as_text), in_place=True)


@routes.command("sorry review", "Go over your costliest choices, and try them again", Cost.LOOK)
async def show_latest(context: Context) -> None:
    await show(context, None)


async def _own_game(context: Context) -> tuple[Table, list[Turn]]:
    table = await games.played_by(context.database, context.user, context.game or 0)
    return table, await games.turns(context.database, table.id)


@routes.on(OWN_REPLAY)
async def own_replay(context: Context) -> None:
    """Send a replay of one of the person's games, in private, since it may have been played somewhere else."""
    await send_replay(context, *await _own_game(context), public=False)


@routes.on(OWN_RECORD)
async def own_record(context: Context) -> None:
    await send_record(context, *await _own_game(context))


async def _described(_: Language, database: Database, person: int, review: Review) -> tuple[Table, str]:
    """Return one of a person's games, and its line in their stats."""
    table = await games.played_by(database, person, review.game)
    if server := table.venue.server:
        table = table.with_names(await stored_names.of_people(database, server, table.people))
    return table, game_line(_, table, person, review.ended, review.mean_loss)


@routes.on(OWN_GAME)
async def open_own_game(context: Context) -> None:
    _ = context.language
    review = await context.use(Reviews).of_game(context.user, context.game or 0)
    await context.tell(own_game(_, *await _described(_, context.database, context.user, review)))


async def progress(_: Language, database: Database, reviews: Reviews, person: int) -> Message:
    """Make the part of a person's stats that charts their skill and lists their latest games."""
    judged, unjudged = await reviews.history(person)
    entries = []
    for review in judged[:GAMES_LISTED]:
        with suppress(Refusal):  # the game is damaged
            _table, line = await _described(_, database, person, review)
            entries.append((review.game, line))
    graded = [review.mean_loss for review in reversed(judged) if review.mean_loss is not None]
    return Message(grade_chart(_, graded, unjudged) if graded else None, recent_list(_, entries))
