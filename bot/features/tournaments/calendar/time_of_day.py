"""Find the time of day in a typed start, and leave the words for its day.

dateparser is not given this part, because it reads a bare hour as a date or drops it, with no sign that it has.
"""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from bot.words.language import ENGLISH, Language

NOON = 12 * 60  # times of day are minutes since midnight
END_OF_DAY = 24 * 60
DAYLIGHT_FROM = 8  # "in the daytime", a lower hour is after noon
SMALL_HOURS = 6  # "at night", an hour below this is after midnight


class Word(Enum):
    """What a word in a typed start means."""

    FILLER = auto()
    IN = auto()  # a length of time follows or comes before
    AT = auto()
    O_CLOCK = auto()
    MINUTES = auto()
    AM = auto()
    MORNING = auto()
    DAYTIME = auto()
    AFTERNOON = auto()
    EVENING = auto()
    NIGHT = auto()
    TONIGHT = auto()
    NOON = auto()
    MIDNIGHT = auto()
    NEXT = auto()
    TOMORROW = auto()
    DAY_AFTER_TOMORROW = auto()
    HALF_PAST = auto()
    HALF_AN_HOUR = auto()


_PARTS_OF_THE_DAY = (Word.AM, Word.MORNING, Word.DAYTIME, Word.AFTERNOON, Word.EVENING, Word.NIGHT)
_LEAD_TO_A_LENGTH = (Word.FILLER, Word.IN, Word.HALF_PAST)
# What stands in a known word's place, for the patterns below. There, ¤ also stands for the h in "20h30".
_SIGNS = {
    Word.AT: "@",
    Word.MINUTES: "¶",
    **dict.fromkeys((Word.O_CLOCK, *_PARTS_OF_THE_DAY), "§"),
}
_TIMES_OF_DAY = (
    r"(?<![\d:])(\d\d?):(\d\d)(?::00)?(?![\d:])",  # 20:30
    r"(?<![\d./-])(\d\d?)¤(\d\d)(?!\d)(?: *¶)?",  # 20h30
    r"(?<![\d./-])(\d\d?) *§ *(\d\d?) *¶",  # 20 h 5 min
    r"(?<![\d./-])(\d\d?)\.(\d\d) *§",  # 8.30pm
    r"(?<![\d./-])(\d\d?) *§ *(\d\d)?[ §]*$",  # 8pm, 20 Uhr 30
    r"(?<![\d./-])(\d\d?)(\d\d)? *§",  # 8pm friday, 830pm
    r"@ *(\d\d?)(?:\.?(\d\d))?(?![\d./-])",  # at 8
    r"(?<![\d./-])(\d\d?)\.(\d\d) *$",  # 20.30
    r"^\D*?(?<![./-])(\d\d?)(\d\d)? *$",  # friday 8, 2030
)


class Phrase(NamedTuple):
    """A typed start, taken apart."""

    words: set[Word]
    minutes: list[int]  # what its time of day could be. It is empty if there is none, and may be 24:00 or later
    day: str  # the rest
    as_lengths: tuple[str, ...]  # the whole text, without and with such words as "in", in case it is a length of time
    is_impossible: bool = False  # it has an hour that no clock shows, as "36h" has


def _vocabulary(readers: Sequence[Language]) -> dict[str, Word]:
    """Return the known words and phrases. Where languages disagree, the last one counts."""
    meanings: dict[str, Word] = {}
    for _ in (ENGLISH, *readers):
        lists = {
            # Translators: words to ignore.
            Word.FILLER: _.in_context("typed time", "on, the, this, every, coming"),
            # Translators: typed with a length of time, as in "in 20 minutes".
            Word.IN: _.in_context("typed time", "in, within"),
            # Translators: typed before an hour, as in "at 8".
            Word.AT: _.in_context("typed time", "at, @"),
            # Translators: typed after an hour and before any minutes, as in "8 o'clock", "20 Uhr 30" or "20h".
            Word.O_CLOCK: _.in_context("typed time", "o'clock, oclock, h"),
            # Translators: typed after the minutes of a time of day, as in "20h30min".
            Word.MINUTES: _.in_context("typed time", "min, mins"),
            # Translators: says that an hour is before noon, and that 12 is midnight.
            Word.AM: _.in_context("typed time", "am, a.m., a.m"),
            # Translators: says that an hour is before noon. With 12, people mean either, so the bot asks.
            Word.MORNING: _.in_context("typed time", "morning, in the morning"),
            # Translators: says that an hour is in daylight, so that 11 is before noon and 2 is after it.
            Word.DAYTIME: _.in_context("typed time", "daytime, in the daytime"),
            # Translators: says that an hour is after noon.
            Word.AFTERNOON: _.in_context("typed time", "pm, p.m., p.m, p, afternoon, in the afternoon"),
            # Translators: says that an hour is in the evening, so that 12 is midnight.
            Word.EVENING: _.in_context("typed time", "evening, in the evening"),
            # Translators: says that an hour is late in the evening, or just after midnight.
            Word.NIGHT: _.in_context("typed time", "night, at night"),
            # Translators: says that an hour is this evening or this night.
            Word.TONIGHT: _.in_context("typed time", "tonight, this evening"),
            # Translators: typed for 12:00.
            Word.NOON: _.in_context("typed time", "noon, midday"),
            # Translators: typed for the end of a day.
            Word.MIDNIGHT: _.in_context("typed time", "midnight, 12 midnight"),
            # Translators: typed with a weekday, as in "next friday".
            Word.NEXT: _.in_context("typed time", "next, nxt"),
            # Translators: typed for the next day.
            Word.TOMORROW: _.in_context("typed time", "tomorrow, tmrw, tmr"),
            # Translators: typed for the day after that.
            Word.DAY_AFTER_TOMORROW: _.in_context("typed time", "day after tomorrow, overmorrow"),
            # Translators: adds 30 minutes to the hour. Leave out any that takes 30 minutes off, such as German "halb".
            Word.HALF_PAST: _.in_context("typed time", "half past, thirty"),
            # Translators: typed for a length of 30 minutes, without the word for "in".
            Word.HALF_AN_HOUR: _.in_context("typed time", "half an hour, half hour"),
        }
        meanings |= {normalize(phrase): word for word, listed in lists.items() for phrase in listed.split(",")}
    return meanings


def normalize(text: str) -> str:
    """Return a text in lower case with plain digits, spaces and apostrophes."""
    return " ".join(unicodedata.normalize("NFKC", text).lower().replace("’", "'").split())


def _pattern(phrase: str) -> str:
    """Return a pattern for a phrase that is not part of a longer word, unless its script has no spaces."""
    if unicodedata.east_asian_width(phrase[0]) == "W":
        return re.escape(phrase)
    return rf"(?<![^\W\d]){re.escape(phrase)}(?![^\W\d])"


def _on_the_clock(hour: str, minute: int, words: set[Word]) -> list[int]:
    """Return what an hour and a minute could mean, given the words around them. It is nothing if they disagree."""
    number = int(hour)
    on_a_dial = number % 12 * 60 + minute
    if number > 24 or minute > 59:
        return []
    if words & {Word.NIGHT, Word.TONIGHT} and number % 12 < SMALL_HOURS and number <= 12:
        return [END_OF_DAY + on_a_dial]
    if Word.MORNING in words and Word.AM not in words and number == 12:
        return [on_a_dial, NOON + on_a_dial]
    if words & {Word.AM, Word.MORNING}:
        return [on_a_dial] if number <= 12 else []
    if Word.DAYTIME in words:
        return [on_a_dial if DAYLIGHT_FROM <= number < 12 else NOON + on_a_dial]
    if Word.EVENING in words and number == 12:
        return [END_OF_DAY + minute]
    if words & {Word.AFTERNOON, Word.EVENING, Word.NIGHT, Word.TONIGHT}:
        return [NOON + on_a_dial]
    if number >= 12 or hour.startswith("0"):
        return [number * 60 + minute]
    return [on_a_dial, NOON + on_a_dial]


def _with_noon_or_midnight(found: re.Match[str] | None, words: set[Word]) -> list[int]:
    """Return the time that a word for noon or midnight gives, with any minutes, as in "12:30 noon"."""
    past = int((found and found[2]) or 30 * (Word.HALF_PAST in words))
    return [hour + past for word, hour in ((Word.NOON, NOON), (Word.MIDNIGHT, END_OF_DAY)) if word in words]


class _KnownWords:
    """Finds the words of some languages in a text."""

    def __init__(self, readers: Sequence[Language]) -> None:
        self._meanings = _vocabulary(readers)
        longest_first = sorted(filter(None, self._meanings), key=len, reverse=True)
        self._any = re.compile("|".join(map(_pattern, longest_first)))

    def found_in(self, text: str) -> list[tuple[Word, re.Match[str]]]:
        return [(self._meanings[found[0]], found) for found in self._any.finditer(text)]

    def as_a_length(self, text: str) -> str:
        """Return a text without the words, such as "in", that only lead to a length of time."""
        rest = self._any.sub(lambda found: " " if self._meanings[found[0]] in _LEAD_TO_A_LENGTH else found[0], text)
        return " ".join(rest.split())

    def as_signs(self, text: str) -> str:
        """Return a text with each known word replaced by its sign, or by nothing."""
        return self._any.sub(lambda found: f" {_SIGNS.get(self._meanings[found[0]], '')} ", text)


def _find_the_hour(signs: str, words: set[Word]) -> re.Match[str] | None:
    """Find the hour and any minutes in a text whose known words have become signs."""
    if words == {Word.FILLER} and re.fullmatch(r" *\d\d?\.(0[1-9]|1[0-2]) *", signs):  # "on 20.01" is a date
        return None
    return next(filter(None, (re.search(pattern, signs) for pattern in _TIMES_OF_DAY)), None)


def _ends_with_minutes_past_noon_or_midnight(known: _KnownWords, text: str) -> bool:
    """Return whether a text ends as "midi 30" does."""
    before_a_last_number = (word for word, found in known.found_in(text) if text[found.end() :].strip().isdigit())
    return next(before_a_last_number, None) in (Word.NOON, Word.MIDNIGHT)


def _phrase(known: _KnownWords, text: str) -> Phrase:
    as_lengths = (known.as_a_length(text), text)
    marked = re.sub(r"(?<=\d)h(?=\d\d)", "¤", text)
    words = {word for word, _found in known.found_in(marked)}
    signs = known.as_signs(marked)
    hour = _find_the_hour(signs, words)
    if hour and hour[1] != "12" and words & {Word.NOON, Word.MIDNIGHT}:
        if _ends_with_minutes_past_noon_or_midnight(known, text):
            return Phrase(words, [], "", as_lengths, is_impossible=True)
        hour = None  # the number belongs to the date
    minutes = _with_noon_or_midnight(hour, words)
    if hour:
        minutes = minutes or _on_the_clock(hour[1], int(hour[2] or 30 * (Word.HALF_PAST in words)), words)
        signs = f"{signs[: hour.start(1)]} {signs[hour.end() :]}"
    day = " ".join(re.sub("[@§,、]", " ", signs).split())
    return Phrase(words, minutes, day, as_lengths, is_impossible=bool(hour) and not minutes)


def take_apart(readers: Sequence[Language], text: str) -> Phrase:
    """Split a normalized text into known words, time of day and the rest."""
    text = re.sub(r"(?<=\d),(?=\d\d? ?[^\W\d])", ".", text)  # a decimal comma
    text = re.sub(r"(?<=\d)(am\b| am$)", " a.m.", text)  # anywhere else, it may be German for "on"
    known = _KnownWords(readers)
    starts = {word: found.start() for word, found in known.found_in(text)}
    # In "in 3 days at 8" the first part stays whole, since the Russian for "days" also means the daytime.
    if starts.get(Word.IN) == 0 and (at := starts.get(Word.AT)):
        rest = _phrase(known, text[at:])
        return rest._replace(words=rest.words | {Word.IN}, day=f"{known.as_a_length(text[:at])} {rest.day}".strip())
    return _phrase(known, text)
