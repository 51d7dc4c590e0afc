"""The daily puzzle's calendar: its days, streaks, and a server's daily post."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.table import playable
from bot.table.backoff import Backoff
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.playable import Span

GRACE = HOUR  # after midnight, in which yesterday's puzzle can be finished
QUIET_DAYS = 7  # with nobody playing, after which a server's post stops
SPREAD = 10 * MINUTE  # over which servers' posts go out, for Discord's global limit


def day_of(now: float) -> int:
    """Return the number of a time's day, counted from 1970 in UTC."""
    return int(now // DAY)


def is_open(day: int, now: float) -> bool:
    """Return whether a day's puzzle can be answered now."""
    return day in (day_of(now), day_of(now - GRACE))


def _excused(day: int, gaps: Sequence[Span]) -> bool:
    """Return whether the bot was out of reach for long enough on a day that nobody can be said to have missed it."""
    return playable.spoiled(gaps, Span(day * DAY, (day + 1) * DAY))


class Streak(NamedTuple):
    """A run of days on which the puzzle was played. `gaps` are the gaps in playable time since its last day."""

    day: int = 0  # the last that counted
    days: int = 0

    def with_day(self, day: int, gaps: Sequence[Span] = ()) -> "Streak":
        return self if day <= self.day else Streak(day, self.on(day, gaps) + 1)

    def on(self, day: int, gaps: Sequence[Span] = ()) -> int:
        """Return its length as of a day. It stands until a whole day has been missed that could have been played."""
        return self.days if all(_excused(missed, gaps) for missed in range(self.day + 1, day)) else 0


@dataclass(frozen=True, slots=True)
class Daily:
    """One server's daily post."""

    server: int
    channel: int | None = None
    posted: int = 0  # the last day on which it went out
    until: int = 0  # the last day to post, unless someone plays
    locale: str = "en"  # the server's in Discord, which may not be known yet when a post is due after a restart
    streak: Streak = Streak()  # noqa: RUF009
    backoff: Backoff = Backoff()  # noqa: RUF009

    @property
    def wanted(self) -> bool:
        """Whether there is a post to come."""
        return self.channel is not None and self.posted < self.until

    @property
    def due(self) -> float | None:
        if not self.wanted or self.backoff.retry_at is None:
            return None
        return max((self.posted + 1) * DAY + (self.server >> 22) % SPREAD, self.backoff.retry_at)

    @property
    def last_day_counted(self) -> int:
        """The last day that has been counted towards the quiet week."""
        return max(self.posted, self.until - QUIET_DAYS)

    def moved_to(self, channel: int | None, day: int, locale: str) -> "Daily":
        until = max(self.until, day + QUIET_DAYS - 1)
        return replace(self, channel=channel, locale=locale, until=until, backoff=self.backoff.woken())

    def played(self, day: int, gaps: Sequence[Span] = ()) -> "Daily":
        """Note that someone played. A post that had stopped starts again the next day."""
        posted = self.posted if self.wanted else max(self.posted, day)
        until = max(self.until, day + QUIET_DAYS)
        streak = self.streak.with_day(day, gaps)
        return replace(self, posted=posted, until=until, streak=streak, backoff=self.backoff.woken())

    def went_out(self, day: int, gaps: Sequence[Span] = ()) -> "Daily":
        """Note a day's post. A day that had no post, or on which the bot was away, does not use up the quiet week."""
        last = self.last_day_counted
        not_counted = max(0, day - last - 1) + (last == self.posted < day and _excused(last, gaps))
        return replace(self, posted=day, until=self.until + not_counted, backoff=Backoff())
