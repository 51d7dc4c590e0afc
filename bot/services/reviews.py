"""Judge a person's finished games when they are first asked for, and keep the result."""

from collections.abc import Sequence
from contextlib import suppress

from bot.services.steps import in_steps
from bot.store import games, reviews
from bot.store.database import Conflict, Database
from bot.store.reviews import Review
from bot.table import attribution
from bot.table.refusals import Refusal, Why
from bot.table.state import Player, Table, Turn
from engine.computer.judge import losses

RECENT = 10  # games


async def judged(table: Table, turns: Sequence[Turn]) -> dict[Player, dict[int, float]]:
    lost = dict(await in_steps(losses(table.rules, [turn.move for turn in turns])))
    return attribution.by_player(table, turns, lost)


async def _judge(database: Database, person: int, game: int) -> None:
    try:
        table = await games.played_by(database, person, game)
    except Refusal:  # they were only named in it, or it is damaged
        writes = reviews.add(person, game, 0, None)
    else:
        shares = await judged(table, await games.turns(database, game))
        own = next(share for player, share in shares.items() if player.person == person)
        writes = reviews.add(person, game, table.clock.since, own)
    with suppress(Conflict):
        await database.commit(writes)


async def _catch_up(database: Database, person: int, *, however_old: bool = False) -> bool:
    """False if there was nothing to judge."""
    for game in (waiting := await reviews.unjudged(database, person, RECENT, however_old=however_old)):
        await _judge(database, person, game)
    return bool(waiting)


async def recent(database: Database, person: int) -> list[Review]:
    await _catch_up(database, person)
    return await reviews.recent(database, person, RECENT)


async def of_game(database: Database, person: int, game: int) -> Review:
    if (review := await reviews.of_game(database, person, game)) is None:
        await games.played_by(database, person, game)
        await _judge(database, person, game)
    if (review := review or await reviews.of_game(database, person, game)) is None:
        raise Refusal(Why.NOT_YOUR_GAME)
    return review


async def unsolved_before(database: Database, person: int, review: Review) -> int | None:
    """The latest earlier game with a mistake left to solve. Once those that are judged run out, it judges more."""
    await _catch_up(database, person)
    while not (game := await reviews.unsolved_before(database, person, review)):
        if not await _catch_up(database, person, however_old=True):
            break
    return game
