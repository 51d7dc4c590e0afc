"""Playable time: the time in which people could see the bot and be heard by it. No other time counts to a deadline."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

LONG_GAP = 10 * 60  # after a gap longer than this, people have stopped waiting and gone to do something else
TIME_TO_RETURN = 10 * 60  # how long people get to come back after such a gap
OUTAGES_KEPT = 10


class Span(NamedTuple):
    """A stretch of time, in seconds since 1970."""

    began: float
    ended: float


@dataclass(frozen=True, slots=True)
class Outages:
    """The latest times during which Discord would not take one message, so that people could not see it."""

    past: tuple[Span, ...] = ()
    since: float | None = None  # when the present one began

    def failing(self, now: float) -> "Outages":
        """Return these outages with one beginning now, unless one is already going on."""
        return self if self.since is not None else Outages(self.past, now)

    def recovered(self, now: float) -> "Outages":
        """Return these outages with the present one, if any, ended now."""
        if self.since is None:
            return self
        spans = self.until(now)
        if len(spans) > OUTAGES_KEPT:  # the oldest two become one, so that the stored list is short and no time is lost
            first, second = spans[:2]
            spans = (Span(second.began - (first.ended - first.began), second.ended), *spans[2:])
        return Outages(spans)

    def until(self, now: float) -> tuple[Span, ...]:
        """Return every outage, including the present one as far as it has gone."""
        return self.past if self.since is None else (*self.past, Span(self.since, now))


def joined(spans: Iterable[Span]) -> list[Span]:
    """Return the same time as spans in order, of which no two touch."""
    result: list[Span] = []
    for span in sorted(spans):
        if result and span.began <= result[-1].ended:
            result[-1] = Span(result[-1].began, max(result[-1].ended, span.ended))
        else:
            result.append(span)
    return result


def gaps_between(uptime: Iterable[Span], since: float, now: float) -> list[Span]:
    """Return the times that no span of uptime covers, up to `now`. A gap that was open at `since` is given whole."""
    spans = joined([*uptime, Span(now, now)])
    reached = min(since, spans[0].ended)
    gaps = []
    for span in spans:
        began = min(span.began, now)
        if began > max(reached, since):
            gaps.append(Span(reached, began))
        reached = max(reached, span.ended)
    return gaps


def times_to_return(gaps: Iterable[Span], since: float) -> list[Span]:
    """Return the time that people get to come back after each long gap that ended after `since`."""
    long_gaps = (gap for gap in joined(gaps) if gap.ended > since and gap.ended - gap.began > LONG_GAP)
    return [Span(gap.ended, gap.ended + TIME_TO_RETURN) for gap in long_gaps]


def _seconds_within(spans: Iterable[Span], start: float, end: float = float("inf")) -> float:
    """Return how many seconds between `start` and `end` the spans cover."""
    return sum(max(0.0, min(span.ended, end) - max(span.began, start)) for span in joined(spans))


def lost_time(gaps: Iterable[Span], since: float, held_until: float = 0) -> float:
    """Return the seconds by which to put back a deadline that has been running from `since`.

    That is the gaps, the time to return after each long one, and any time before `held_until`.
    """
    gaps = list(gaps)
    held = Span(held_until - TIME_TO_RETURN, held_until)
    return _seconds_within([*gaps, *times_to_return(gaps, since), held], since)


def spoiled(gaps: Iterable[Span], period: Span) -> bool:
    """Return whether so much of a period was lost that someone may have come to play and found the bot away."""
    return _seconds_within(gaps, *period) > LONG_GAP
