"""Judge a person's finished games when they are first asked for, and keep the result."""

from contextlib import suppress

from bot.features.learning.reviews import store
from bot.features.learning.reviews.store import Review
from bot.services.judging import judged_by_player
from bot.store import games
from bot.store.database import Conflict, Database
from bot.table.refusals import Refusal, Why

RECENT = 10  # games


async def _judge(database: Database, person: int, game: int) -> None:
    try:
        table = await games.played_by(database, person, game)
    except Refusal:  # they were only named in it, or it is damaged
        writes = store.add(person, game, 0, None)
    else:
        shares = await judged_by_player(table, await games.turns(database, game))
        own = next(share for player, share in shares.items() if player.person == person)
        writes = store.add(person, game, table.clock.since, own)
    with suppress(Conflict):
        await database.commit(writes)


async def _catch_up(database: Database, person: int, *, however_old: bool = False) -> bool:
    """False if there was nothing to judge."""
    for game in (waiting := await store.unjudged(database, person, RECENT, however_old=however_old)):
        await _judge(database, person, game)
    return bool(waiting)


async def recent(database: Database, person: int) -> list[Review]:
    await _catch_up(database, person)
    return await store.recent(database, person, RECENT)


async def of_game(database: Database, person: int, game: int) -> Review:
    if (review := await store.of_game(database, person, game)) is None:
        await games.played_by(database, person, game)
        await _judge(database, person, game)
    if (review := review or await store.of_game(database, person, game)) is None:
        raise Refusal(Why.NOT_YOUR_GAME)
    return review


async def unsolved_before(database: Database, person: int, review: Review) -> int | None:
    """The latest earlier game with a mistake left to solve. Once those that are judged run out, it judges more."""
    await _catch_up(database, person)
    while not (game := await store.unsolved_before(database, person, review)):
        if not await _catch_up(database, person, however_old=True):
            break
    return game
