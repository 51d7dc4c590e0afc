"""Judge a person's finished games when they are first asked for, and keep the result."""

from contextlib import suppress

from bot.errors import TooBusy
from bot.features.learning.reviews import store
from bot.features.learning.reviews.store import Review
from bot.services.judging import Judge
from bot.store import games
from bot.store.database import Conflict, Database
from bot.table.refusals import Refusal, Why
from bot.table.results import result_of

RECENT = 10  # how many games count as recent, and how many are judged at a time
BATCHES_A_LOOK = 5  # of older games, at each look at the stats, which then take a few seconds
MOST_CHARTED = 5000  # games


class Reviews:
    """The service that gives people's reviews, judging each game the first time that it is needed."""

    def __init__(self, database: Database, judge: Judge) -> None:
        self._database = database
        self._judge = judge

    async def _judge_game(self, person: int, game: int) -> None:
        """Judge a person's choices in one game, and store the review."""
        writes = store.add(person, game, 0, None)
        with suppress(Refusal):  # they were only named in it, or it is damaged
            table = await games.played_by(self._database, person, game)
            placing = result_of(table).of(person)
            if placing and placing.counted:
                by_player = await self._judge.losses_by_player(table, await games.turns(self._database, game))
                own = next(losses for player, losses in by_player.items() if player.person == person)
                writes = store.add(person, game, table.clock.since, own)
        with suppress(Conflict):  # it has been judged meanwhile, or the person has been forgotten
            await self._database.commit(writes)

    async def _judge_waiting(self, person: int, *, however_old: bool = False) -> bool:
        """Judge a batch of a person's games that have no review yet. Return whether there were any."""
        waiting = await store.unjudged(self._database, person, RECENT, however_old=however_old)
        for game in waiting:
            await self._judge_game(person, game)
        return bool(waiting)

    async def recent(self, person: int) -> list[Review]:
        """Return the reviews of a person's latest games, the newest first."""
        await self._judge_waiting(person)
        return await store.recent(self._database, person, RECENT)

    async def history(self, person: int) -> tuple[list[Review], int]:
        """Return the reviews of all a person's games, the newest first, and how many have yet to be judged."""
        with suppress(TooBusy):  # those that are judged already are worth seeing
            for _batch in range(BATCHES_A_LOOK):
                if not await self._judge_waiting(person, however_old=True):
                    break
        waiting = await store.unjudged(self._database, person, MOST_CHARTED, however_old=True)
        return await store.recent(self._database, person, MOST_CHARTED), len(waiting)

    async def of_game(self, person: int, game: int) -> Review:
        """Return a person's review of a game. Refuse someone who did not play in it."""
        review = await store.of_game(self._database, person, game)
        if review is None:
            await games.played_by(self._database, person, game)  # raises a `Refusal` if they did not
            await self._judge_game(person, game)
            review = await store.of_game(self._database, person, game)
        if review is None:
            raise Refusal(Why.NOT_YOUR_GAME)
        return review

    async def unsolved_before(self, person: int, review: Review) -> int | None:
        """Return the latest earlier game with a mistake left to solve, judging older games until one is found."""
        await self._judge_waiting(person)
        while True:
            game = await store.unsolved_before(self._database, person, review)
            if game or not await self._judge_waiting(person, however_old=True):
                return game
