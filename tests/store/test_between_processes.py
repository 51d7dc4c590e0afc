"""The guards that keep one process from undoing another's work."""

import asyncio
from functools import partial
from unittest import mock

import pytest

from bot.features.tournaments import lifecycle
from bot.features.tournaments import store as tournaments
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.state import Tournament
from bot.services.delivery import DeliveryResult
from bot.services.locks import Locks
from bot.store import games
from bot.store.database import Shards
from bot.store.opener import open_database
from bot.table import turns
from bot.table.state import Actor, Options
from tests.support.backstage import Backstage
from tests.support.history import open_game

ANN, BOB, CAT = 11, 12, 13
TOURNAMENT = 1000


def new_tournament(server=3 << 22):
    return Tournament(TOURNAMENT, server, 2, ANN, Options(), rounds=1, since=0)


def joining(person):
    return partial(lifecycle.join, actor=Actor(person, 0))


async def due_in(database, table):
    ((due,),) = await database.fetch(f"SELECT due FROM {table}")
    return due


async def test_two_changes_to_a_tournament_at_once_both_stand(postgres):
    url = postgres.new_database("two_changes")
    async with open_database(url) as one, open_database(url) as other:
        await one.commit(tournaments.insert(new_tournament(), due=0))

        async def cat_joins():
            async with other.transaction() as sql:
                await tournaments.amend(sql, TOURNAMENT, joining(CAT), now=0)

        async with asyncio.timeout(60), asyncio.TaskGroup() as rivals, one.transaction() as sql:
            await tournaments.amend(sql, TOURNAMENT, joining(BOB), now=0)
            rivals.create_task(cat_joins())
            while not await one.fetch("SELECT 1 FROM pg_locks WHERE NOT granted"):  # until Cat waits for Bob
                await asyncio.sleep(0.01)
        stored = await tournaments.find(one, TOURNAMENT)
    assert stored.tournament.active == [BOB, CAT]
    assert stored.version == 2


async def test_a_games_due_time_is_not_taken_from_an_older_version(database_url):
    async with open_database(database_url) as database:
        tables = Backstage(database)
        stale = await open_game(tables, 1, 3 << 22, channel=2, people=(ANN, BOB))
        fresh = await tables.apply(stale, turns.computer_plays)
        await games.set_posts(database, fresh, due=50)
        assert await due_in(database, "games") == 50
        stale.posts.failures = 7
        await games.set_posts(database, stale, due=None)
        assert await due_in(database, "games") == 50
        assert (await games.find(database, 2)).posts.failures == 7


async def test_a_tournaments_due_time_is_not_taken_from_an_older_version(database_url):
    async with open_database(database_url) as database:
        await database.commit(tournaments.insert(new_tournament(), due=0))
        stale = await tournaments.find(database, TOURNAMENT)
        async with database.transaction() as sql:
            fresh = await tournaments.amend(sql, TOURNAMENT, joining(BOB), now=5)
        await tournaments.set_posts(database, fresh, due=50)
        assert await due_in(database, "tournaments") == 50
        stale.posts.message.id = 7
        await tournaments.set_posts(database, stale, due=None)
        assert await due_in(database, "tournaments") == 50
        assert (await tournaments.find(database, TOURNAMENT)).posts.message.id == 7


@pytest.mark.parametrize("shards", [Shards(4, (0, 2)), Shards(4, (3, 1)), Shards(5, (4,))], ids=str)
async def test_the_ids_of_a_tournaments_games_are_ones_that_no_other_process_can_choose(shards):
    shard = shards.ids[0]
    threads = mock.Mock(parent_locks=Locks(), obtain=mock.AsyncMock(side_effect=[21, 22, 23]))
    show = mock.AsyncMock(return_value=DeliveryResult.DONE)
    tournament = new_tournament(server=(shards.total + shard) << 22)
    for person in range(ANN, ANN + 12):
        tournament = joining(person)(tournament)
    async with open_database("sorry.db") as database:
        tables = Backstage(database)
        tables.uptime.connected(shard, shards.total, 0)
        service = Tournaments(tables, shards, threads, mock.AsyncMock(**{"barred.return_value": set()}), show)
        await service.open(lifecycle.start(tournament, Actor(ANN, 0), 1), show)
        await service.jobs.serve(TOURNAMENT)
        ids = [game for (game,) in await database.fetch("SELECT id FROM games")]
    assert [game % shards.total for game in ids] == [min(shards.ids)] * 3
    assert min(ids) > TOURNAMENT


async def test_a_tournaments_changes_are_shown_one_at_a_time_and_in_order(database_url):
    shown = []

    async def show(progress, posts):
        for _ in range(20):  # more trips to the database than another change needs
            async with database.transaction() as sql:
                await due_in(sql, "tournaments")
        shown.append((progress.tournament, (await tournaments.find(database, TOURNAMENT)).tournament))
        return DeliveryResult.DONE

    async with open_database(database_url) as database:
        service = Tournaments(Backstage(database), Shards(1, (0,)), None, None, show)
        await service.open(new_tournament(), show)
        await asyncio.gather(*(service.change(TOURNAMENT, joining(person)) for person in (BOB, CAT)))
    assert [(len(seen.entrants), len(stored.entrants)) for seen, stored in shown] == [(0, 0), (1, 1), (2, 2)]
