"""The parts of the running bot that handlers and features share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.chat.cooldown import Cooldowns
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.threads import Threads
from bot.chat.hooks import Hooks
from bot.config import Config
from bot.services.privacy import Privacy
from bot.services.tables import Tables
from bot.services.uptime import Uptime
from bot.store.database import Database, Shards


@dataclass(frozen=True, slots=True)
class Core:
    """The bot's shared parts. Each feature is given it when it is built, and each handler through its context."""

    config: Config
    database: Database
    now: Callable[[], float]
    shards: Shards
    uptime: Uptime
    tables: Tables
    presenter: Presenter
    threads: Threads
    privacy: Privacy
    features: Sequence[Hooks]
    command_ids: Mapping[str, int | None]  # by each command's full name; None until Discord has given it
    cooldowns: Cooldowns = field(default_factory=Cooldowns)
    services: dict[type, object] = field(default_factory=dict)  # the features' services, by class

    async def is_barred(self, server: int, person: int) -> bool:
        """Return whether any feature keeps a person from playing on a server."""
        return any([await feature.is_barred(server, person) for feature in self.features])
