"""The display names of a server's players, as last seen there."""

from collections.abc import Collection

from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, OnForget

TABLES = (DeclaredTable("names", "Your name", people={"person": OnForget.DELETE_ROW}, server="guild"),)


def add(guild: int, person: int, name: str) -> Write:
    """Return the write that keeps the name of someone who joins a game. It may be an old copy, so it replaces none."""
    return Write("INSERT INTO names VALUES (?, ?, ?) ON CONFLICT DO NOTHING", (person, guild, name))


async def rename(database: Database, guild: int, person: int, name: str) -> None:
    """Store a name that has just been seen. Nothing is kept of someone who is in none of the server's games."""
    if (await of_people(database, guild, [person])).get(person, name) != name:
        await database.execute("UPDATE names SET name = ? WHERE person = ? AND guild = ?", name, person, guild)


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
