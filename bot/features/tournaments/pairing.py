"""A tournament's arithmetic: who sits with whom, what a place is worth, and the standings."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from bot.table.marks import Person
from bot.table.state import MAX_SEATS, Player, Status, Table
from engine.board import to_go

WIN = 12  # it divides evenly by the gaps between places at every size of table, and by two again for a tie
NO_SHOW_LEAD = -1000  # worse than any that a game can give


@dataclass(frozen=True, slots=True)
class Score:
    """What one person takes from one table."""

    place: int
    points: int
    lead: int = 0  # in squares, over the average of the others there


@dataclass(frozen=True, slots=True)
class Heat:
    """One table of one round."""

    round: int
    people: tuple[Person, ...]  # the first of them goes first
    final: bool = False
    game: int | None = None
    thread: int | None = None
    scores: tuple[Score, ...] = ()  # in the order of the people, once it is over


class Standing(NamedTuple):
    person: int
    points: int
    lead: int


def table_sizes(people: int) -> list[int]:
    """As few tables as will hold them, as even as can be, and the largest first."""
    tables = -(-people // MAX_SEATS)
    return [people // tables + (n < people % tables) for n in range(tables)]


def seat(ranked: Sequence[int], earlier: Sequence[Heat], number: int, with_final: bool) -> list[Heat]:
    """From the top down. The first turn goes to whoever has had it least, and of those to the lowest."""
    firsts, waiting, heats = Counter(heat.people[0] for heat in earlier), iter(ranked), list[Heat]()
    for size in table_sizes(len(ranked)):
        people = sorted(islice(waiting, size), key=lambda person: (firsts[person], -ranked.index(person)))
        heats.append(Heat(number, tuple(people), final=with_final and not heats))
    return heats


def points(place: int, sharing: int, size: int) -> int:
    """From `WIN` down to nothing in even steps, so every table averages half of it. A tie shares its places' points."""
    return WIN * (2 * (size - place) - (sharing - 1)) // (2 * (size - 1))


def level(size: int) -> tuple[Score, ...]:
    """For a table that could not be played."""
    return (Score(1, points(1, size, size)),) * size


def without_points_if_unplayed(heats: Sequence[Heat], number: int) -> tuple[Heat, ...]:
    """Take back a round's points if none of its tables could be played. They only keep a table level with the rest."""
    if any(heat.scores != level(len(heat.people)) for heat in heats if heat.round == number):
        return tuple(heats)
    return tuple(
        replace(heat, scores=(Score(1, 0),) * len(heat.people)) if heat.round == number else heat for heat in heats
    )


def scores(table: Table, people: Sequence[int]) -> tuple[Score, ...]:
    """However it ended: by squares to go, then those who dropped out, the first of them lowest.

    Someone who never played, or has been forgotten, comes last with nothing.
    """
    size, board = len(people), table.started.board
    if table.status is Status.ABANDONED and not any(player.entered or player.out for player in table.players):
        return level(size)
    played = {p.person: p for p in table.players if p.person in people and not p.no_show}
    keys = {person: (p.out > 0, -p.out or to_go(board, p.colour)) for person, p in played.items()}
    total = sum(to_go(board, colour) for colour in table.started.colours)

    def score(player: Player) -> Score:
        key, left = keys[player.person], to_go(board, player.colour)
        place, lead = 1 + sum(other < key for other in keys.values()), round((total - left) / (size - 1) - left)
        sharing = sum(other == key for other in keys.values())
        return Score(place, points(place, sharing, size), min(lead, 0) if player.out else lead)

    return tuple(score(played[person]) if person in played else Score(size, 0, NO_SHOW_LEAD) for person in people)


def standings(by_lot: Iterable[int], heats: Sequence[Heat]) -> list[Standing]:
    """By points, then by lead, then by lot. But those who scored in the final take the top places, in its order."""
    won, lead, in_final = Counter[int](), Counter[int](), {}
    for heat in heats:
        for person, score in zip(heat.people, heat.scores, strict=False):
            won[person] += score.points
            lead[person] += score.lead
            if heat.final and score.points:
                in_final[person] = score.place
    ranked = sorted(by_lot, key=lambda p: (in_final.get(p, MAX_SEATS), -won[p], -lead.get(p, NO_SHOW_LEAD)))
    return [Standing(person, won[person], lead[person]) for person in ranked]
