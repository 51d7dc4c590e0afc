"""The one list of every SQL table."""

from bot.store import (
    challenges,
    closed_lobbies,
    dailies,
    games,
    guilds,
    jobs,
    leftover_votes,
    players,
    preferences,
    puzzles,
    reviews,
    threads,
    tournaments,
    uptime,
)
from bot.store.declared import Declarations

# Each comes after those that it depends on.
ALL_TABLES: Declarations = (
    *jobs.TABLES,
    *guilds.TABLES,
    *games.TABLES,
    *closed_lobbies.TABLES,
    *leftover_votes.TABLES,
    *challenges.TABLES,
    *players.TABLES,
    *preferences.TABLES,
    *threads.TABLES,
    *uptime.TABLES,
    *tournaments.TABLES,
    *reviews.TABLES,
    *puzzles.TABLES,
    *dailies.TABLES,
)
