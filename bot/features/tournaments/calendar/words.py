"""A typed start in words: how it was read, or why it could not be."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.dates import format_skeleton, format_timedelta

from bot.chat.screens.message import clip
from bot.features.tournaments.calendar import typed_times
from bot.features.tournaments.calendar.typed_times import FURTHEST, READ_AS, BadTime, Problem
from bot.table.clock import HOUR, MINUTE
from bot.words import names, time_zones
from bot.words.language import Language

OFFERED = (20 * MINUTE, HOUR)  # before anything is typed
LONGEST_SUGGESTED = 60  # characters of typed text, which leaves a label room for its reading
MAX_LABEL = 100


def local(_: Language, when: float, zone: str | None) -> str:
    """Return a time for a label, where Discord shows no timestamps: "Fri 22 Jan 20:00 (London)"."""
    moment = datetime.fromtimestamp(when, ZoneInfo(zone or "UTC"))
    day = format_skeleton("MMMEd", moment, locale=_.locale)
    place = time_zones.city(_, zone or "UTC")
    if moment.replace(fold=0).utcoffset() != moment.replace(fold=1).utcoffset():  # the clocks show this time twice
        place = f"UTC{moment:%z}"
    return f"{day} {moment:%H:%M} ({place})"


def _problem(_: Language, problem: Problem) -> str:
    return {
        Problem.UNREADABLE: _("That cannot be read as a time."),
        Problem.NO_TIME_OF_DAY: _("That needs a time of day too."),
        Problem.NO_ZONE: _("You will be asked for the time zone."),
        Problem.PAST: _("That time has passed."),
        Problem.TOO_SOON: _("That leaves less than a minute to join."),
        Problem.TOO_FAR: _("That is more than {time} away.", time=names.duration(_, FURTHEST, threshold=3)),
        Problem.SKIPPED_BY_THE_CLOCKS: _("The clocks go forward past that time."),
    }[problem]


def _zone_note(_: Language, zone: str | None) -> str | None:
    if zone is None:
        return None
    return _(
        "-# Times of day are read in this server’s time zone ({city}), so type no other except UTC.",
        city=time_zones.city(_, zone),
    )


def objection(_: Language, error: BadTime, zone: str | None) -> str:
    """Say why nothing was opened, and what can be typed."""
    return names.lines(
        names.sentences(_problem(_, error.problem), _("Nothing was opened.")),
        _("It was read as {time}.", time=names.full_time(error.read_as)) if error.read_as else None,
        # Translators: the three examples have to be ones that the bot can read in your language.
        _("Try `in 20 minutes`, `friday 8pm`, `20:30` or a Discord timestamp."),
        _zone_note(_, zone),
    )


def which(_: Language, times: Sequence[float]) -> str:
    """Ask which of several times was meant."""
    listed = [f"- {names.full_time(time)} · {names.relative_time(time)}" for time in times]
    return names.lines(_("That could be more than one time. Which do you mean?"), *listed)


def _entry(reading: str, text: str) -> tuple[str, str]:
    """Return a label and its value. The label ends with the text, so that it can be sent or typed on from."""
    return f"{clip(reading, MAX_LABEL - len(text) - 3)} {READ_AS} {text}", text


def _from_now(_: Language, seconds: float) -> str:
    return format_timedelta(round(seconds), threshold=1.5, add_direction=True, locale=_.locale)


async def suggestions(
    _: Language, readers: Sequence[Language], typed: str, now: float, zone: str | None
) -> list[tuple[str, str]]:
    """Return autocomplete's labels and values: each way in which the text so far can be read, or why it cannot be."""
    text = typed_times.without_label(typed)
    if not text:
        return [(_from_now(_, seconds), _from_now(_, seconds)) for seconds in OFFERED]
    if len(text) > LONGEST_SUGGESTED:
        return []
    try:
        times = await typed_times.read_in_a_thread(readers, text, now, zone)
    except BadTime as error:
        return [_entry(_problem(_, error.problem), text)]
    return [
        _entry(
            f"{local(_, time, zone)} · {_from_now(_, time - now)}", text if len(times) == 1 else names.full_time(time)
        )
        for time in times
    ]
