"""Each person's own settings, which go with them from server to server."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, OnForget
from bot.table.state import Preferences

TABLES = (DeclaredTable("preferences", "Your settings", people={"person": OnForget.DELETE_ROW}),)

Value = TypeVar("Value", bound=int | str)  # which includes a bool, and an enum of either


@dataclass(frozen=True, slots=True)
class Preference(Generic[Value]):
    """One setting. Its name is stored, and so never changes."""

    name: str
    default: Value

    def read(self, stored: str | None) -> Value:
        """Return the setting that a stored text means, or the default if there is none."""
        return self.default if stored is None else type(self.default)(json.loads(stored))

    async def get(self, database: Database, person: int) -> Value:
        rows = await database.fetch("SELECT value FROM preferences WHERE person = ? AND name = ?", person, self.name)
        return self.read(rows[0][0] if rows else None)

    async def set(self, database: Database, person: int, value: Value) -> None:
        """Store a person's choice. Nothing is kept of a choice of the default."""
        if value == self.default:
            await database.execute("DELETE FROM preferences WHERE person = ? AND name = ?", person, self.name)
        else:
            query = """INSERT INTO preferences VALUES (?, ?, ?)
                       ON CONFLICT (person, name) DO UPDATE SET value = excluded.value"""
            await database.execute(query, person, self.name, json.dumps(value))


AUTO_DRAW = Preference("auto_draw", False)
ACCEPTS_CHALLENGES = Preference("accepts_challenges", True)
TIPS_SEEN = Preference("tips_seen", 0)  # a bit for each `Tip`


def add_tips(person: int, tips: int) -> Write:
    """Note tips that a person has had, keeping any that another game has noted meanwhile."""
    query = """INSERT INTO preferences VALUES (?, ?, ?) ON CONFLICT (person, name) DO UPDATE
               SET value = CAST(CAST(preferences.value AS INTEGER) | CAST(excluded.value AS INTEGER) AS TEXT)"""
    return Write(query, (person, TIPS_SEEN.name, json.dumps(tips)))


async def for_seats(database: Database, people: Collection[int]) -> dict[int, Preferences]:
    """Return, for each of these people, the settings of which a seat keeps a copy."""
    query = f"SELECT person, name, value FROM preferences WHERE person IN (0{', ?' * len(people)})"
    stored = {(person, name): value for person, name, value in await database.fetch(query, *people)}
    return {
        person: Preferences(
            auto_draw=AUTO_DRAW.read(stored.get((person, AUTO_DRAW.name))),
            tips=TIPS_SEEN.read(stored.get((person, TIPS_SEEN.name))),
        )
        for person in people
    }
