"""Reads form 1, in which the engine's values were lists by position, as form 2. What it takes in never changes."""

from typing import Any

_VARIANTS = ("teams", "points", "quick", "head_start", "by_hand")


def _named(names: str, values: Any) -> dict[str, Any]:
    return dict(zip(names.split(), values, strict=True))


def turn(old: Any) -> dict[str, Any]:
    move = _named("colour card kind steps target before after", old[0])
    move["steps"] = [_named("pawn squares source landing end bumped", step) for step in move["steps"]]
    return {"move": move, "by": old[1], "hinted": old[2]}


def _players(old: Any) -> list[dict[str, Any]]:
    """A seat's entrant began the game there, and anyone else in it came later. It did not say who dropped out first."""
    players = []
    for seat in old["seats"] if old["game"] else ():
        away = seat["missed"] >= 2 and old["status"] == "playing"
        for person in dict.fromkeys(each for each in (seat["entrant"], seat["user"]) if each is not None):
            began, here, lost = person == seat["entrant"], person == seat["user"], seat["colour"] in old["forfeits"]
            entered, out = seat["seen"] > 0 or seat["rating"] is not None, 1 if lost or not here else 2 * away
            ratable = old["rated"] and (began or seat["unconfirmed"]) and (entered or not out)
            player = {"person": person, "colour": seat["colour"], "ratable": ratable, "entered": entered, "out": out}
            players.append(player | {"resigned": lost, "pauses": 0, "rating": seat["rating"] if began else None})
    return players


def state(old: Any) -> dict[str, Any]:
    """The clock and the history take their fields from the old table, and leave the rest."""
    edition, guild, seats = old["options"]["rules"], old["guild"], {seat["colour"]: seat for seat in old["seats"]}
    rules = {"name": edition["name"], "variants": [name for name in _VARIANTS if edition[name]]}
    if game := old["game"] and _named("rules board turn deck hands", old["game"]):
        game |= {"rules": rules, "deck": _named("seed pile discards shuffles", game["deck"])}
    place = {"place": "channel" if guild else "dm", "channel": old["channel"], "server": guild or None}
    series = {key: [seats[colour][key] if colour in seats else 0 for colour in range(4)] for key in ("wins", "points")}
    pace, pauser = old["options"]["pace"], seats.get(old["paused_by"], {}).get("user")
    paused = old["paused"] and any(seat["user"] and seat["missed"] < 2 for seat in old["seats"])  # and not deserted
    voters = [seats[colour]["user"] for colour in old["votes_to_end"] if seats[colour]["user"]]
    table = old | {
        "venue": place | {"permitted": not old["muted"]},
        "names": [],
        "options": old["options"] | {"rules": rules},
        "clock": old | {"pace": pace, "used": 0, "paused": paused, "paused_by": pauser if paused else None},
        "players": _players(old),
        "conceded_to": None,
        "notice": None,
        "game": game,
        "series": series | {"number": old["series"]},
        "votes": {"to_end": voters, "for_pace": [], "pace": pace, "asked": 0},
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
