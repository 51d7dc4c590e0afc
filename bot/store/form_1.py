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
    place = {"place": "channel" if guild else "dm", "channel": old["channel"], "server": guild or None}
    series = {key: [seats[colour][key] if colour in seats else 0 for colour in range(4)] for key in ("wins", "points")}
    table = old | {
        "venue": place | {"permitted": not old["muted"]},
        "names": [],
        "options": old["options"] | {"rules": rules},
        "clock": old,
        "game": game,
        "series": series | {"number": old["series"]},
        "votes": {"to_end": old["votes_to_end"]},
        "history": old | {"recent": [turn(each) for each in old["recent"]]},
    }
    return {"face": old["face"], "table": table}


def posts(old: Any) -> object:
    token = old["hook"] and _named("secret issued", old["hook"])
    return old | {
        "board": old["message"] and {"id": old["message"], "at": token["issued"] if token else 0, "token": token},
        "ping": old["nudge"] and {"id": old["nudge"], "at": 0},
        "called": old["turns"] if old["pinged"] >= 0 else -1,
        "reminded": old["turns"] if old["nudge"] else -1,
        "trash": [{"id": message, "at": 0} for message in old["trash"]],
        "pending": [_named("interaction secret issued", [*old["pending"], 0])] if old["pending"] else [],
    }
