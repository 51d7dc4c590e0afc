"""Commit a change to a game, whole or not at all: its table, its new turns, its receipt and any result."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.store import challenges, closed_lobbies, games, guilds, players, preferences, reviews, threads, tournaments
from bot.store.database import Conflict, Database, Sql, Write, apply
from bot.store.games import Stored
from bot.store.posts import Posts, Token
from bot.table import results, seat_preferences, tournament
from bot.table.refusals import Refusal, Why
from bot.table.state import Played, Preferences, Status, Table
from bot.table.venue import Place

SHOW_WITHIN = 2.0  # a saved change that nobody has shown by then is shown by the loop
AFTERGLOW = 5 * 60  # for which a thread is kept for the players of its finished game


def _receipts(token: Token | None) -> list[Write]:
    return [games.add_receipt(token.interaction, token.issued)] if token else []


def _place(table: Table, before: Table | None, now: float) -> list[Write]:
    """What is noted about a place when a game opens or ends there."""
    venue = table.venue
    if before and before.open == table.open:
        return []
    if venue.place is Place.THREAD:
        return [
            threads.set_free(venue.channel, None if table.open else now + AFTERGLOW * (table.status is Status.FINISHED))
        ]
    return [] if venue.member or table.open else [games.note_visit(venue.channel, now)]


def _challenge(table: Table, before: Table | None, now: float) -> list[Write]:
    if before is None and table.host and table.invited:
        return [challenges.add(table.id, table.host, table.invited, now)]
    return [challenges.accepted(table.id)] if before and before.invited and table.game else []


def _members(table: Table, before: Table | None) -> list[Write]:
    """Keep the lists of a game's people in step with it, and drop a name that only this game kept."""
    people = table.people
    earlier = before.people if before else set()
    if before and people == earlier:
        return [] if before.open == table.open else [games.set_open_members(table)]
    writes = [*games.set_members(table.id, people), games.set_open_members(table)]
    if server := table.venue.server:
        writes += [players.drop_unused_name(server, person) for person in sorted(earlier - people)]
    return writes


def _parts(played: Played, before: Table | None, now: float) -> list[Write]:
    """What goes with a table's row: its new turns, and whatever has changed about its people."""
    table, server = played.table, played.table.venue.server
    writes = games.add_turns(table.id, table.history.turns - len(played.turns), played.turns)
    writes += _place(table, before, now) + _challenge(table, before, now)
    writes += _members(table, before)
    if before and before.open and not table.open and table.game is None:
        writes.append(closed_lobbies.add(table.id, now))
    had = seat_preferences.of(before) if before else {}
    for person, own in sorted(seat_preferences.of(table).items()):
        if own.tips & ~had.get(person, Preferences()).tips:
            writes.append(preferences.add_tips(person, own.tips))
    renamed = set(table.names) - set(before.names if before else ())
    return writes + [players.set_name(server, *named) for named in sorted(renamed) if server]


async def _settle(sql: Sql, table: Table) -> Table:
    """Put an ended game into its players' records. Gives the table with their new ratings."""
    if table.game is None:
        return table
    server, before = table.venue.server or players.NO_SERVER, {}
    for person, won in sorted(results.records(table).items()):  # in one order, so that two games cannot deadlock
        await players.add_game(sql, server, person, won)
        if level := results.computer_faced(table, person):
            await players.add_versus(sql, server, person, level, won)
        row = await players.get(sql, server, person)
        before[person] = results.Skill() if row.mu is None or row.sigma is None else results.Skill(row.mu, row.sigma)
    await players.add_bumps(sql, server, table.history.bumps if server else ())
    for person, skill in results.rate(table, before).items():
        await players.set_rating(sql, server, person, skill)
        player = next(player for player in table.players if player.person == person)
        table = table.with_player(replace(player, rating=(before[person].shown, skill.shown)))
    return replace(table, history=replace(table.history, bumps=()))


def _to_review(table: Table, now: float) -> list[Write]:
    people = [player.person for player in table.players if player.person and table.status is Status.FINISHED]
    return [reviews.note_finished(person, table.id, now) for person in people]


async def _tell_tournament(sql: Sql, table: Table, now: float) -> None:
    """In the transaction that opens or ends a game, so that each counts exactly once."""
    if table.tournament_slot:
        follow = partial(tournament.follow, table=table, now=now)
        with suppress(Refusal):  # a game goes on even if its tournament is damaged or gone
            await tournaments.amend(sql, table.tournament_slot.tournament, follow, now)


async def create(database: Database, played: Played, now: float, token: Token | None = None) -> Stored:
    stored, venue = Stored(played.table, Posts(pending=(token,) if token else ())), played.table.venue
    writes = [*_receipts(token), games.insert(stored, now + SHOW_WITHIN), *_parts(played, None, now)]
    try:
        async with database.transaction() as sql:
            await apply(sql, writes + ([guilds.mark_present(venue.server)] if venue.server else []))
            await _tell_tournament(sql, played.table, now)
    except Conflict:
        other = await games.open_in(database, venue.channel)
        raise Refusal(Why.GAME_OPEN, other and other.table) from None
    return stored


async def update(
    database: Database, old: Stored, played: Played, now: float, token: Token | None, seen: bool
) -> Stored:
    """A `Conflict` if the game has changed since it was read. A change that is `seen` needs a new board."""
    posts = old.posts.model_copy(update={"pending": (*old.posts.pending, token)}) if token else old.posts
    version = old.version + 1
    stored = Stored(played.table, posts, version, version if seen else old.board_version)

    def writes() -> list[Write]:
        return [games.update(stored, now + SHOW_WITHIN, with_posts=bool(token)), *_parts(played, old.table, now)]

    if old.table.open and not played.table.open:
        async with database.transaction() as sql:
            await apply(sql, _receipts(token))
            played = played._replace(table=await _settle(sql, played.table))
            stored = stored._replace(table=played.table)
            await apply(sql, writes() + _to_review(played.table, now))
            await _tell_tournament(sql, played.table, now)
    else:
        await database.commit(_receipts(token) + writes())
    return stored
