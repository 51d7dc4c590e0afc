"""Deleting what should not be kept: a person who asks, a server that has gone, and old bookkeeping."""

from collections.abc import Collection
from functools import partial

from bot.services.schedule import JobKind
from bot.services.tables import Tables
from bot.store import challenges, games, guilds, jobs, players, puzzles, stretches, tournaments
from bot.store.database import Shards
from bot.table import seating, tournament
from bot.table.alarms import GAME_LIFE
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.daily import day_of
from bot.table.playable import Span
from bot.table.refusals import Refusal
from bot.table.state import Actor

GUILD_DAYS = 30  # how long a server's data outlives the bot's removal
GUEST_DAYS = 90  # and a place's games outlive the last of them, where the bot is a guest

HOUSEKEEPING = jobs.chore("housekeeping")


async def forget(tables: Tables, person: int) -> None:
    """Other people's games stay whole. A game where nobody else can come is theirs alone, and goes."""
    for event in await tournaments.of_person(tables.database, person):  # first, so that none seats them again
        async with tables.database.transaction() as sql:
            await tournaments.amend(sql, event, partial(tournament.forget, person=person), tables.now())
    for channel, game in await games.of_person(tables.database, person, only_open=False):
        scrub = partial(seating.forget, actor=Actor(person, tables.now()))
        try:
            table = (await games.find(tables.database, channel, game)).table
            if not table.venue.solitary or not (person in table.users or table.player(person)):
                await tables.change(channel, game, scrub, leave_to_loop=True)
                continue
        except Refusal:
            pass  # an id cannot be picked out of a damaged game
        async with tables.lock(channel):
            await games.delete(tables.database, game)
    await players.forget(tables.database, person)
    await tables.database.wipe_deleted()


async def check_guilds(tables: Tables, shards: Shards, joined: Collection[int]) -> None:
    """Catch up with the servers that removed the bot, or took it back, while it was offline."""
    for guild, present in (await guilds.known(tables.database, shards)).items():
        if present and guild not in joined:
            await guilds.mark_removed(tables.database, guild, tables.now())
        elif not present and guild in joined:
            await note_return(tables, guild)


async def note_return(tables: Tables, guild: int) -> None:
    """Note that the bot is in a server. Any time for which it had been removed was not playable there."""
    if (removed := await guilds.removed_at(tables.database, guild)) is not None:
        await tables.uptime.note_outage(guild, Span(removed, tables.now()))
    await tables.database.commit([guilds.mark_present(guild)])


class Housekeeping:
    """Hourly from the start of the process, and every minute while a long reader keeps deleted rows in the files."""

    def __init__(self, tables: Tables) -> None:
        self._database, self._now = tables.database, tables.now
        self.jobs = JobKind(HOUSEKEEPING, self._tidy_up)

    async def _tidy_up(self, shard: int) -> None:
        await games.prune_receipts(self._database, self._now() - DAY)
        await challenges.prune(self._database, self._now() - HOUR)
        await puzzles.prune(self._database, day_of(self._now()) - 1)
        await games.prune_visits(self._database, self._now() - GUEST_DAYS * DAY)
        await stretches.prune(self._database, self._now() - 12 * GAME_LIFE)
        await guilds.purge_removed(self._database, self._now() - GUILD_DAYS * DAY)
        await self._database.wipe_deleted()
        due = self._now() + (MINUTE if self._database.wipe_owed else HOUR)
        await self._database.commit([jobs.set_due(HOUSEKEEPING, shard, due)])
