"""A server's own settings."""

from dataclasses import dataclass, replace
from typing import Any

from pydantic import TypeAdapter

from bot.store import guilds
from bot.store.database import Database, apply
from bot.table.state import Options, Pace
from engine.rules import EDITIONS, MODERN


@dataclass(frozen=True, slots=True)
class ServerSettings:
    edition: str = MODERN.name
    pace: Pace = Pace.LIVE
    language: str | None = None  # None follows the server's language in Discord
    hints: bool = True
    rated: bool = True
    keep_boards: bool = False
    channels: tuple[int, ...] = ()  # where games are allowed; none named is everywhere

    def options(self, language: str) -> Options:
        rules = EDITIONS[self.edition]
        return Options(rules, self.pace, self.language or language, self.hints, self.rated, self.keep_boards)


_JSON = TypeAdapter(ServerSettings)


async def load_settings(database: Database, guild: int) -> ServerSettings:
    return _JSON.validate_json(await guilds.settings(database, guild))


async def change_settings(database: Database, guild: int, **changes: Any) -> ServerSettings:
    async with database.transaction() as sql:
        await apply(sql, [guilds.mark_present(guild)])
        settings = replace(_JSON.validate_json(await guilds.settings(sql, guild)), **changes)
        await guilds.set_settings(sql, guild, _JSON.dump_json(settings).decode())
    return settings
