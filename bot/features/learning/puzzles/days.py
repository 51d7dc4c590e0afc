"""The daily puzzle's calendar: its days, streaks, and a server's daily post."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.table import playable
from bot.table.backoff import Backoff
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.playable import Span

GRACE = HOUR  # how long after midnight yesterday's puzzle can still be finished
QUIET_DAYS = 7  # a server's post stops after this many days on which nobody played
SPREAD = 10 * MINUTE  # servers' posts are spread over this long, to stay under Discord's global rate limit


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

    day: int = 0  # the last day that counted
    days: int = 0  # the length of the run

    def with_day(self, day: int, gaps: Sequence[Span] = ()) -> "Streak":
        """Return the streak after playing on a day."""
        return self if day <= self.day else Streak(day, self.on(day, gaps) + 1)

    def on(self, day: int, gaps: Sequence[Span] = ()) -> int:
        """Return its length as of a day: 0 if a whole day has been missed on which the puzzle could be played."""
        return self.days if all(_excused(missed, gaps) for missed in range(self.day + 1, day)) else 0


@dataclass(frozen=True, slots=True)
class Daily:
    """One server's daily post."""

    server: int
    channel: int | None = None
    posted: int = 0  # the last day on which it went out
    until: int = 0  # the last day to post, unless someone plays
    locale: str = "en"  # of whoever set the post up, for a server that has chosen none
    streak: Streak = Streak()  # noqa: RUF009
    backoff: Backoff = Backoff()  # noqa: RUF009

    @property
    def wanted(self) -> bool:
        """Whether there is a post to come."""
        return self.channel is not None and self.posted < self.until

    @property
    def due(self) -> float | None:
        """The time of the next post or retry, if any. The timestamp in the server's id picks its place in `SPREAD`."""
        if not self.wanted or self.backoff.retry_at is None:
            return None
        return max((self.posted + 1) * DAY + (self.server >> 22) % SPREAD, self.backoff.retry_at)

    @property
    def last_day_counted(self) -> int:
        """The last day that has been counted towards `QUIET_DAYS`."""
        return max(self.posted, self.until - QUIET_DAYS)

    def moved_to(self, channel: int | None, day: int, locale: str) -> "Daily":
        """Move the post to a channel, or turn it off with None. The count of quiet days starts again."""
        until = max(self.until, day + QUIET_DAYS - 1)
        return replace(self, channel=channel, locale=locale, until=until, backoff=self.backoff.woken())

    def played(self, day: int, gaps: Sequence[Span] = ()) -> "Daily":
        """Note that someone played. A post that had stopped starts again the next day."""
        posted = self.posted if self.wanted else max(self.posted, day)
        until = max(self.until, day + QUIET_DAYS)
        streak = self.streak.with_day(day, gaps)
        return replace(self, posted=posted, until=until, streak=streak, backoff=self.backoff.woken())

    def went_out(self, day: int, gaps: Sequence[Span] = ()) -> "Daily":
        """Note a day's post. A day that had no post, or on which the bot was away, is not counted as quiet."""
        last = self.last_day_counted
        not_counted = max(0, day - last - 1)  # the days between, which had no post
        if last == self.posted and last < day and _excused(last, gaps):
            not_counted += 1
        return replace(self, posted=day, until=self.until + not_counted, backoff=Backoff())
