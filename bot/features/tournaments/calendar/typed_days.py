"""Read a typed day, or a typed length of time."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import islice

from bot.words.language import ENGLISH, Language

# Two unrelated moments. A text that lands equally far from both is a length of time. They are fixed because
# dateparser keeps each of its different settings for good.
PROBES = (datetime(2001, 1, 8, 9, 11), datetime(2001, 7, 19, 14, 43))
DATEPARSER_CODES = {"no": "nb"}  # for those of Discord's languages that it knows by another code


def _parse(readers: Sequence[Language], text: str, base: datetime, ahead: bool) -> tuple[datetime, str] | None:
    """Return what dateparser makes of a text, and the smallest unit that the text gave. A time zone is refused.

    With `ahead`, "2 days" is counted forward.
    """
    from dateparser.date import DateDataParser  # here, since it takes 25 MB and a fifth of a second

    codes = [each.locale.language for each in (*reversed(readers), ENGLISH)]
    parser = DateDataParser(
        languages=list(dict.fromkeys(DATEPARSER_CODES.get(code, code) for code in codes)),
        use_given_order=True,
        settings={
            "RELATIVE_BASE": base,
            "PREFER_DATES_FROM": "future" if ahead else "current_period",
            "RETURN_TIME_AS_PERIOD": True,
            "TIMEZONE": "UTC",
        },
    )
    with suppress(ValueError, OverflowError):
        found = parser.get_date_data(text)
        if found.date_obj and found.date_obj.tzinfo is None:
            return found.date_obj, str(found.period)
    return None


def length_of_time(readers: Sequence[Language], text: str, *, or_days: bool) -> timedelta | None:
    """Return how far from now a text such as "in 20 minutes" is, or None if it is not of that kind.

    Whole days count only with `or_days`, since "tomorrow" does not mean at this time tomorrow.
    """
    text = re.sub(r"(\d ?[^\W\d]+) ?(\d\d?)$", r"\1 \2min", text)  # "1h30", "1 hour 30"
    if re.search(r"\d$", text) and ":" not in text:  # dateparser would drop a number that has no unit
        return None
    lengths = set()
    for base in PROBES:
        moment, unit = _parse(readers, text, base, ahead=True) or (None, None)
        lengths.add(moment - base if moment and (or_days or unit == "time") else None)
    return lengths.pop() if len(lengths) == 1 else None


def _folded(word: str) -> str:
    """Return a word with no accents, capitals or full stops."""
    return "".join(char for char in unicodedata.normalize("NFD", word.lower()) if char.isalnum())


def weekday(readers: Sequence[Language], word: str) -> int | None:
    """Return the weekday that a word names, in full, in short or in the plural. Monday is 0."""
    word = _folded(word)
    if any(char.isdigit() for char in word):
        return None
    for _ in (*reversed(readers), ENGLISH):
        in_full, in_short = (_.locale.days["format"][width] for width in ("wide", "abbreviated"))
        for day in range(7):
            name = _folded(in_full[day])
            short = _folded(in_short[day])
            # All but the last letter is enough, since Russian changes that one after "on".
            if (
                word == short
                or (len(word) >= len(short) and name.startswith(word.removesuffix("s")))
                or word[:-1] in (name, name[:-1])
            ):
                return day
    return None


def _numeric_dates(text: str, year: int) -> set[date] | None:
    """Return what a date in figures could be, or None if the text is not one. "3/4" may have either part first."""
    figures = re.fullmatch(r"(\d\d?)([/.-])(\d\d?)(?:\2(?:20)?(\d\d)?)?", text)
    if figures is None:
        return None
    first, second = int(figures[1]), int(figures[3])
    found = set()
    for day, month in [(first, second)] if figures[2] == "." else [(first, second), (second, first)]:
        with suppress(ValueError):
            found.add(date(2000 + int(figures[4]) if figures[4] else year, month, day))
    return found


def _in_the_coming_year(day: date, today: date) -> date:
    """Return next year's date for one that is long past in this year, as January is in December."""
    long_past = day.year == today.year and (today - day).days > 183 and (day.month, day.day) != (2, 29)
    return day.replace(year=day.year + long_past)


def _day_of_a_month(readers: Sequence[Language], text: str, today: date) -> set[date] | None:
    """Return the coming day for a text such as "friday 5" or "5th", or None if it is not of that kind."""
    found = re.fullmatch(r"(\D*?) ?(\d\d?)(st|nd|rd|th|\.|日)?", text)
    if found is None or found[1] in _month_names(readers):
        return None
    if not (weekday(readers, found[1]) is not None if found[1] else found[3]):
        return None
    coming = (today + timedelta(days=n) for n in range(32))
    return set(islice((day for day in coming if day.day == int(found[2])), 1))


def _worded_date(readers: Sequence[Language], text: str, today: date, ahead: bool) -> set[date]:
    """Return the day that dateparser finds, if the text fixes it: by its month and day, or by its distance from now.

    From any other text dateparser makes a guess, such as the 30th from a stray "30".
    """
    bases = (datetime.combine(today, time(12)), *PROBES)
    days = []
    for base in bases:
        moment, unit = _parse(readers, text, base, ahead) or (None, None)
        if moment is None or unit not in (("day", "week") if ahead else ("day",)):
            return set()
        days.append(moment.date())
    is_a_date = len({(day.month, day.day) for day in days}) == 1
    is_a_distance = len({day - base.date() for day, base in zip(days, bases, strict=True)}) == 1
    return {days[0]} if is_a_date or is_a_distance else set()


def dates(readers: Sequence[Language], text: str, today: date, *, ahead: bool = False) -> set[date]:
    """Return the days that a text such as "today", "4 march" or "3/4" could be. With `ahead`, so is "2 days"."""
    with suppress(ValueError):
        return {date.fromisoformat(text)}
    found = _numeric_dates(text, today.year)
    if found is None and not ahead:
        found = _day_of_a_month(readers, text, today)
    if found is None:
        found = _worded_date(readers, text, today, ahead)
    words = set(text.replace(".", " ").split()) - _month_names(readers)
    named = {weekday(readers, word) for word in words} - {None}
    coming = (_in_the_coming_year(day, today) for day in found)
    return {day for day in coming if named <= {day.weekday()}}  # dateparser ignores a weekday that is the wrong one


def _month_names(readers: Sequence[Language]) -> set[str]:
    """Return the short names of months, since Spanish "mar" is both March and Tuesday."""
    return {
        name.lower().strip(".")
        for _ in (ENGLISH, *readers)
        for name in _.locale.months["format"]["abbreviated"].values()
    }
