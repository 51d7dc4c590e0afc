"""The time zones that a server can choose from, and their names."""

from collections import defaultdict
from datetime import datetime
from zoneinfo import ZoneInfo

from babel.core import get_global
from babel.dates import format_time, get_timezone_gmt, get_timezone_location, get_timezone_name
from babel.languages import get_official_languages

from bot.words.language import Language


def _local(zone: str, now: float) -> datetime:
    return datetime.fromtimestamp(now, ZoneInfo(zone))


def by_offset(now: float) -> dict[int, list[str]]:
    """Return the zones on offer by how many minutes they are ahead of UTC now, from west to east.

    They are CLDR's list for Windows, which has one well-known city for each set of clock changes.
    """
    with_a_city = {str(zone) for zone in get_global("windows_zone_mapping").values() if not zone.startswith("Etc/")}
    zones = defaultdict(list)
    for zone in sorted(with_a_city | {"UTC"}):
        offset = _local(zone, now).utcoffset()
        zones[int(offset.total_seconds()) // 60 if offset else 0].append(zone)
    return dict(sorted(zones.items()))


def nearest_first(_: Language, zones: list[str]) -> list[str]:
    """Return zones with those first where the language is an official one."""
    territories = get_global("zone_territories")
    return sorted(
        zones,
        key=lambda zone: _.locale.language not in get_official_languages(territories.get(zone, "ZZ"), de_facto=True),
    )


def city(_: Language, zone: str) -> str:
    """Return the city that a zone goes by."""
    return zone if zone == "UTC" else get_timezone_location(ZoneInfo(zone), _.locale, return_city=True)


def region(_: Language, zone: str) -> str:
    """Return a zone's name in words, such as "Central European Time"."""
    is_greenwich = zone in ("UTC", "Atlantic/Reykjavik", "Africa/Sao_Tome")  # which have no name for the whole year
    return get_timezone_name(ZoneInfo(zone), zone_variant="standard" if is_greenwich else "generic", locale=_.locale)


def clock_now(_: Language, zone: str, now: float) -> str:
    """Return what a clock in a zone shows now, with its offset: "14:05 · GMT+01:00"."""
    local = _local(zone, now)
    return f"{format_time(local, 'HH:mm', locale=_.locale)} · {get_timezone_gmt(local, locale=_.locale)}"
