"""Store tournaments, each with a note of what its channel has been shown."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.features.tournaments import lifecycle
from bot.features.tournaments.calendar import weekly
from bot.features.tournaments.pairing import Standing
from bot.features.tournaments.refusals import TournamentWhy
from bot.features.tournaments.state import Amend, Tournament
from bot.store import jobs
from bot.store.codec import Form, StoredForm, Unreadable
from bot.store.database import Database, Sql, Write, apply
from bot.store.declared import DeclaredTable, OnForget, RunningGames
from bot.store.jobs import JobTable
from bot.store.posts import LiveMessage
from bot.table.backoff import Backoff
from bot.table.playable import Outages
from bot.table.refusals import Refusal, Why

TournamentForm = StoredForm(Tournament)

READ_AT_ONCE = 10  # of a season's tournaments, so that reading them never holds up a turn

RUNNING = JobTable("tournament", "tournaments", when_damaged=", open = 0")


class TournamentPosts(Form):
    """What a tournament's channel has been shown, and how getting threads for its tables has gone."""

    message: LiveMessage = LiveMessage()
    podium: LiveMessage = LiveMessage()
    reminder: LiveMessage = LiveMessage()
    reminder_done: bool = False
    news: LiveMessage = LiveMessage()  # a league's latest line
    news_of: str = ""  # identifies what that line tells of
    threads: Backoff = Backoff()
    thread_outages: Outages = Outages()
    thread_error: Why | None = None  # why a table has no thread yet

    @property
    def retries(self) -> list[float]:
        """The times at which something that went wrong is to be tried again. All other posts wait for the message."""
        waiting = [self.message] if self.message.backoff.troubled else [self.podium, self.reminder, self.news]
        times = [live.backoff.next_try for live in waiting] + [self.threads.next_try]
        return [time for time in times if time is not None]

    def wake(self) -> None:
        """Allow each thing that went wrong to be tried again at once."""
        for live in (self.message, self.podium, self.reminder, self.news):
            live.backoff = live.backoff.woken()
        self.threads = self.threads.woken()


class StoredTournament(NamedTuple):
    """A tournament's row. `version` rises with each change to the tournament."""

    tournament: Tournament
    posts: TournamentPosts
    version: int


async def _find_where(sql: Sql | Database, where: str, value: int) -> StoredTournament | None:
    """Return the tournament that matches a condition, if any. A damaged one is set aside, and raises a `Refusal`."""
    rows = await sql.fetch(f"SELECT id, state, messages, version FROM tournaments WHERE {where}", value)
    if not rows:
        return None
    tournament_id, state, posts_text, version = rows[0]
    try:
        return StoredTournament(TournamentForm.read(state), TournamentPosts.read(posts_text), version)
    except ValueError as error:
        await jobs.set_aside(sql, RUNNING, tournament_id, error)
        raise Refusal(TournamentWhy.TOURNAMENT_DAMAGED) from error


async def open_in(database: Database, channel: int) -> StoredTournament | None:
    """Return a channel's open tournament, if it has one."""
    return await _find_where(database, "channel = ? AND open = 1", channel)


async def find(sql: Sql | Database, tournament_id: int) -> StoredTournament:
    """Return a tournament, or raise a `Refusal` if it is gone or damaged."""
    stored = await _find_where(sql, "id = ?", tournament_id)
    if stored is None:
        raise Refusal(TournamentWhy.TOURNAMENT_OVER)
    return stored


def insert(tournament: Tournament, due: float) -> list[Write]:
    """Return the writes that store a new tournament. They raise `Conflict` if the channel has an open one."""
    row = (
        tournament.id,
        tournament.channel,
        tournament.server,
        TournamentForm.write(tournament),
        TournamentPosts.write(TournamentPosts()),
        due,
    )
    people = [Write("INSERT INTO entrants VALUES (?, ?)", (tournament.id, person)) for person in tournament.people]
    insert = """INSERT INTO tournaments (id, channel, guild, state, messages, due, open, version, season)
                VALUES (?, ?, ?, ?, ?, ?, 1, 0, 0)"""  # it is in no season until it ends
    return [Write(insert, row), *people]


async def lock(sql: Sql, tournament_id: int) -> StoredTournament:
    """Return a tournament. Call it in a transaction, which holds the row's lock from then on."""
    await sql.execute("UPDATE tournaments SET version = version WHERE id = ?", tournament_id)
    return await find(sql, tournament_id)


async def amend(sql: Sql, tournament_id: int, change: Amend, now: float) -> StoredTournament:
    """Change a stored tournament in a transaction, and make its job due."""
    stored = await lock(sql, tournament_id)
    old, posts, version = stored
    new = change(old)
    if new == old:
        return stored
    query = "UPDATE tournaments SET open = ?, version = ?, state = ?, due = ? WHERE id = ?"
    await sql.execute(query, int(new.open), version + 1, TournamentForm.write(new), now, tournament_id)
    for person in new.people - old.people:
        await sql.execute("INSERT INTO entrants VALUES (?, ?)", tournament_id, person)
    for person in old.people - new.people:
        await sql.execute("DELETE FROM entrants WHERE tournament = ? AND person = ?", tournament_id, person)
        await sql.execute("UPDATE tournaments SET champion = NULL WHERE id = ? AND champion = ?", tournament_id, person)
    if old.open and not new.open:
        await _note_end(sql, new, now)
    return StoredTournament(new, posts, version + 1)


async def lock_season(sql: Sql, guild: int) -> int:
    """Return the number of a server's open season, which nobody else can then close until this transaction ends."""
    await sql.execute("UPDATE guilds SET used = used WHERE id = ?", guild)
    return int((await sql.fetch("SELECT coalesce(max(number), 0) + 1 FROM seasons WHERE guild = ?", guild))[0][0])


async def _note_end(sql: Sql, tournament: Tournament, now: float) -> None:
    """Store a tournament's champion and its season. If it repeats, open the next, so that nothing takes its channel."""
    champion = tournament.champion if tournament.champion in tournament.people else None
    season = await lock_season(sql, tournament.server)
    await sql.execute("UPDATE tournaments SET champion = ?, season = ? WHERE id = ?", champion, season, tournament.id)
    if following := weekly.next_week(tournament, now):
        await apply(sql, insert(following, now))


async def set_posts(database: Database, stored: StoredTournament, due: float | None) -> None:
    """Store what has been shown. Store `due` too, unless the tournament has changed since it was worked out."""
    query = "UPDATE tournaments SET messages = ?, due = CASE WHEN version = ? THEN ? ELSE due END WHERE id = ?"
    await database.execute(query, TournamentPosts.write(stored.posts), stored.version, due, stored.tournament.id)


async def unfinished_on(database: Database, guild: int) -> list[int]:
    """Return a server's tournaments that are open, or have something left to show."""
    query = "SELECT id FROM tournaments WHERE guild = ? AND due IS NOT NULL"
    return [tournament_id for (tournament_id,) in await database.fetch(query, guild)]


class FinalStandings(NamedTuple):
    """What a season needs of a tournament."""

    ended: float
    standings: list[Standing]


async def crowned_in(sql: Sql | Database, guild: int, season: int) -> list[FinalStandings]:
    """Return a season's tournaments that gave a title, in the order of their ends, leaving out any that is damaged."""
    query = """SELECT id, state, crowned FROM tournaments WHERE guild = ? AND season = ? AND id > ? AND open = 0
               ORDER BY id LIMIT ?"""
    found = []
    last_id = -1
    while rows := await sql.fetch(query, guild, season, last_id, READ_AT_ONCE):
        for _id, state, crowned in rows:
            with suppress(Unreadable):
                tournament = TournamentForm.read(state)
                if crowned or tournament.champion:  # 1.0.0 also crowned the leader of one that was ended early
                    found.append(FinalStandings(tournament.since, tournament.standings))
        last_id = rows[-1][0]
    return sorted(found, key=lambda each: each.ended)


async def of_person(database: Database, person: int) -> list[int]:
    """Return the ids of the tournaments in which a person has a part."""
    rows = await database.fetch("SELECT tournament FROM entrants WHERE person = ?", person)
    return [tournament_id for (tournament_id,) in rows]


async def open_for_person(database: Database, person: int) -> list[Tournament]:
    """Return the open tournaments in which a person has a part, leaving out any that is damaged."""
    query = "SELECT id FROM tournaments JOIN entrants ON tournament = id WHERE person = ? AND open = 1"
    found = []
    for (tournament_id,) in await database.fetch(query, person):
        with suppress(Refusal):
            found.append((await find(database, tournament_id)).tournament)
    return found


async def titles(database: Database, guild: int, person: int) -> int:
    """Count the tournaments that a person has won on a server."""
    query = "SELECT count(*) FROM tournaments WHERE champion = ? AND guild = ?"
    return int((await database.fetch(query, person, guild))[0][0])


async def _scrub(running: RunningGames, person: int) -> None:
    """Take a person out of their tournaments. An id cannot be picked out of a damaged one, so that is deleted."""
    while found := await of_person(running.database, person):  # asked again, since a weekly one may open the next
        tournament_id = found[0]
        try:
            async with running.database.transaction() as sql:
                await amend(sql, tournament_id, partial(lifecycle.forget, person=person), running.now())
        except Refusal:
            await running.database.execute("DELETE FROM tournaments WHERE id = ?", tournament_id)


TABLES = (
    DeclaredTable(
        "tournaments",
        "Tournaments",
        people={"champion": OnForget.BY_SCRUB},
        server="guild",
        forms={"state": TournamentForm, "messages": TournamentPosts},
        scrub=_scrub,
    ),
    DeclaredTable("entrants", "Tournaments", people={"person": OnForget.BY_SCRUB}, parent="tournaments"),
)
