"""Games, their logs and members, and the receipts of interactions."""

from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.store import jobs, names
from bot.store.database import Conflict, Database, Row, Sql, Write, apply
from bot.store.declared import DeclaredTable, Expiry, OnForget, RunningGames
from bot.store.forms import StateForm, TurnForm
from bot.store.jobs import JobTable
from bot.store.posts import Posts
from bot.table.clock import DAY
from bot.table.refusals import Refusal, Why
from bot.table.seating import forget
from bot.table.state import Actor, Table, Turn

GUEST_DAYS = 90  # how long a place's games outlive the last of them, where the bot is a guest

_OPEN = "status IN ('lobby', 'playing')"

PLAYING = JobTable("game", "games", when_damaged=", status = 'damaged'")


class StoredGame(NamedTuple):
    """A game as it is stored: its table, the record of its messages, and its versions."""

    table: Table
    posts: Posts
    version: int = 0  # counts every change
    board_version: int = 0  # the last version that changed what the board shows

    @property
    def shown(self) -> bool:
        """Whether all that could be done to show the latest board has been done."""
        return self.posts.is_up_to_date(self.board_version)

    @property
    def settled(self) -> bool:
        """Whether the latest board is shown, and no interaction's answer is pending."""
        return self.shown and not self.posts.pending


class AlreadyApplied(Exception):
    """Raised when an interaction has been acted on before."""


async def _load_one(database: Database, where: str, *values: object) -> StoredGame | None:
    """Return the first game that matches a SQL condition, or None.

    A game that cannot be read is refused and set aside, which frees its channel. Its state and log are kept.
    """
    query = f"SELECT id, version, state, shown FROM games WHERE {where} LIMIT 1"
    for game, version, state, posts in await database.fetch(query, *values):
        try:
            return StoredGame(posts=Posts.read(posts), version=version, **StateForm.read(state))
        except ValueError as error:
            await jobs.set_aside(database, PLAYING, game, error)
            raise Refusal(Why.DAMAGED) from error
    return None


async def open_in(database: Database, channel: int) -> StoredGame | None:
    """Return a channel's lobby or game in progress, if it has one."""
    return await _load_one(database, f"channel = ? AND {_OPEN}", channel)


async def last_ended(database: Database, channel: int) -> StoredGame | None:
    """Return the channel's last ended game in which a card was played, if any."""
    played = "status IN ('finished', 'abandoned') AND EXISTS (SELECT 1 FROM turns WHERE game = id)"
    return await _load_one(database, f"channel = ? AND {played} ORDER BY id DESC", channel)


async def find(database: Database, channel: int, game: int | None = None) -> StoredGame:
    """Return the game with this id or, given none, the channel's open game or else its last.

    Refuse if there is no such game.
    """
    if game:
        stored = await _load_one(database, "id = ? AND channel = ?", game, channel)
    else:
        stored = await open_in(database, channel) or await last_ended(database, channel)
    if stored is None:
        raise Refusal(Why.OVER if game else Why.NO_GAME)  # a game that is named and missing has been deleted
    return stored


async def busy_channels(database: Database, guild: int) -> set[int]:
    """Return a server's channels that have an open game, or something left to show or tidy."""
    rows = await database.fetch("SELECT channel FROM games WHERE guild = ? AND due IS NOT NULL", guild)
    return {channel for (channel,) in rows}


async def played_by(database: Database, person: int, game: int) -> Table:
    """Return an ended game from any channel, or refuse unless this person had a seat in it."""
    stored = await _load_one(database, "id = ? AND status IN ('finished', 'abandoned')", game)
    if stored is None or stored.table.player(person) is None:
        raise Refusal(Why.NOT_YOUR_GAME)
    return stored.table


async def of_person(database: Database, person: int, *, only_open: bool) -> list[tuple[int, int]]:
    """Return the channel and id of each game that holds this person's id."""
    members = "open_members" if only_open else "members"
    query = f"SELECT channel, id FROM games WHERE id IN (SELECT game FROM {members} WHERE person = ?)"
    if only_open:
        query += f" AND {_OPEN}"
    return [(channel, game) for channel, game in await database.fetch(query, person)]


async def _load_readable(database: Database, listed: Sequence[Row]) -> list[StoredGame]:
    """Load the games with these channels and ids, leaving out any that is damaged or gone."""
    found = []
    for channel, game in listed:
        with suppress(Refusal):
            found.append(await find(database, channel, game))
    return found


async def open_with(database: Database, person: int) -> list[StoredGame]:
    """Return the open games that hold a person's id."""
    return await _load_readable(database, await of_person(database, person, only_open=True))


async def open_for_person(database: Database, person: int) -> list[StoredGame]:
    """Return the open games in which someone has a seat, or is offered one."""
    found = await open_with(database, person)
    return [stored for stored in found if person in (*stored.table.users, *stored.table.invited)]


async def open_on(database: Database, guild: int, limit: int) -> list[StoredGame]:
    """Return a server's newest open games."""
    query = f"SELECT channel, id FROM games WHERE guild = ? AND {_OPEN} ORDER BY id DESC LIMIT ?"
    return await _load_readable(database, await database.fetch(query, guild, limit))


async def every(sql: Sql, channel: int | None) -> AsyncIterator[tuple[Table, list[Turn]] | ValueError]:
    """Yield each game with its log, oldest first, or an error for a damaged one. It reads a database of any schema."""
    in_channel = "" if channel is None else f"AND channel = {channel:d}"
    query = f"SELECT id, state FROM games WHERE id > ? {in_channel} ORDER BY id LIMIT 200"
    last_id = -1
    while rows := await sql.fetch(query, last_id):
        for game, state in rows:
            try:
                yield StateForm.read(state)["table"], await turns(sql, game)
            except ValueError:
                yield ValueError(f"game {game} is damaged, and was left out")
        last_id = rows[-1][0]


async def played_since(database: Database, channel: int, game: int) -> bool:
    """Return whether a later game has been finished in this channel."""
    query = "SELECT 1 FROM games WHERE channel = ? AND id > ? AND status = 'finished' LIMIT 1"
    return bool(await database.fetch(query, channel, game))


async def newest_id(database: Database) -> int:
    return int((await database.fetch("SELECT coalesce(max(id), 0) FROM games"))[0][0])


async def any_outside(database: Database, guild: int) -> bool:
    """Return whether any stored game is outside this server."""
    return bool(await database.fetch("SELECT 1 FROM games WHERE guild <> ? LIMIT 1", guild))


async def channel_of(database: Database, game: int) -> int | None:
    rows = await database.fetch("SELECT channel FROM games WHERE id = ?", game)
    return rows[0][0] if rows else None


async def has_a_later_one(database: Database, channel: int, game: int) -> bool:
    """Return whether another game has been opened in a channel since this one."""
    return bool(await database.fetch("SELECT 1 FROM games WHERE channel = ? AND id > ? LIMIT 1", channel, game))


async def turns(sql: Sql | Database, game: int, first: int = 0, count: int = 2**31 - 1) -> list[Turn]:
    """Return up to `count` turns of a game's log, from the turn numbered `first`."""
    query = "SELECT turn FROM turns WHERE game = ? AND number >= ? ORDER BY number LIMIT ?"
    return [TurnForm.read(turn) for (turn,) in await sql.fetch(query, game, first, count)]


def add_receipt(interaction: int, now: float) -> Write:
    """Return the write that records an interaction, and raises `AlreadyApplied` if it was recorded before."""
    return Write("INSERT INTO receipts VALUES (?, ?) ON CONFLICT DO NOTHING", (interaction, now), AlreadyApplied)


def insert(stored: StoredGame, due: float) -> Write:
    """Return the write that stores a new game. It raises `Conflict` if the channel has an open one."""
    table = stored.table
    state = StateForm.write(stored)
    posts = Posts.write(stored.posts)
    row = (
        table.id,
        table.venue.channel,
        table.venue.server or 0,
        table.status.value,
        stored.version,
        state,
        posts,
        due,
    )
    return Write("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)


def update(stored: StoredGame, due: float, *, with_posts: bool) -> Write:
    """Return the write that stores a changed game.

    It raises `Conflict` unless the stored version is the one before this.
    """
    query = """UPDATE games SET status = ?, version = ?, state = ?, shown = coalesce(?, shown), due = ?
               WHERE id = ? AND version = ?"""
    table = stored.table
    state = StateForm.write(stored)
    posts = Posts.write(stored.posts) if with_posts else None
    return Write(query, (table.status.value, stored.version, state, posts, due, table.id, stored.version - 1), Conflict)


def add_turns(game: int, first: int, new: Sequence[Turn]) -> list[Write]:
    """Return the writes that add turns to a game's log, numbered from `first`."""
    query = "INSERT INTO turns VALUES (?, ?, ?)"
    return [Write(query, (game, number, TurnForm.write(turn))) for number, turn in enumerate(new, first)]


def set_members(game: int, people: Collection[int]) -> list[Write]:
    """Return the writes that make these people a game's members.

    Those who stay keep their rows, because deleting a row would delete their review with it.
    """
    gone = Write(f"DELETE FROM members WHERE game = ? AND person NOT IN (0{', ?' * len(people)})", (game, *people))
    add = "INSERT INTO members VALUES (?, ?) ON CONFLICT DO NOTHING"
    return [gone, *(Write(add, (game, person)) for person in people)]


def set_open_members(table: Table) -> Write:
    """List a game's members among those of open games, or take them off that list once it has closed."""
    if not table.open:
        return Write("DELETE FROM open_members WHERE game = ?", (table.id,))
    query = "INSERT INTO open_members SELECT game, person FROM members WHERE game = ? ON CONFLICT DO NOTHING"
    return Write(query, (table.id,))


async def set_posts(database: Database, stored: StoredGame, due: float | None) -> None:
    """Store a game's record of messages, and when it is next due.

    The due time is stored only if the game is still at the version that it was worked out for.
    """
    query = "UPDATE games SET shown = ?, due = CASE WHEN version = ? THEN ? ELSE due END WHERE id = ?"
    await database.commit([Write(query, (Posts.write(stored.posts), stored.version, due, stored.table.id))])


async def delete(database: Database, *ids: int) -> None:
    """Delete games, with the names that only they kept, and the note of a place that has no other game."""
    # A private game's place is made from its person's id, so the note must not outlive the games.
    forget_place = "DELETE FROM visits WHERE channel = ? AND NOT EXISTS (SELECT 1 FROM games WHERE channel = ?)"
    async with database.transaction() as sql:
        for game in ids:
            members = await sql.fetch("SELECT person FROM members WHERE game = ? ORDER BY person", game)
            for channel, guild in await sql.fetch("SELECT channel, guild FROM games WHERE id = ?", game):
                await sql.execute("DELETE FROM games WHERE id = ?", game)
                await sql.execute(forget_place, channel, channel)
                await apply(sql, [names.drop_unused_name(guild, person) for (person,) in members])


def note_visit(channel: int, now: float) -> Write:
    """Return the write that notes when a game last ended in a place where the bot is a guest."""
    query = "INSERT INTO visits VALUES (?, ?) ON CONFLICT (channel) DO UPDATE SET ended = excluded.ended"
    return Write(query, (channel, now))


async def _delete_visits(database: Database, before: float) -> None:
    """Delete the ended games of places where the bot was a guest, and none has ended since."""
    left = f"channel IN (SELECT channel FROM visits WHERE ended < ?) AND guild + 0 = 0 AND NOT {_OPEN}"
    queries = f"DELETE FROM games WHERE {left}", "DELETE FROM visits WHERE ended < ?"
    await database.commit([Write(query, (before,)) for query in queries])


async def count_by_status(database: Database) -> dict[str, int]:
    return {row[0]: row[1] for row in await database.fetch("SELECT status, count(*) FROM games GROUP BY status")}


def _belongs_to(table: Table, person: int) -> bool:
    """Return whether a game is one person's alone, since nobody else could come to it."""
    return table.venue.solitary and (person in (table.host, *table.users) or table.player(person) is not None)


async def _scrub(running: RunningGames, person: int) -> None:
    """Take a person out of their games, which stay whole for the others. One that is theirs alone is deleted."""
    for channel, game in await of_person(running.database, person, only_open=False):
        with suppress(Refusal):  # an id cannot be picked out of a damaged game, so that is deleted too
            stored = await find(running.database, channel, game)
            if not _belongs_to(stored.table, person):
                without_them = partial(forget, actor=Actor(person, running.now()))
                await running.change(channel, game, without_them, leave_to_loop=True)
                continue
        async with running.lock(channel):
            await delete(running.database, game)


TABLES = (
    DeclaredTable("games", "Games", server="guild", forms={"state": StateForm, "shown": Posts}, scrub=_scrub),
    DeclaredTable("turns", "Games", parent="games", forms={"turn": TurnForm}),
    DeclaredTable("members", "Games", parent="games", people={"person": OnForget.BY_SCRUB}),
    DeclaredTable("open_members", "Games", parent="members", people={"person": OnForget.BY_SCRUB}),
    DeclaredTable("receipts", "Interactions", expiry=Expiry("received", DAY)),
    DeclaredTable("visits", "Games as a guest", expiry=Expiry("ended", GUEST_DAYS * DAY, delete=_delete_visits)),
)
