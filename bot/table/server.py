"""A server's own settings."""

from dataclasses import dataclass

from bot.table.state import Options, Pace
from engine.rules import EDITIONS, MODERN


@dataclass(frozen=True, slots=True)
class ServerSettings:
    """A server's defaults for new games, and where games may be played."""

    edition: str = MODERN.name
    pace: Pace = Pace.LIVE
    language: str | None = None  # None follows the server's language in Discord, or else each opener's
    hints: bool = True
    rated: bool = True
    keep_boards: bool = False
    threads: bool = False  # every game gets a thread of its own
    channels: tuple[int, ...] = ()  # where games are allowed; if empty, everywhere
    time_zone: str | None = None  # an IANA name, once someone has been asked

    def options(self, language: str) -> Options:
        """Return the options with which a new game on this server starts."""
        rules = EDITIONS[self.edition]
        return Options(rules, self.pace, language, self.hints, self.rated, self.keep_boards)
