"""Reads form 1, in which the engine's values were lists by position, as form 2. What it takes in never changes."""

from typing import Any

_VARIANTS = ("teams", "points", "quick", "head_start", "by_hand")


def _named(names: str, values: Any) -> dict[str, Any]:
    return dict(zip(names.split(), values, strict=True))


def turn(old: Any) -> dict[str, Any]:
    move = _named("colour card kind steps target before after", old[0])
    move["steps"] = [_named("pawn squares source landing end bumped", step) for step in move["steps"]]
    return {"move": move, "by": old[1], "hinted": old[2]}


def state(old: Any) -> dict[str, Any]:
    """The clock and the history take their fields from the old table, and leave the rest."""
    edition, guild, seats = old["options"]["rules"], old["guild"], {seat["colour"]: seat for seat in old["seats"]}
    rules = {"name": edition["name"], "variants": [name for name in _VARIANTS if edition[name]]}
    if game := old["game"] and _named("rules board turn deck hands", old["game"]):
        game |= {"rules": rules, "deck": _named("seed pile discards shuffles", game["deck"])}
    place, reach = "channel" if guild else "dm", "answers" if old["muted"] else "posts"
    series = {key: [seats[colour][key] if colour in seats else 0 for colour in range(4)] for key in ("wins", "points")}
    table = old | {
        "venue": {"place": place, "channel": old["channel"], "server": guild or None, "reach": reach},
        "options": old["options"] | {"rules": rules},
        "clock": old,
        "game": game,
        "series": series | {"number": old["series"]},
        "votes": {"to_end": old["votes_to_end"]},
        "history": old | {"recent": [turn(each) for each in old["recent"]]},
    }
    return {"face": old["face"], "table": table}


def posts(old: Any) -> object:
    pending = old["pending"] and {"secret": old["pending"][1], "issued": 0, "interaction": old["pending"][0]}
    return old | {"pending": pending, "hook": old["hook"] and _named("secret issued", old["hook"])}
