"""The daily puzzle's calendar: its days, streaks, and a server's daily post."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.table.clock import DAY, HOUR, MINUTE

GRACE = HOUR  # after midnight, in which yesterday's puzzle can be finished
QUIET_DAYS = 7
SPREAD = 10 * MINUTE  # over which servers' posts go out, for Discord's global limit


def day_of(now: float) -> int:
    """In UTC."""
    return int(now // DAY)


def is_open(day: int, now: float) -> bool:
    return day in (day_of(now), day_of(now - GRACE))


class Streak(NamedTuple):
    day: int = 0  # the last that counted
    days: int = 0

    def with_day(self, day: int) -> "Streak":
        return self if day <= self.day else Streak(day, self.on(day) + 1)

    def on(self, day: int) -> int:
        """It stands until a whole day has been missed."""
        return self.days if day - self.day <= 1 else 0


@dataclass(frozen=True, slots=True)
class Daily:
    """One server's post."""

    server: int
    channel: int | None = None
    posted: int = 0  # the last day
    until: int = 0  # the last day to post, unless someone plays
    locale: str = "en"  # the server's in Discord, which may not be known yet when a post is due after a restart
    streak: Streak = Streak()  # noqa: RUF009

    @property
    def due(self) -> float | None:
        wanted = self.channel and self.posted < self.until
        return (self.posted + 1) * DAY + (self.server >> 22) % SPREAD if wanted else None

    def moved_to(self, channel: int | None, day: int, locale: str) -> "Daily":
        return replace(self, channel=channel, locale=locale, until=max(self.until, day + QUIET_DAYS - 1))

    def played(self, day: int) -> "Daily":
        """A post that had stopped starts again the next day."""
        posted = self.posted if self.due else max(self.posted, day)
        return replace(self, posted=posted, until=max(self.until, day + QUIET_DAYS), streak=self.streak.with_day(day))
