"""Judge a person's finished games when they are first asked for, and keep the result."""

from contextlib import suppress

from bot.features.learning.reviews import store
from bot.features.learning.reviews.store import Review
from bot.services.judging import judged_by_player
from bot.store import games
from bot.store.database import Conflict, Database
from bot.table.refusals import Refusal, Why
from bot.table.results import result_of

RECENT = 10  # how many games count as recent, and how many are judged at a time


async def _judge(database: Database, person: int, game: int) -> None:
    """Judge a person's choices in one game, and store the review."""
    writes = store.add(person, game, 0, None)
    with suppress(Refusal):  # they were only named in it, or it is damaged
        table = await games.played_by(database, person, game)
        placing = result_of(table).of(person)
        if placing and placing.counted:
            losses_by_player = await judged_by_player(table, await games.turns(database, game))
            own = next(losses for player, losses in losses_by_player.items() if player.person == person)
            writes = store.add(person, game, table.clock.since, own)
    with suppress(Conflict):  # it has been judged meanwhile, or the person has been forgotten
        await database.commit(writes)


async def _judge_waiting(database: Database, person: int, *, however_old: bool = False) -> bool:
    """Judge a batch of a person's games that have no review yet. Return whether there were any."""
    waiting = await store.unjudged(database, person, RECENT, however_old=however_old)
    for game in waiting:
        await _judge(database, person, game)
    return bool(waiting)


async def recent(database: Database, person: int) -> list[Review]:
    """Return the reviews of a person's latest games, the newest first, judging any that need it."""
    await _judge_waiting(database, person)
    return await store.recent(database, person, RECENT)


async def of_game(database: Database, person: int, game: int) -> Review:
    """Return a person's review of a game, judging it if need be. Refuse someone who did not play in it."""
    review = await store.of_game(database, person, game)
    if review is None:
        await games.played_by(database, person, game)  # raises a `Refusal` if they did not
        await _judge(database, person, game)
        review = await store.of_game(database, person, game)
    if review is None:
        raise Refusal(Why.NOT_YOUR_GAME)
    return review


async def unsolved_before(database: Database, person: int, review: Review) -> int | None:
    """Return the latest earlier game with a mistake left to solve, judging older games until one is found."""
    await _judge_waiting(database, person)
    while True:
        game = await store.unsolved_before(database, person, review)
        if game or not await _judge_waiting(database, person, however_old=True):
            return game
