"""Convert stored form 1, in which the engine's values were lists by position, to form 2. Form 1 never changes."""

from typing import Any

_VARIANTS = ("teams", "points", "quick", "head_start", "by_hand")


def _named(names: str, values: Any) -> dict[str, Any]:
    """Return a list of values as a dict, under these space-separated names."""
    return dict(zip(names.split(), values, strict=True))


def turn(old: Any) -> dict[str, Any]:
    """Convert one turn of a game's log."""
    move = _named("colour card kind steps target before after", old[0])
    move["steps"] = [_named("pawn squares source landing end bumped", step) for step in move["steps"]]
    return {"move": move, "by": old[1], "hinted": old[2]}


def _players(old: Any) -> list[dict[str, Any]]:
    """Work out a game's players from its seats.

    A seat's entrant began the game there, and anyone else in it came later. Form 1 did not say who dropped out first.
    """
    if not old["game"]:
        return []
    players = []
    for seat in old["seats"]:
        away = seat["missed"] >= 2 and old["status"] == "playing"
        for person in dict.fromkeys(each for each in (seat["entrant"], seat["user"]) if each is not None):
            began = person == seat["entrant"]
            here = person == seat["user"]
            lost = seat["colour"] in old["forfeits"]
            entered = seat["seen"] > 0 or seat["rating"] is not None
            if lost or not here:
                out = 1
            elif away:
                out = 2
            else:
                out = 0
            ratable = old["rated"] and (began or seat["unconfirmed"]) and (entered or not out)
            player = {"person": person, "colour": seat["colour"], "ratable": ratable, "entered": entered, "out": out}
            players.append(player | {"resigned": lost, "pauses": 0, "rating": seat["rating"] if began else None})
    return players


def state(old: Any) -> dict[str, Any]:
    """Convert a game's state.

    The clock and the history are given the whole old table: they read their own fields from it, and ignore the rest.
    """
    edition = old["options"]["rules"]
    guild = old["guild"]
    seats = {seat["colour"]: seat for seat in old["seats"]}
    rules = {"name": edition["name"], "variants": [name for name in _VARIANTS if edition[name]]}
    game = old["game"]
    if game:
        game = _named("rules board turn deck hands", game)
        game |= {"rules": rules, "deck": _named("seed pile discards shuffles", game["deck"])}
    place = {"place": "channel" if guild else "dm", "channel": old["channel"], "server": guild or None}
    series = {key: [seats[colour][key] if colour in seats else 0 for colour in range(4)] for key in ("wins", "points")}
    pace = old["options"]["pace"]
    pauser = seats.get(old["paused_by"], {}).get("user")
    attended = any(seat["user"] and seat["missed"] < 2 for seat in old["seats"])
    paused = old["paused"] and attended  # form 1 also marked a deserted game as paused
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
    """Convert the record of a game's messages."""
    token = old["hook"] and _named("secret issued", old["hook"])
    return old | {
        "board": old["message"] and {"id": old["message"], "at": token["issued"] if token else 0, "token": token},
        "ping": old["nudge"] and {"id": old["nudge"], "at": 0},
        "called": old["turns"] if old["pinged"] >= 0 else -1,
        "reminded": old["turns"] if old["nudge"] else -1,
        "trash": [{"id": message, "at": 0} for message in old["trash"]],
        "pending": [_named("interaction secret issued", [*old["pending"], 0])] if old["pending"] else [],
    }
