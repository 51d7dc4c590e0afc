"""Bar people from a server's games, and know cheaply who is barred."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.chat.hooks import Hooks
from bot.features.moderation import store
from bot.services.tables import Tables
from bot.store import games
from bot.table import seating
from bot.table.refusals import Refusal
from bot.table.state import Actor

SERVERS_REMEMBERED = 20_000  # beyond which the cache is emptied


class Bars:
    """The service that sets and lifts bars.

    Every interaction asks about them, so each server's are cached. Only the process that serves a server changes them.
    """

    def __init__(self, tables: Tables, features: Sequence[Hooks]) -> None:
        self._tables = tables
        self._database = tables.database
        self._features = features
        self._cached: dict[int, frozenset[int]] = {}

    async def barred_on(self, server: int) -> frozenset[int]:
        """Return the people who are barred on a server that this process serves."""
        cached = self._cached  # so that a list that is read while it changes goes into a cache that has been dropped
        if server not in cached:
            if len(cached) >= SERVERS_REMEMBERED:
                cached.clear()
            cached[server] = await store.barred_on(self._database, server)
        return cached[server]

    def drop_cache(self) -> None:
        self._cached = {}

    async def bar(self, server: int, person: int) -> None:
        """Bar a person, and take them out of the server's open tournaments and games."""
        try:
            await store.add(self._database, server, person)
        finally:
            self.drop_cache()
        for feature in self._features:
            await feature.person_barred(server, person)
        step_out = partial(seating.step_out, actor=Actor(person, self._tables.now()))
        for stored in await games.open_for_person(self._database, person):
            if stored.table.venue.server == server:
                with suppress(Refusal):  # it has been deleted, or set aside
                    await self._tables.change(stored.table.venue.channel, stored.table.id, step_out, leave_to_loop=True)

    async def lift(self, server: int, person: int) -> None:
        try:
            await store.remove(self._database, server, person)
        finally:
            self.drop_cache()
