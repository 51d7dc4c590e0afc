"""The SQL tables of the game itself. Each feature declares its own."""

from bot.store import (
    challenges,
    closed_lobbies,
    games,
    guilds,
    jobs,
    leftover_votes,
    names,
    preferences,
    threads,
    uptime,
)
from bot.store.declared import Declarations

# Each comes after those that it depends on.
GAME_TABLES: Declarations = (
    *jobs.TABLES,
    *guilds.TABLES,
    *games.TABLES,
    *closed_lobbies.TABLES,
    *leftover_votes.TABLES,
    *challenges.TABLES,
    *names.TABLES,
    *preferences.TABLES,
    *threads.TABLES,
    *uptime.TABLES,
)
