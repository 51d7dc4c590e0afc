"""Put the whole bot together, from the game and an explicit list of features."""

from collections.abc import Callable

from bot.chat.client import SorryBot
from bot.config import Config
from bot.features.learning.feature import LearningFeature
from bot.features.moderation.feature import ModerationFeature
from bot.features.standings.feature import StandingsFeature
from bot.features.tournaments.feature import TournamentsFeature
from bot.monitoring import Metrics
from bot.store.database import Database
from bot.store.declared import Declarations
from bot.store.game_tables import GAME_TABLES

FEATURES = (StandingsFeature, LearningFeature, TournamentsFeature, ModerationFeature)

# Not made from FEATURES: a feature that is taken off leaves rows that must still be forgotten, purged and copied.
ALL_TABLES: Declarations = (
    *GAME_TABLES,
    *StandingsFeature.tables,
    *LearningFeature.tables,
    *TournamentsFeature.tables,
    *ModerationFeature.tables,
)


def build_bot(database: Database, now: Callable[[], float], config: Config, metrics: Metrics | None = None) -> SorryBot:
    """Return the bot with all its features, not yet connected to Discord."""
    return SorryBot(database, now, config, FEATURES, ALL_TABLES, metrics)
