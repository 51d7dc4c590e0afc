"""The daily puzzle's calendar: its days, streaks, and a server's daily post."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.table import playable
from bot.table.backoff import Backoff
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.playable import Span

GRACE = HOUR  # how long after midnight yesterday's puzzle can still be finished
STREAK_LAPSES = 48 * HOUR  # of playable time. A calendar day would be another one in each time zone
QUIET_DAYS = 7  # a server's post stops after this many days on which nobody played
LATEST_POST = 4 * HOUR  # after its hour, for one whose day has ended meanwhile
SPREAD = 10 * MINUTE  # servers' posts are spread over this long, to stay under Discord's global rate limit


def day_of(now: float) -> int:
    """Return the number of a time's day, counted from 1970 in UTC."""
    return int(now // DAY)


def is_open(day: int, now: float) -> bool:
    """Return whether a day's puzzle counts for a streak now."""
    return day in (day_of(now), day_of(now - GRACE))


def _excused(day: int, gaps: Sequence[Span]) -> bool:
    """Return whether the bot was out of reach for long enough on a day that nobody can be said to have missed it."""
    return playable.spoiled(gaps, Span(day * DAY, (day + 1) * DAY))


class Streak(NamedTuple):
    """A run of puzzles with no long pause between them. `gaps` are the gaps in playable time since its last."""

    day: int = 0  # of the last puzzle that counted
    days: int = 0  # the length of the run
    at: float = 0  # when that puzzle was played

    def with_day(self, day: int, now: float, gaps: Sequence[Span] = ()) -> "Streak":
        """Return the streak after playing a day's puzzle. Each day counts once."""
        return self if day <= self.day else Streak(day, self.length(now, gaps) + 1, now)

    def length(self, now: float, gaps: Sequence[Span] = ()) -> int:
        """Return its length, or 0 if it has lapsed."""
        return self.days if now - self.at - playable.lost_time(gaps, self.at) <= STREAK_LAPSES else 0


def time_on(day: int, hour: int | None, zone: str) -> float:
    """Return when a zone's clocks strike an hour during a puzzle's day. With no hour, that is the day's start."""
    if hour is None:
        return day * DAY
    quarters = [day * DAY + n * 15 * MINUTE for n in range(96)]
    clocks = ((time, datetime.fromtimestamp(time, ZoneInfo(zone))) for time in quarters)
    # On a day when the clocks change, they may not strike it at all, and then the next hour will do.
    return min(clocks, key=lambda each: (each[1].minute != 0, (each[1].hour - hour) % 24))[0]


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
    hour: int | None = None  # at which it goes out, in `zone`. With none, it does so when the puzzle opens
    zone: str = "UTC"  # the server's

    @property
    def wanted(self) -> bool:
        """Whether there is a post to come."""
        return self.channel is not None and self.posted < self.until

    def next_day(self, now: float) -> int:
        """Return the day whose post is next. Yesterday's still is, if its hour has only just been missed."""
        yesterday = day_of(now) - 1
        just_missed = self.posted < yesterday and now - time_on(yesterday, self.hour, self.zone) < LATEST_POST
        return yesterday if just_missed else max(self.posted + 1, day_of(now))

    def due(self, now: float) -> float | None:
        """Return the time of the next post or retry, if any. The timestamp in the server's id spreads the posts."""
        if not self.wanted or self.backoff.retry_at is None:
            return None
        planned = time_on(self.next_day(now), self.hour, self.zone) + (self.server >> 22) % SPREAD
        return max(planned, self.backoff.retry_at)

    @property
    def last_day_counted(self) -> int:
        """The last day that has been counted towards `QUIET_DAYS`."""
        return max(self.posted, self.until - QUIET_DAYS)

    def moved_to(self, channel: int | None, day: int, locale: str) -> "Daily":
        """Move the post to a channel, or turn it off with None. The count of quiet days starts again."""
        until = max(self.until, day + QUIET_DAYS - 1)
        return replace(self, channel=channel, locale=locale, until=until, backoff=self.backoff.woken())

    def played(self, day: int, now: float, gaps: Sequence[Span] = ()) -> "Daily":
        """Note that someone played. A post that had stopped starts again the next day."""
        posted = self.posted if self.wanted else max(self.posted, day)
        until = max(self.until, day + QUIET_DAYS)
        streak = self.streak.with_day(day, now, gaps)
        return replace(self, posted=posted, until=until, streak=streak, backoff=self.backoff.woken())

    def went_out(self, day: int, gaps: Sequence[Span] = ()) -> "Daily":
        """Note a day's post. A day that had no post, or on which the bot was away, is not counted as quiet."""
        last = self.last_day_counted
        not_counted = max(0, day - last - 1)  # the days between, which had no post
        if last == self.posted and last < day and _excused(last, gaps):
            not_counted += 1
        return replace(self, posted=day, until=self.until + not_counted, backoff=Backoff())
