"""Lists of games: a person's own, and those on their server that they could join or watch."""

from collections.abc import Sequence
from contextlib import suppress

from bot.chat import places
from bot.chat.context import Context
from bot.chat.screens.inbox import Section, lists, next_game_button
from bot.chat.screens.message import Message, rows
from bot.store import games
from bot.store.database import StoreError
from bot.store.games import StoredGame
from bot.table import clock, seating, waiting
from bot.table.refusals import allowed
from bot.table.state import Need, Pace, Status, Table
from bot.table.venue import Place, private_channel
from bot.words import listing, names

OTHERS_LISTED = 5  # in each section
MAX_READ = 60  # how many of a server's open games are read to fill the sections


def link(stored: StoredGame, reader: int) -> str:
    """Return a link to a game's board, or to its channel if the game is private or its board is about to move."""
    venue = stored.table.venue
    server = venue.server or venue.guest_of
    if venue.place is Place.PRIVATE:
        return names.link(server, private_channel(venue.channel, reader))  # the real id, from the stand-in
    board = stored.posts.board if stored.shown else None
    return names.link(server, venue.channel, board.id if board else None)


def waiting_first(mine: Sequence[StoredGame], person: int) -> list[StoredGame]:
    """Return a person's games in the order of a list: those that wait for them, and then the rest."""
    return sorted(mine, key=lambda stored: (stored.table.awaited != person, waiting.urgency(stored.table)))


def own_entry(context: Context, stored: StoredGame) -> str:
    """Return the link to one of a person's games, and how it stands."""
    return f"{link(stored, context.user)} · {listing.own_game(context.language, stored.table, context.user)}"


async def feature_sections(context: Context) -> list[Section]:
    """Return the features' lists of what the person has a part in, such as tournaments."""
    found = [await feature.inbox_section(context.language, context.user) for feature in context.core.features]
    return [section for section in found if section]


def _worth_watching(table: Table, now: float) -> bool:
    """Return whether a game is being played now, or is part of a tournament, whose turns may take days."""
    return table.need is not Need.RESUME and (table.tournament_slot is not None or now - table.clock.since < clock.HOUR)


async def other_games(context: Context) -> list[Section]:
    """List the lobbies that the person could join and the games that they could watch, in channels that they see."""
    _ = context.language
    lobbies: list[str] = []
    live: list[str] = []
    for stored in await games.open_on(context.database, context.server, MAX_READ):
        table = stored.table
        is_own = context.user in (*table.users, *table.invited)
        if is_own or not places.can_see(context.interaction, table.venue.channel):
            continue
        entry = f"{link(stored, context.user)} · {listing.other_game(_, table)}"
        if table.status is Status.LOBBY:
            if allowed(seating.join, table, context.actor):
                lobbies.append(entry)
        elif _worth_watching(table, context.now):
            live.append(entry)
    return [
        Section(_("### Lobbies to join"), lobbies[:OTHERS_LISTED]),
        Section(_("### Games to watch"), live[:OTHERS_LISTED]),
    ]


async def seats_elsewhere(context: Context) -> Message | None:
    """Point someone who has no seat here to their tables and tournaments, if they have any."""
    _ = context.language
    with suppress(StoreError):  # the answer that this adds to is worth giving without it
        mine = await games.open_for_person(context.database, context.user)
        if any(stored.table.venue.channel == context.channel for stored in mine):
            return None
        entries = [own_entry(context, stored) for stored in waiting_first(mine, context.user)]
        sections = [Section(_("### Your games"), entries), *await feature_sections(context)]
        if listed := lists(_, sections, OTHERS_LISTED):
            any_waiting = any(stored.table.awaited == context.user for stored in mine)
            return Message(listed, *rows(next_game_button(_) if any_waiting else None))
    return None


async def offer_next_game(context: Context, played: Table) -> None:
    """After a move in a slow game, lead on to the person's other waiting games, unless it is their turn again."""
    _ = context.language
    if played.options.pace is not Pace.SLOW or played.awaited == context.user:
        return
    with suppress(StoreError):  # the move stands, and is shown
        mine = await games.open_for_person(context.database, context.user)
        if count := sum(stored.table.awaited == context.user for stored in mine):
            text = _.plural("{n} more game is waiting for you.", "{n} more games are waiting for you.", count)
            await context.tell(text, *rows(next_game_button(_)))
