"""Note people's names as they are seen, and pass a new one on to everything that shows it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.services.commits import GameHooks
from bot.services.tables import Tables
from bot.store import games, names
from bot.store.database import StoreError
from bot.table.refusals import Refusal

REMEMBERED = 20_000  # names in the cache, beyond which it is emptied


class Roster:
    """The writer of players' names, with a cache of those that it has already noted."""

    def __init__(self, tables: Tables, hooks: Sequence[GameHooks]) -> None:
        self._tables = tables
        self._database = tables.database
        self._hooks = hooks
        self._noted: dict[tuple[int, int], int] = {}  # a hash of each name, so that an unchanged one costs no query

    async def note(self, server: int, seen: Mapping[int, str]) -> None:
        """Store any of these names that have changed on a server."""
        for person, name in seen.items():
            if self._noted.get((server, person)) != hash(name):
                with suppress(StoreError):  # the person's next interaction tries again
                    await self._rename(server, person, name)
                    self._noted[server, person] = hash(name)
        if len(self._noted) > REMEMBERED:
            self._noted.clear()

    async def _rename(self, server: int, person: int, name: str) -> None:
        await names.rename(self._database, server, person, name)
        for stored in await games.open_with(self._database, person):
            table = stored.table
            if table.venue.server == server and dict(table.names).get(person) != name:
                with suppress(Refusal):
                    await self._tables.change(
                        table.venue.channel, table.id, lambda now: now.with_names({person: name}), leave_to_loop=True
                    )
        for hook in self._hooks:
            await hook.name_seen(server, person, name)
