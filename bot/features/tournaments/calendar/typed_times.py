"""Read the start that someone typed: a length of time, a day and a time of day, or a Discord timestamp."""

import asyncio
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, time, timedelta
from enum import Enum, auto
from zoneinfo import ZoneInfo

from bot.features.tournaments.calendar import typed_days
from bot.features.tournaments.calendar.time_of_day import END_OF_DAY, Phrase, Word, normalize, take_apart
from bot.table.clock import DAY, HOUR, MINUTE
from bot.words.language import Language

SOONEST = MINUTE
FURTHEST = 60 * DAY
JUST_MISSED = HOUR  # a time that passed this lately was meant for today, and not for tomorrow or next week
LONGEST_BARE_LENGTH = timedelta(hours=12)  # "20h" is a time of day
READ_AS = "←"  # in autocomplete's labels, between the reading and the text. Discord may send a label for its value

_ON_THE_CALENDAR = {
    Word.AT,
    Word.TOMORROW,
    Word.DAY_AFTER_TOMORROW,
    Word.TONIGHT,
    Word.NOON,
    Word.MIDNIGHT,
    Word.AM,
    Word.MORNING,
    Word.NIGHT,
}

_one_at_a_time = ThreadPoolExecutor(1, "typed times")  # dateparser shares its caches between calls


class Problem(Enum):
    """Why a typed start gives no time."""

    UNREADABLE = auto()
    NO_TIME_OF_DAY = auto()
    NO_ZONE = auto()
    PAST = auto()
    TOO_SOON = auto()
    TOO_FAR = auto()
    SKIPPED_BY_THE_CLOCKS = auto()


class BadTime(Exception):
    """Raised for a typed start that gives no time. `read_as` is the time that was refused, if it came to one."""

    def __init__(self, problem: Problem, read_as: float | None = None) -> None:
        super().__init__(problem.name)
        self.problem = problem
        self.read_as = read_as


def without_label(typed: str) -> str:
    """Return what the person typed, even if Discord has sent one of autocomplete's labels."""
    return typed.rpartition(READ_AS)[2].strip()


def _without_zone(text: str, zone: str | None, now: float) -> tuple[str, str | None]:
    """Take a time zone off the end of a text, and return the zone in force.

    That may be UTC, or a short name of the server's own, which people use all year. Others are too often two things.
    """
    seasons = (now, now + 182 * DAY) if zone else ()
    own = {str(datetime.fromtimestamp(moment, ZoneInfo(zone or "UTC")).tzname()).lower() for moment in seasons}
    own |= {name[0] + name[2] for name in own if re.fullmatch("[ecmp][sd]t", name)}  # "ET" for EST and EDT
    rest, _space, last = text.rpartition(" ")
    if last == "utc" or (last == "gmt" and last not in own):
        return rest, "UTC"
    return (rest, zone) if last in own else (text, zone)


def zone_in_force(typed: str, zone: str, now: float) -> str:
    """Return the time zone in which a typed start is read, which is the server's unless it ends in UTC."""
    return _without_zone(normalize(without_label(typed)), zone, now)[1] or zone


def _instants(day: date, minutes: int, zone: ZoneInfo) -> list[float]:
    """Return when a zone's clocks show a time: twice on the night that they go back, and never if they skip it."""
    local = datetime.combine(day, time()) + timedelta(minutes=minutes)
    stamps = {local.replace(tzinfo=zone, fold=fold).timestamp() for fold in (0, 1)}
    return sorted(stamp for stamp in stamps if datetime.fromtimestamp(stamp, zone).replace(tzinfo=None) == local)


def _days(readers: Sequence[Language], phrase: Phrase, minutes: int, now: float, zone: ZoneInfo) -> set[date]:
    """Return the days that a phrase could mean. With no date, that is the first on which its time has yet to pass."""
    today = datetime.fromtimestamp(now, zone).date()
    for word, days in ((Word.DAY_AFTER_TOMORROW, 2), (Word.TOMORROW, 1)):
        if word in phrase.words:
            day = today + timedelta(days=days)
            return {day} if not phrase.day or typed_days.weekday(readers, phrase.day) == day.weekday() else set()
    weekday = typed_days.weekday(readers, phrase.day) if phrase.day else None
    if phrase.day and weekday is None:
        dates = typed_days.dates(readers, phrase.day, today, ahead=Word.IN in phrase.words)
        return set() if Word.NEXT in phrase.words else dates
    if minutes > END_OF_DAY and Word.NEXT not in phrase.words:  # after midnight, it is still yesterday's night
        today -= timedelta(days=1)
    elif Word.TONIGHT in phrase.words and weekday is None:
        return {today}
    step = timedelta(days=1 if weekday is None else 7)
    day = today + timedelta(days=0 if weekday is None else (weekday - today.weekday()) % 7)
    if Word.NEXT in phrase.words:  # people differ on whether "next Friday" is the coming one
        return set() if weekday is None else {day, day + step} - {today}
    passed = any(instant < now - JUST_MISSED for instant in _instants(day, minutes, zone))
    return {day + step if passed else day}


def _on_the_calendar(
    readers: Sequence[Language], phrase: Phrase, text: str, now: float, zone_name: str | None
) -> list[float]:
    """Return the times that a phrase with a time of day could mean."""
    zone = ZoneInfo(zone_name or "UTC")
    today = datetime.fromtimestamp(now, zone).date()
    local = [(day, minutes) for minutes in phrase.minutes for day in _days(readers, phrase, minutes, now, zone)]
    if not local:  # perhaps what was taken for an hour belongs to the date, as in "march 4"
        is_a_date = typed_days.dates(readers, text, today)
        raise BadTime(Problem.NO_TIME_OF_DAY if is_a_date else Problem.UNREADABLE)
    if any(abs(day.year - today.year) > 1 for day, _minutes in local):
        raise BadTime(Problem.UNREADABLE)
    if zone_name is None:
        raise BadTime(Problem.NO_ZONE)
    return [instant for day, minutes in local for instant in _instants(day, minutes, zone)]


def _length(readers: Sequence[Language], phrase: Phrase, *, or_days: bool) -> timedelta | None:
    """Return the length of time that a phrase gives. dateparser needs some words for "in", and does not know others."""
    lengths = (typed_days.length_of_time(readers, form, or_days=or_days) for form in phrase.as_lengths)
    length = next((length for length in lengths if length is not None), None)
    if length and Word.HALF_PAST in phrase.words:  # "in an hour thirty"
        is_hours = length < timedelta(days=1) and length.seconds % HOUR == 0
        return length + timedelta(minutes=30) if is_hours else None
    return length


def _as_a_length(readers: Sequence[Language], phrase: Phrase) -> timedelta | None:
    """Return how far from now a phrase is, if it is only a length of time.

    From one that names a day or an hour too, dateparser would drop the hour, or add it on.
    """
    says_in = Word.IN in phrase.words
    if phrase.words & _ON_THE_CALENDAR or (phrase.minutes and not says_in):
        return None
    if Word.HALF_AN_HOUR in phrase.words:
        return None if phrase.day or phrase.minutes else timedelta(minutes=30)
    length = _length(readers, phrase, or_days=says_in or phrase.is_impossible)
    has_an_hour = phrase.is_impossible or phrase.minutes or Word.O_CLOCK in phrase.words
    return None if length and length >= timedelta(days=1) and has_an_hour and phrase.day else length


def _also_as_a_length(readers: Sequence[Language], phrase: Phrase) -> timedelta | None:
    """Return the length of time that a phrase with an hour could be instead, as "2h" and "in 1 day 2h" could."""
    says_in = Word.IN in phrase.words
    if not phrase.words <= {Word.IN, Word.O_CLOCK, Word.MINUTES} or ":" in phrase.as_lengths[0]:
        return None
    length = _length(readers, phrase, or_days=says_in)
    if length is None or length % timedelta(days=1) != timedelta(minutes=phrase.minutes[0]):
        return None
    return length if (says_in if phrase.day else length <= LONGEST_BARE_LENGTH) else None


def _readings(readers: Sequence[Language], text: str, now: float, zone_name: str | None) -> list[float]:
    """Return every time that a normalized text could mean."""
    text, zone_name = _without_zone(text, zone_name, now)
    if stamp := re.fullmatch(r"<t:(\d{1,11})(?::[a-z])?>", text):
        return [float(stamp[1])]
    phrase = take_apart(readers, text)
    if (length := _as_a_length(readers, phrase)) is not None:
        return [now + length.total_seconds()]
    says_in = Word.IN in phrase.words
    if phrase.is_impossible or Word.HALF_AN_HOUR in phrase.words:
        raise BadTime(Problem.UNREADABLE)
    if not phrase.minutes:
        is_a_day = _days(readers, phrase, 0, now, ZoneInfo(zone_name or "UTC")) and (phrase.day or not says_in)
        has_an_odd_hour = re.search(r"\d ?[ap]m", text)  # as in "7-9pm"
        raise BadTime(Problem.NO_TIME_OF_DAY if is_a_day and not has_an_odd_hour else Problem.UNREADABLE)
    if says_in and not (
        phrase.day or phrase.words & {*_ON_THE_CALENDAR, Word.DAYTIME, Word.AFTERNOON, Word.EVENING}
    ):  # "in 20" lacks its unit
        raise BadTime(Problem.UNREADABLE)
    times = _on_the_calendar(readers, phrase, text, now, zone_name)
    if length := _also_as_a_length(readers, phrase):
        times.append(now + length.total_seconds())
    return sorted(set(times))


def read(readers: Sequence[Language], typed: str, now: float, zone: str | None) -> list[float]:
    """Return the times that a text could mean and a tournament could have, in order, or raise `BadTime` if none.

    It may be in English or in the language of any of `readers`, of whom the last is the person who typed it.
    """
    times = _readings(readers, normalize(without_label(typed)), now, zone)
    if possible := [each for each in times if SOONEST <= each - now <= FURTHEST]:
        return possible
    if not times:
        raise BadTime(Problem.SKIPPED_BY_THE_CLOCKS)
    nearest = min(times, key=lambda each: abs(each - now))
    if nearest < now:
        raise BadTime(Problem.PAST, nearest)
    raise BadTime(Problem.TOO_SOON if nearest - now < SOONEST else Problem.TOO_FAR, nearest)


async def read_in_a_thread(readers: Sequence[Language], typed: str, now: float, zone: str | None) -> list[float]:
    """As `read`, without holding up the event loop while dateparser loads a language."""
    return await asyncio.get_running_loop().run_in_executor(_one_at_a_time, read, readers, typed, now, zone)
