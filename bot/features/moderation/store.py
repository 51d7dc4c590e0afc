"""The people whom each server has barred."""

from bot.store import guilds
from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, OnForget

TABLES = (DeclaredTable("bars", "Bars", people={"person": OnForget.KEEP}, server="guild"),)


async def barred_on(database: Database, guild: int) -> frozenset[int]:
    return frozenset(person for (person,) in await database.fetch("SELECT person FROM bars WHERE guild = ?", guild))


async def add(database: Database, guild: int, person: int) -> None:
    bar = Write("INSERT INTO bars VALUES (?, ?) ON CONFLICT DO NOTHING", (guild, person))
    await database.commit([guilds.mark_present(guild), bar])


async def remove(database: Database, guild: int, person: int) -> None:
    await database.execute("DELETE FROM bars WHERE guild = ? AND person = ?", guild, person)
