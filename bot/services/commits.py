"""Commit a change to a game, whole or not at all: its table, its new turns, its receipt and any result."""

from collections.abc import Sequence

from bot.store import challenges, closed_lobbies, games, guilds, names, preferences, threads
from bot.store.database import Conflict, Database, Sql, Write, apply
from bot.store.games import StoredGame
from bot.store.posts import Posts, Token
from bot.table import seat_preferences
from bot.table.refusals import Refusal, Why
from bot.table.state import Played, Preferences, Status, Table
from bot.table.venue import Place

SHOW_WITHIN = 2.0  # a saved change that nobody has shown by then is shown by the loop
KEEP_THREAD_SECONDS = 5 * 60  # how much longer a thread stays open for the players of its finished game


class GameHooks:
    """What a feature does in the transaction that opens or ends a game, and so exactly once."""

    async def game_opened(self, sql: Sql, table: Table, now: float) -> None:
        """React to a table that has been stored for the first time."""

    async def game_ending(self, sql: Sql, table: Table) -> Table:
        """Return a table that has just closed as it should be stored, such as with its players' new ratings."""
        return table

    async def game_ended(self, sql: Sql, table: Table, now: float) -> None:
        """React to a closed table that has been stored."""

    async def name_seen(self, server: int, person: int, name: str) -> None:
        """React to a name that may be new for someone on a server. This one is outside any transaction."""


def _receipt_writes(token: Token | None) -> list[Write]:
    return [games.add_receipt(token.interaction, token.issued)] if token else []


def _place_writes(table: Table, before: Table | None, now: float) -> list[Write]:
    """Return the writes that note a game's opening or ending in a thread, or where the bot is a guest."""
    venue = table.venue
    if before and before.open == table.open:
        return []
    if venue.place is Place.THREAD:
        if table.open:
            writes = [threads.set_free(venue.channel, None)]
            if table.host and not table.tournament_slot:
                writes.append(threads.retire_unless_owned_by(venue.channel, table.people, table.host))
            return writes
        kept_for = KEEP_THREAD_SECONDS if table.status is Status.FINISHED else 0
        return [threads.set_free(venue.channel, now + kept_for)]
    return [] if venue.member or table.open else [games.note_visit(venue.channel, now)]


def _challenge_writes(table: Table, before: Table | None, now: float) -> list[Write]:
    """Return the writes that record a new challenge, or that one has been accepted."""
    if before is None:
        return [challenges.add(table.id, table.host or 0, person, now) for person in table.invited]
    return [challenges.accepted(table.id, person) for person in before.invited if person in table.users]


def _member_writes(table: Table, before: Table | None) -> list[Write]:
    """Return the writes that keep a game's lists of people in step, and drop a name that only this game kept."""
    people = table.people
    earlier = before.people if before else set()
    if before and people == earlier:
        return [] if before.open == table.open else [games.set_open_members(table)]
    writes = [*games.set_members(table.id, people), games.set_open_members(table)]
    if server := table.venue.server:
        writes += [names.drop_unused_name(server, person) for person in sorted(earlier - people)]
    return writes


def _related_writes(played: Played, before: Table | None, now: float) -> list[Write]:
    """Return the writes that go with a table's row: its new turns, and any change to its place or its people."""
    table = played.table
    server = table.venue.server
    writes = games.add_turns(table.id, table.history.turns - len(played.turns), played.turns)
    writes += _place_writes(table, before, now) + _challenge_writes(table, before, now)
    writes += _member_writes(table, before)
    if before and before.open and not table.open and table.game is None:
        writes.append(closed_lobbies.add(table.id, now))
    earlier = seat_preferences.of(before) if before else {}
    for person, current in sorted(seat_preferences.of(table).items()):
        new_tips = current.tips & ~earlier.get(person, Preferences()).tips
        if new_tips:
            writes.append(preferences.add_tips(person, current.tips))
    named_before = dict(before.names if before else ())
    newly_named = [(person, name) for person, name in table.names if person not in named_before]
    return writes + [names.add(server, person, name) for person, name in newly_named if server]


async def create(
    database: Database, hooks: Sequence[GameHooks], played: Played, now: float, token: Token | None = None
) -> StoredGame:
    """Store a new game, or refuse if its channel has an open one."""
    stored = StoredGame(played.table, Posts(pending=(token,) if token else ()))
    venue = played.table.venue
    writes = [*_receipt_writes(token), games.insert(stored, now + SHOW_WITHIN), *_related_writes(played, None, now)]
    if venue.server:
        writes.append(guilds.mark_present(venue.server))
    try:
        async with database.transaction() as sql:
            await apply(sql, writes)
            for hook in hooks:
                await hook.game_opened(sql, played.table, now)
    except Conflict:
        other = await games.open_in(database, venue.channel)
        raise Refusal(Why.GAME_OPEN, other and other.table) from None
    return stored


async def update(
    database: Database,
    hooks: Sequence[GameHooks],
    old: StoredGame,
    played: Played,
    now: float,
    token: Token | None,
    new_board: bool,
) -> StoredGame:
    """Store a changed game, or raise `Conflict` if it has changed since it was read.

    `new_board` says whether the change alters what the board shows.
    """
    posts = old.posts.model_copy(update={"pending": (*old.posts.pending, token)}) if token else old.posts
    version = old.version + 1
    stored = StoredGame(played.table, posts, version, version if new_board else old.board_version)

    def writes() -> list[Write]:
        return [
            games.update(stored, now + SHOW_WITHIN, with_posts=bool(token)),
            *_related_writes(played, old.table, now),
        ]

    if old.table.open and not played.table.open:
        async with database.transaction() as sql:
            await apply(sql, _receipt_writes(token))
            for hook in hooks:
                played = played._replace(table=await hook.game_ending(sql, played.table))
            stored = stored._replace(table=played.table)
            await apply(sql, writes())
            for hook in hooks:
                await hook.game_ended(sql, played.table, now)
    else:
        await database.commit(_receipt_writes(token) + writes())
    return stored
