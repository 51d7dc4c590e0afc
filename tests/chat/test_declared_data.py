"""What purging a server, forgetting a person and housekeeping leave in the database of a real bot."""

import re
from contextlib import asynccontextmanager, suppress

import pytest

from bot.app import ALL_TABLES
from bot.services.privacy import tidy_up
from bot.store import guilds
from bot.store.database import ALL_SHARDS
from bot.store.opener import open_database
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.state import By, Status
from bot.table.venue import private_channel
from tests.support.club import Club, with_verb
from tests.support.passing_time import wait_in_steps
from tests.support.released import restore
from tests.support.world import finish_a_private_game, play_a_world


def names_a_server(table):
    return table.server or any(each.name == table.parent and names_a_server(each) for each in ALL_TABLES)


class Undo(Exception):
    """Rolls a transaction back."""


async def rows_by_table(database):
    return {
        table.name: {repr(tuple(row)) for row in await database.fetch(f"SELECT * FROM {table.name}")}
        for table in ALL_TABLES
    }


def mentioning(rows, words):
    """The rows that hold any of these ids or names, in a column or inside a text. A table with none is left out."""
    pattern = re.compile(rf"\b({'|'.join(map(str, words))})\b")

    def holds(text):
        return any(str(word) in text for word in words) and pattern.search(text)  # the first test is far quicker

    found = {table: {text for text in texts if holds(text)} for table, texts in rows.items()}
    return {table: texts for table, texts in found.items() if texts}


async def rows_of_server(club, guild):
    """Find a server's rows by the ids in them, with no help from the declarations."""
    channels = [channel["id"] for channel in club.discord.channels.values() if channel.get("guild_id") == guild["id"]]
    query = "SELECT id, channel FROM games UNION SELECT id, channel FROM tournaments"
    held = [number for number, channel in await club.database.fetch(query) if str(channel) in channels]
    found = mentioning(await rows_by_table(club.database), [guild["id"], *channels, *held])
    found.pop("receipts", None)  # a game has the id of the interaction that opened it
    return found


@asynccontextmanager
async def two_servers(database_url):
    """A Club with a row in every table, and with rows of both its servers in each table that can have them."""
    club = Club(database_url)
    club.other_guild = club.discord.add_guild("other")
    async with club:
        await play_a_world(club, club.guild, club.other_guild)
        for table in ("leftover_votes", "uncounted_games"):  # only an upgrade fills these
            await club.database.execute(f"INSERT INTO {table} SELECT id, 0 FROM games WHERE status = 'finished'")
        rows = await rows_by_table(club.database)
        assert [table for table in rows if not rows[table]] == [], "give each a row in tests/support/world.py"
        for guild in (club.guild, club.other_guild):
            assert (await rows_of_server(club, guild)).keys() == {t.name for t in ALL_TABLES if names_a_server(t)}
        yield club


async def forget(club, person):
    question = (await club.slash(person, "sorry forget")).message
    await club.use(person, with_verb(question, "forget")[0], question)


async def test_a_purge_leaves_nothing_of_one_server_and_all_of_the_rest(database_url):
    async with two_servers(database_url) as club:
        server = int(club.guild["id"])
        await guilds.mark_removed(club.database, server, club.now)
        before = await rows_by_table(club.database)
        doomed = await rows_of_server(club, club.guild)
        await guilds.purge(club.database, ALL_TABLES, server, before=club.now)
        assert await rows_by_table(club.database) == before
        await guilds.purge(club.database, ALL_TABLES, server, before=club.now + 1)
        assert await rows_by_table(club.database) == {
            table: rows - doomed.get(table, set()) for table, rows in before.items()
        }

        for child in (table for table in ALL_TABLES if table.parent):
            with suppress(Undo):
                async with club.database.transaction() as sql:
                    await sql.execute(f"DELETE FROM {child.parent}")
                    assert not await sql.fetch(f"SELECT * FROM {child.name}"), f"{child.name} outlives its parent"
                    raise Undo


async def test_forget_leaves_no_id_and_no_name_in_any_table_and_takes_nobody_elses(database_url):
    async with two_servers(database_url) as club:
        rows = await rows_by_table(club.database)
        with_people = {table.name for table in ALL_TABLES if table.people or table.scrub}
        assert mentioning(rows, club.people).keys() == with_people
        people = [each["user"] for each in club.discord.users.values() if mentioning(rows, [each["user"]["id"]])]
        for place, person in enumerate(people):
            await forget(club, person)
            await club.wait(3)
            rows = await rows_by_table(club.database)
            assert mentioning(rows, [person["username"]]) == {}
            assert mentioning(rows, [person["id"]]).keys() == ({"bars", "unlisted"} if person is club.sol else set())
            for other in people[place + 1 :]:
                assert mentioning(rows, [other["id"]]), f"{other['username']} went with {person['username']}"


async def test_a_server_is_purged_once_its_days_are_up_and_no_sooner(club):
    await club.begin(club.bob)
    await club.hurry()
    await club.discord.remove_bot(club.guild)
    await club.settled()
    await club.wait(guilds.GUILD_DAYS * DAY - HOUR)
    assert "games" in await rows_of_server(club, club.guild)
    await club.wait(2 * HOUR)
    assert await rows_of_server(club, club.guild) == {}


async def test_a_server_that_the_bot_may_be_back_in_is_not_purged(club):
    await club.begin(club.bob)
    await guilds.mark_removed(club.database, int(club.guild["id"]), club.now)
    later = club.now + (guilds.GUILD_DAYS + 1) * DAY
    assert await tidy_up(club.database, ALL_TABLES, later, ALL_SHARDS, club.bot.may_be_in) == []
    assert "games" in await rows_of_server(club, club.guild)


@pytest.mark.parametrize("how", ["declined", "withdrawn", "lapsed", "lobby ended", "lobby expired"])
async def test_what_never_began_is_gone_with_its_names_within_two_hours_of_closing(database_url, how):
    async with Club(database_url) as club:
        if how.startswith("lobby"):
            await club.slash(club.ann, "sorry new")
            await club.press(club.bob, "Join")
        else:
            await club.slash(club.ann, "sorry new", opponent=club.bob)
        traces = [person[key] for person in (club.ann, club.bob) for key in ("id", "username")]
        assert {"games", "names"} <= mentioning(await rows_by_table(club.database), traces).keys()

        async def end_the_lobby():
            await club.press(club.ann, "End", (await club.slash(club.ann, "sorry end")).message)

        close = {
            "declined": lambda: club.press(club.bob, "Decline"),
            "withdrawn": lambda: club.press(club.ann, "Withdraw"),
            "lapsed": lambda: club.wait(HOUR),
            "lobby ended": end_the_lobby,
            "lobby expired": lambda: club.wait(DAY),
        }
        await close[how]()
        assert (await club.table()).status is Status.ABANDONED
        await wait_in_steps(club, 2 * HOUR, 10 * MINUTE)
        assert mentioning(await rows_by_table(club.database), traces) == {}
        assert await club.verified_records() == []


async def test_no_vote_outlives_a_game_that_a_forced_card_ends(club):
    await club.begin(club.bob, pace="slow")
    await club.enter()
    await club.rig("5", top="1", red=[10, 20, "start"], yellow=["home", "home", "safe5"])
    await club.press(club.ann, "Ask", (await club.slash(club.ann, "sorry end")).message)
    assert (await club.table()).votes.to_end == (int(club.ann["id"]),)
    await club.tap(club.ann)
    table = await club.table()
    assert table.status is Status.FINISHED
    assert table.history.recent[-1].by is By.FORCED
    assert table.votes.to_end == ()
    await forget(club, club.ann)
    assert club.ann["id"] not in await club.dump()


@pytest.mark.parametrize("vote", ["to_end", "for_pace"])
async def test_a_forgotten_persons_vote_that_schema_2_left_in_a_finished_game_is_cleared(database_url, vote):
    voter = 987654321987654321
    await restore("schema_2", database_url)
    async with open_database(database_url, write=False) as old:
        query = "UPDATE games SET state = replace(state, ?, ?) WHERE status = 'finished'"
        await old.execute(query, f'"{vote}":[]', f'"{vote}":[{voter}]')
    async with open_database(database_url) as database:
        finished = "SELECT id FROM games WHERE status = 'finished' ORDER BY id"
        before = await database.fetch(finished)
        assert mentioning(await rows_by_table(database), [voter]).keys() == {"games"}
        assert await tidy_up(database, ALL_TABLES, 1_800_001_000, ALL_SHARDS, lambda guild: True) == []
        rows = await rows_by_table(database)
        assert mentioning(rows, [voter]) == {}
        assert rows["leftover_votes"] == set()
        assert await database.fetch(finished) == before


async def test_the_place_of_a_private_game_goes_with_its_person_and_no_other_does(database_url):
    async with Club(database_url) as club:
        places = []
        for person in (club.ann, club.bob):
            channel = await finish_a_private_game(club, person)
            places.append(private_channel(int(channel["id"]), int(person["id"])))
        assert mentioning(await rows_by_table(club.database), places[:1]).keys() == {"games", "visits"}
        await forget(club, club.ann)
        rows = await rows_by_table(club.database)
        assert mentioning(rows, places[:1]) == {}
        assert mentioning(rows, places[1:]).keys() == {"games", "visits"}


async def test_a_job_goes_by_a_declared_server_and_never_by_a_person(club):
    """A failed job's key is kept in `retries`, which forget does not reach."""
    declared = {table.name: table for table in ALL_TABLES}
    for jobs in (lane.kind.table for lane in club.bot.schedule._lanes):
        assert jobs.key not in declared[jobs.table].people, f"key {jobs.table} by an id of its own"
        assert jobs.table == "chores" or jobs.server == declared[jobs.table].server, f"give {jobs.table} a server"
