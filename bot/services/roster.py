"""Keep each server's record of its players' names up to date, from the interactions that they make."""

from collections.abc import Mapping
from contextlib import suppress

from bot.store import names
from bot.store.database import Database, StoreError

REMEMBERED = 20_000  # names in the cache, beyond which it is emptied


class Roster:
    """The writer of players' names, with a cache of those that it has already stored."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._noted: dict[tuple[int, int], int] = {}  # a hash of each name, so that an unchanged one costs no write

    async def note(self, server: int, seen: Mapping[int, str]) -> None:
        """Store any of these names that have changed on a server."""
        for person, name in seen.items():
            if self._noted.get((server, person)) != hash(name):
                with suppress(StoreError):  # the person's next interaction tries again
                    await self._database.commit([names.set_name(server, person, name)])
                    self._noted[server, person] = hash(name)
        if len(self._noted) > REMEMBERED:
            self._noted.clear()
