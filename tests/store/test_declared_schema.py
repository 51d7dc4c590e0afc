"""The real schema and the stored forms, held against their declarations.

Anything that could hold a person's id or name is either declared, or listed here with the reason why it is harmless.
"""

import sqlite3
from contextlib import closing

import pytest

from bot.app import ALL_TABLES
from bot.store.declared import OnForget
from bot.store.migrate import shipped_migrations
from bot.store.opener import open_database
from tests.store.stored_shape import parts_in

DECLARED = {table.name: table for table in ALL_TABLES}
each_table = pytest.mark.parametrize("table", ALL_TABLES, ids=list(DECLARED))

# A Discord id does not fit in these on PostgreSQL.
TOO_SMALL_FOR_AN_ID = ("INTEGER", "DOUBLE PRECISION")

HARMLESS_COLUMNS = {
    "the id of a game, a tournament or an interaction": "games.id tournaments.id receipts.interaction",
    "the id of a game, or of an interaction, in a row that expires": "activity.game tournament_requests.id",
    "the id of a channel or a thread": "tournaments.channel threads.id threads.parent shares.channel dailies.channel",
    "a channel, or a private game's stand-in for one, which goes with its person": "games.channel visits.channel",
    "a job's key, which is never a person, in a row that expires": "retries.job",
    "a small number": "chores.shard",
    "a name in a row that goes with its person": "names.name shares.name meetings.name",
    "a word of the bot's own": "retries.kind chores.name games.status versus.level preferences.name dailies.locale",
    "a setting, in a row that goes with its person": "preferences.value",
    "positions, moves and marks": "puzzles.positions answers.move shares.marks",
}

# Each is the end of a path in stored_shape.txt.
HARMLESS_FIELDS = {
    "a name, which is paired with its person and goes with them": "names[][1]",
    "the server of the row that holds it, or one that lacks the bot": "venue.server state.server venue.guest_of",
    "the id of a channel or a thread": """
        venue.channel fixture.channel state.channel table.listed_in heats[].thread settings.channels[]""",
    "the id of a game or a tournament": """
        table.id state.id fixture.tournament heats[].game state.follows request.replacing""",
    "what was typed for a tournament, as the privacy page says": "state.name request.name request.typed_start",
    "a time zone, or a time in one": "settings.time_zone weekly.zone weekly.local_start",
    "the id of one of the bot's messages": """
        board.id ping.id summons.id trash[].id line.id message.id podium.id reminder.id news.id replaced[] sent.id""",
    "an interaction and its token": "token.interaction token.secret pending[].interaction pending[].secret",
    "a word of the bot's own, or a seed": """
        rules.name rules.variants[] options.language settings.language settings.edition shown.summoned deck.seed
        request.edition messages.news_of""",
    "a checksum of a message": """
        line.digest message.digest podium.digest reminder.digest news.digest unsure_pings[].first_line""",
    "a count of failures": """
        shown.failures shown.recap_tries backoff.failures backoff.refusals threads.failures threads.refusals
        venue.refusals venue.deletions""",
    "a count of turns, changes or rounds": """
        shown.called shown.face shown.ping_step shown.reminded shown.turns state.face table.step history.turns
        notice.turn votes.asked players[].since seats[].seen seats[].missed invited[].seen invited[].missed
        entrants[].absent_in shown.warned away_pings[].seen tips[][2] fixture.heat fixture.round
        heats[].round state.rounds series.number deck.shuffles players[].pauses request.rounds weekly.empty_weeks""",
    "a result": """
        bumps[][2] players[].out rating[0] rating[1] series.points[] series.wins[] scores[].lead scores[].place
        scores[].points""",
    "a pawn, a square or a distance": """
        bumped[][0] bumped[][1] steps[].end steps[].landing steps[].pawn steps[].source steps[].squares move.target""",
    "a place in a table's list of players": "recent[].player turn.player",
    "a number of seconds": "players[].reserve_used",
    "which tips": "tips[][0] habits.tips",
}

WITHOUT_AN_END = {"chores": "one row for each of a process's own jobs, which names nobody"}


def listed(reviewed):
    return {name for names in reviewed.values() for name in names.split()}


@pytest.fixture(scope="module")
def schema():
    with closing(sqlite3.connect(":memory:")) as raw:
        raw.executescript("\n".join(shipped_migrations()))
        yield raw


def column_types(schema, table):
    return dict(schema.execute("SELECT name, type FROM pragma_table_info(?)", [table]))


def foreign_keys(schema, table):
    """Each column that refers to another table, with that table and what a deletion there does."""
    return schema.execute('SELECT "from", "table", on_delete FROM pragma_foreign_key_list(?)', [table]).fetchall()


def is_searched_by_index(schema, table, condition):
    ((*_, plan),) = schema.execute(f"EXPLAIN QUERY PLAN SELECT * FROM {table} WHERE {condition}")
    return plan.startswith("SEARCH")


def lineage(table):
    """A table, then its parent, and so on."""
    return [table, *lineage(DECLARED[table.parent])] if table.parent else [table]


async def test_every_table_is_declared_once(database_url):
    query = "SELECT name FROM sqlite_master WHERE type = 'table'"
    if database_url.startswith("postgresql:"):
        query = "SELECT tablename FROM pg_tables WHERE schemaname = current_schema()"
    async with open_database(database_url) as database:
        real = [name for (name,) in await database.fetch(query) if name != "migrations"]
    assert sorted(real) == sorted(table.name for table in ALL_TABLES), (
        "list it in a feature's `tables` or in GAME_TABLES"
    )


def test_every_column_that_could_name_someone_is_declared_or_known_to_be_harmless(schema):
    undeclared = set()
    for table in ALL_TABLES:
        types = column_types(schema, table.name)
        # A key of the parent's is judged there, unless it is a person, who must be declared wherever they are.
        parents_people = DECLARED[table.parent].people if table.parent else ()
        inherited = {column for column, _, _ in foreign_keys(schema, table.name) if column not in parents_people}
        declared = {*table.people, table.server, *table.forms, *inherited}
        undeclared |= {
            f"{table.name}.{column}"
            for column, kind in types.items()
            if kind not in TOO_SMALL_FOR_AN_ID and column not in declared
        }
    assert undeclared == listed(HARMLESS_COLUMNS), "declare it as a person or a server, or list it in HARMLESS_COLUMNS"


@each_table
def test_declared_columns_exist_and_have_the_right_type(schema, table):
    types = column_types(schema, table.name)
    for column in filter(None, (*table.people, table.server)):
        assert types[column] == "BIGINT"
    for column in table.forms:
        assert types[column] == "TEXT"
    if table.expiry:
        assert types[table.expiry.column] == ("INTEGER" if table.expiry.in_days else "DOUBLE PRECISION")


def test_every_number_and_text_in_a_form_is_a_person_or_known_to_be_harmless():
    plain = [part.path for table in ALL_TABLES for part in parts_in(table) if part.type in ("int", "str")]
    endings = tuple(f".{ending}" for ending in listed(HARMLESS_FIELDS))
    assert [path for path in plain if not path.endswith(endings)] == [], (
        "type it as `Person`, or list it in HARMLESS_FIELDS"
    )
    assert [ending for ending in endings if not any(path.endswith(ending) for path in plain)] == []


@each_table
def test_a_form_that_holds_people_has_a_scrub_and_a_table_that_lists_them(table):
    holds_people = any(part.type == "person" for part in parts_in(table))
    assert holds_people == (table.scrub is not None)
    if holds_people:
        assert any(child.parent == table.name and OnForget.BY_SCRUB in child.people.values() for child in ALL_TABLES)


@each_table
def test_a_column_that_is_left_to_a_scrub_has_one(table):
    assert OnForget.BY_SCRUB not in table.people.values() or any(each.scrub for each in lineage(table))


@each_table
def test_the_declared_parent_comes_first_and_is_the_one_that_cascades(schema, table):
    real = {(parent, on_delete) for _, parent, on_delete in foreign_keys(schema, table.name)}
    assert real == ({(table.parent, "CASCADE")} if table.parent else set())
    assert table.parent is None or ALL_TABLES.index(DECLARED[table.parent]) < ALL_TABLES.index(table)


@each_table
def test_a_purge_housekeeping_and_a_cascade_find_their_rows_by_an_index(schema, table):
    if table.server:
        assert is_searched_by_index(schema, table.name, f"{table.server} = 1"), f"index {table.server}"
    if table.expiry:
        assert is_searched_by_index(schema, table.name, f"{table.expiry.column} < 1"), f"index {table.expiry.column}"
    if table.parent:
        of_one_parent = " AND ".join(f"{column} = 1" for column, _, _ in foreign_keys(schema, table.name))
        assert is_searched_by_index(schema, table.name, of_one_parent)


def test_every_tables_rows_come_to_an_end():
    def ends(table):
        return table.expiry or table.server or OnForget.DELETE_ROW in table.people.values()

    assert {table.name for table in ALL_TABLES if not any(map(ends, lineage(table)))} == WITHOUT_AN_END.keys()
