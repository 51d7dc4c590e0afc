"""Choosing a time zone in two steps: what the clock shows, and then a city that keeps that time all year."""

from bot.chat.controls import ControlId
from bot.chat.screens.message import Message, menu, option
from bot.words import time_zones
from bot.words.language import Language

CITIES_SHOWN = 4  # under each time


def clock_question(_: Language, now: float, west_id: ControlId, east_id: ControlId) -> Message:
    """Ask what time it is. A choice's value is an offset from UTC in minutes. There are too many for one menu."""
    options = {
        offset: option(
            time_zones.clock_now(_, zones[0], now),
            str(offset),
            note=", ".join(time_zones.city(_, zone) for zone in time_zones.nearest_first(_, zones)[:CITIES_SHOWN]),
        )
        for offset, zones in time_zones.by_offset(now).items()
    }
    return Message(
        _("### This server’s time zone\nWhat time is it there now?"),
        menu(_("The Americas and Hawaii"), west_id, (each for offset, each in options.items() if offset < 0)),
        menu(_("Europe, Africa, Asia and Oceania"), east_id, (each for offset, each in options.items() if offset >= 0)),
    )


def city_question(_: Language, now: float, offset: int, custom_id: ControlId) -> Message:
    """Ask which of the zones with an offset is meant. A choice's value is a zone's IANA name."""
    by_offset = time_zones.by_offset(now)
    nearest = min(by_offset, key=lambda each: abs(each - offset))  # the clocks may have changed since it was chosen
    options = [option(time_zones.city(_, zone), zone, note=time_zones.region(_, zone)) for zone in by_offset[nearest]]
    return Message(
        _("### This server’s time zone\nPick a city whose clocks show the same time as yours all year."),
        menu(_("City"), custom_id, sorted(options, key=lambda each: each.label)),
    )
