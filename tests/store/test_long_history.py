"""A database with many games in it: what that costs, and what a forgotten person leaves in its file."""

from pathlib import Path
from random import Random

from bot.app import ALL_TABLES
from bot.features.tournaments import store as tournaments
from bot.features.tournaments.state import Tournament
from bot.services.privacy import Privacy, tidy_up
from bot.store import challenges, closed_lobbies, games, guilds, threads, uptime
from bot.store.database import ALL_SHARDS
from bot.store.opener import open_database
from bot.table.clock import MINUTE
from bot.table.state import Options
from tests.support.backstage import Backstage
from tests.support.history import finish_game, name_of, open_game

ANN, BOB = 11, 12
BUSY_SERVER, LEAVING_SERVER = 3 << 22, 4 << 22


async def add_history(tables, numbers):
    """For each number, a game of Ann's against someone new, and rows that are not yet due in the tables beside it."""
    database = tables.database
    for number in numbers:
        await finish_game(tables, number, BUSY_SERVER, channel=number, people=(ANN, number))
        await threads.add(database, number, BUSY_SERVER, parent=1, owner=ANN, now=0)
        await uptime.record(database, 1, {0: number}, number)
        await uptime.record_outages(database, {BUSY_SERVER: number}, number)
        tournament = Tournament(number, BUSY_SERVER, number, ANN, Options(), rounds=1, since=0)
        await database.commit(
            [
                *tournaments.insert(tournament, due=None),
                games.note_visit(number, 0),
                challenges.add(number, ANN, number, 0),
                closed_lobbies.add(number, 0),
                guilds.mark_present(number << 22),
            ]
        )


async def steps_of(database, work):
    """Count the steps that SQLite takes for some work, on both its connections."""
    steps = []
    for connection in (database._reader, database._writer):
        await connection.raw.set_progress_handler(lambda: steps.append(1), 1)
    await work
    for connection in (database._reader, database._writer):
        await connection.raw.set_progress_handler(None, 1)
    return len(steps)


async def steps_beside(finished_games):
    async with open_database(f"{finished_games}.db") as database:
        await database.execute("PRAGMA synchronous = OFF")
        tables = Backstage(database)
        await add_history(tables, range(100, 100 + finished_games))
        await open_game(tables, 1, BUSY_SERVER, channel=1, people=(ANN, BOB))
        await finish_game(tables, 2, LEAVING_SERVER, channel=2, people=(ANN, BOB))
        await guilds.mark_removed(database, LEAVING_SERVER, 0)
        assert [stored.table.id for stored in await games.open_for_person(database, ANN)] == [1]
        assert await games.busy_channels(database, BUSY_SERVER) == {1}
        work = {
            "a person's open games": lambda: games.open_for_person(database, ANN),
            "a server's open games": lambda: games.open_on(database, BUSY_SERVER, 10),
            "a server's busy channels": lambda: games.busy_channels(database, BUSY_SERVER),
            "housekeeping": lambda: tidy_up(database, ALL_TABLES, MINUTE, ALL_SHARDS, lambda guild: True),
            "a purge": lambda: guilds.purge(database, ALL_TABLES, LEAVING_SERVER, MINUTE),
        }
        steps = {name: await steps_of(database, start()) for name, start in work.items()}
        assert await games.count_by_status(database) == {"finished": finished_games, "playing": 1}
        return steps


async def test_everyday_work_is_the_same_with_ten_times_the_stored_games():
    few = await steps_beside(10)
    assert all(few.values())
    assert await steps_beside(100) == few


def traces_in_files(people):
    """Which of these people's ids, as SQLite's integers or as text, and names are anywhere in the database's files."""
    files = b"".join(file.read_bytes() for file in Path().glob("sorry.db*"))
    forms = (form for p in people for form in (p.to_bytes(8, "big"), str(p).encode(), name_of(p).encode()))
    return [form for form in forms if form in files]


async def test_after_hundreds_of_games_no_byte_of_a_forgotten_id_is_in_the_sqlite_file():
    luck = Random(1)
    people = [luck.getrandbits(60) | 1 << 60 for _ in range(120)]
    async with open_database("sorry.db") as database:
        await database.execute("PRAGMA synchronous = OFF")
        tables = Backstage(database)
        for game in range(1, 301):
            await finish_game(tables, game, BUSY_SERVER, channel=game, people=luck.sample(people, 4))
        privacy = Privacy(tables, ALL_TABLES, ALL_SHARDS, lambda guild: True)
        for person in people[:20]:
            assert len(traces_in_files([person])) == 3
            assert await privacy.forget(person)
            assert traces_in_files([person]) == []
        assert await games.count_by_status(database) == {"finished": 300}
