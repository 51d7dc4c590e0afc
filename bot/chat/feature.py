"""The base class of a feature: something built on the game, which the game does not import."""

from collections.abc import Sequence
from typing import ClassVar

from bot.chat.core import Core
from bot.chat.hooks import Hooks
from bot.chat.routes import Routes
from bot.services.schedule import JobKind
from bot.store.declared import Declarations


class Feature(Hooks):
    """A feature's wiring. It names its tables and routes, makes its services and jobs, and overrides any `Hooks`."""

    tables: ClassVar[Declarations] = ()
    routes: ClassVar[Sequence[Routes]] = ()

    def __init__(self, core: Core) -> None:
        self.core = core
        self.services: Sequence[object] = ()  # handlers get these with `context.use`
        self.jobs: Sequence[JobKind] = ()
