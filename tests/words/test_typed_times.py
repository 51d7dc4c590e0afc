"""The start of a tournament, as people type it."""

import asyncio
from datetime import datetime, timedelta
from random import Random
from unittest import mock
from zoneinfo import ZoneInfo

import discord
import pytest
from babel import Locale

from bot.features.tournaments.calendar import words
from bot.features.tournaments.calendar.typed_days import length_of_time
from bot.features.tournaments.calendar.typed_times import BadTime, Problem, read
from bot.words import time_zones
from bot.words.language import language, languages

ZONE = "America/New_York"  # whose clocks go forward on 14 March 2027, and back on 7 November


def at(local):
    return datetime.fromisoformat(f"2027-{local}").replace(tzinfo=ZoneInfo(ZONE)).timestamp()


NOW = at("01-15 15:00")  # a Friday

READINGS = {
    "en": {
        "01-15 15:20": "in 20 minutes|20 minutes|20m|in 20 min|In 20 Mins",
        "01-15 15:30": "in half an hour",
        "01-15 16:30": "in 1h30|in 1 hour 30|in 1 hour 30 minutes|in 90 minutes|in 1.5 hours",
        "01-15 17:00": "in 2h|2 hours|in two hours|22:00 UTC",
        "01-18 15:00": "in 3 days",
        "01-15 20:00": "friday 8pm|Fri 8 PM|8pm|8 p.m.|8pm friday|this friday at 8pm|tonight at 8|tonight 8pm|20:00|"
        "today at 8|every friday 8pm|fridays at 8pm|friday 8 in the evening|8pm EST|8pm edt|"
        "8pm ET|20h|２０：００|friday 20|2000",
        "01-15 20:30": "20:30|20.30|8.30pm|830pm|8:30 pm|20h30|half past 8 tonight|today 8:30|friday, 20:30|20:30:00",
        "01-16 00:00": "midnight|friday midnight|tonight at 12|24:00",
        "01-16 01:00": "tonight at 1|tonight 1am|friday night 1am|1am|01:00",
        "01-16 12:00": "noon|tomorrow 12pm|sat 12:00|12 noon tomorrow",
        "01-16 20:00": "tomorrow 8pm|tmrw 8pm|8pm tomorrow|saturday 20:00|16 jan 8pm|Jan 16th at 8pm|2027-01-16 20:00|"
        "1/16 8pm|16/1 8pm|saturday 16 jan 8pm|tomorrow night at 8|tomorrow evening 8",
        "01-17 20:00": "in 2 days at 8pm|the day after tomorrow 8pm",
        "01-20 19:00": "weds 7pm",
        "02-05 20:00": "friday 5 at 20:00|friday 5th 8pm|the 5th at 8pm",
        "01-15 17:00|01-16 02:00": "2h",
        "01-15 16:30|01-16 01:30|01-16 13:30": "1h30",
        "01-19 19:00": "tues 7pm|tuesday 7pm",
        "01-22 10:00": "friday 10am",
        "01-22 20:00": "next friday 8pm",
        "01-15 20:30|01-16 08:30": "8:30",
        "01-16 08:00|01-16 20:00": "tomorrow at 8|saturday 8|sat 8 o'clock",
        "01-16 20:00|01-23 20:00": "next saturday 8pm",
        "02-03 20:00|03-02 20:00": "2/3 8pm",
    },
    "es": {
        "01-15 15:20": "en 20 minutos|dentro de 20 minutos|in 20 minutes",
        "01-15 15:30": "en media hora",
        "01-15 17:00": "en 2h|en 120 minutos",
        "01-15 20:00": "viernes 20:00|el viernes a las 8 de la tarde|viernes a las 20|hoy 20h|viernes 8 p. m.|"
        "esta noche a las 8|friday 8pm|todos los viernes a las 20:00",
        "01-15 20:30": "a las 20:30|a las 20 y 30|20h30|a las 8 y media de la noche",
        "01-16 09:00": "mañana a las 9 de la mañana|sábado 9am|sabado 09:00",
        "01-19 20:00": "mar 20:00|martes 19 de enero a las 20:00",
        "01-16 20:00": "mañana en la noche a las 8",
        "01-17 20:00": "pasado mañana a las 20:00",
        "02-05 20:00": "el viernes 5 a las 20:00",
        "01-15 17:00|01-16 02:00": "2 horas",
        "03-04 20:00": "4 mar 20:00|4 de marzo a las 20:00",
        "01-16 08:00|01-16 20:00": "mañana a las 8",
    },
}

PROBLEMS = {
    Problem.UNREADABLE: "soon|25:00|20:75|13am|8pm CET|8pm IST|20:00 +2|in 20|monday 16 jan 8pm|8pm 9pm|march 8pm|"
    "@everyone|<t:x>|in 99999999999 years|0001-01-01 00:00|9999-12-31 24:00|in an hour and a half hour|next 8pm|"
    "saturday after next 8pm|friday 7-9pm|monday 5 at 8pm|8pm and 30",
    Problem.NO_TIME_OF_DAY: "friday|tomorrow|tonight|march 4|2027-03-04|16 jan",
    Problem.PAST: "today 2pm|14:30|yesterday 8pm|2 hours ago|jan 14 8pm|friday 2:30pm|<t:1700000000:R>",
    Problem.TOO_SOON: "in 10 seconds|now",
    Problem.TOO_FAR: "in 61 days|june 1 8pm",
    Problem.SKIPPED_BY_THE_CLOCKS: "march 14 2:30am",
}


def outcome(code, typed, now=NOW, zone=ZONE):
    try:
        return read([language(code)], typed, now, zone)
    except BadTime as error:
        return error.problem


@pytest.mark.parametrize("code", READINGS)
def test_a_start_is_read_as_it_was_meant(code):
    meant = {
        typed: [at(local) for local in times.split("|")]
        for times, phrases in READINGS[code].items()
        for typed in phrases.split("|")
    }
    assert {typed: found for typed, times in meant.items() if (found := outcome(code, typed)) != times} == {}


@pytest.mark.parametrize("problem", PROBLEMS)
def test_a_start_that_gives_no_time_names_the_cause(problem):
    found = {typed: outcome("en", typed) for typed in PROBLEMS[problem].split("|")}
    assert {typed: other for typed, other in found.items() if other is not problem} == {}


def test_only_a_time_of_day_needs_the_servers_zone():
    assert outcome("en", "in 20 minutes", zone=None) == [NOW + 1200]
    assert outcome("en", f"<t:{int(NOW) + 600}:F>", zone=None) == [NOW + 600]
    assert outcome("en", "22:00 utc", zone=None) == [NOW + 7200]
    assert outcome("en", "friday 8pm", zone=None) is Problem.NO_ZONE
    assert outcome("en", "soonish 8pm", zone=None) is Problem.UNREADABLE


def test_a_time_that_the_clocks_show_twice_is_a_question_with_two_labels():
    first, second = outcome("en", "nov 7 1:30am", now=at("11-01 12:00"))
    assert second - first == 3600
    assert words.local(language("en"), first, ZONE) != words.local(language("en"), second, ZONE)


def test_after_midnight_tonight_is_the_night_that_has_begun():
    for typed in ("tonight at 1", "friday night 1am"):
        assert outcome("en", typed, now=at("01-16 00:30")) == [at("01-16 01:00")]


def test_a_date_in_january_typed_in_december_is_next_years():
    assert outcome("en", "jan 15 3pm", now=NOW - 20 * 86400) == [NOW]


@pytest.mark.parametrize("_", languages().values(), ids=languages())
def test_the_examples_and_every_suggestion_can_be_typed_back(_):
    advice = words.objection(_, BadTime(Problem.UNREADABLE), None)
    examples = advice.split("`")[1::2]
    assert [outcome(_.code, example) for example in examples] == [
        [NOW + 1200],
        [at("01-15 20:00")],
        [at("01-15 20:30")],
    ]
    for typed in ("", "8:30", *examples):
        entries = asyncio.run(words.suggestions(_, [_], typed, NOW, ZONE))
        assert entries
        for label, value in entries:
            assert len(label) <= 100
            assert len(outcome(_.code, value)) == 1
            assert outcome(_.code, label) == outcome(_.code, value)


def test_a_weekday_and_a_time_come_out_on_that_day_at_that_time_in_any_zone():
    rng = Random(26)
    zones = [zone for listed in time_zones.by_offset(NOW).values() for zone in listed]
    for _ in range(300):
        zone, now = rng.choice(zones), NOW + rng.uniform(0, 365 * 86400)
        wanted = datetime.fromtimestamp(now + rng.uniform(300, 6.9 * 86400), ZoneInfo(zone)).replace(second=0)
        typed = wanted.strftime(rng.choice(["%A %H:%M", "%a %I:%M%p", "%I.%M %p on %A", "%d %B %H:%M"]))
        assert int(wanted.timestamp()) in outcome("en", typed, now, zone), (typed, zone, now)


def test_every_language_of_discord_can_be_a_reader():
    for locale in discord.Locale:
        reader = mock.Mock(wraps=language("en"), locale=Locale.parse(locale.value, sep="-"))
        assert length_of_time([reader], "20 minutes", or_days=False) == timedelta(minutes=20), locale
