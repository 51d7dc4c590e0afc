"""The display names of a server's players, as last seen there."""

from collections.abc import Collection

from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, OnForget

TABLES = (DeclaredTable("names", "Your name", people={"person": OnForget.DELETE_ROW}, server="guild"),)


def set_name(guild: int, person: int, name: str) -> Write:
    """Return the write that stores a person's name on a server.

    It does nothing unless they are in one of the server's games, so that nothing is kept of those who watch.
    """
    query = """INSERT INTO names SELECT person, guild, ? FROM members JOIN games ON id = game
               WHERE person = ? AND guild + 0 = ? LIMIT 1 -- the sum makes it search by person
               ON CONFLICT (person, guild) DO UPDATE SET name = excluded.name WHERE names.name <> excluded.name"""
    return Write(query, (name, person, guild))


def drop_unused_name(guild: int, person: int) -> Write:
    """Delete a person's name on a server, unless they are still in one of its games."""
    query = """DELETE FROM names WHERE person = ? AND guild = ?
               AND NOT EXISTS (SELECT 1 FROM members JOIN games ON id = game -- the sum makes it search by person
                               WHERE members.person = names.person AND games.guild + 0 = names.guild)"""
    return Write(query, (person, guild))


async def of_people(database: Database, guild: int, people: Collection[int]) -> dict[int, str]:
    """Return the stored names of these people on a server, leaving out those who have none."""
    query = f"SELECT person, name FROM names WHERE guild = ? AND person IN (0{', ?' * len(people)})"
    return {row[0]: row[1] for row in await database.fetch(query, guild, *people)}
