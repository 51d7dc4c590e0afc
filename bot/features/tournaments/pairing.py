"""A tournament's arithmetic: who sits with whom, what a place is worth, and the standings."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

from bot.table.marks import Person
from bot.table.results import Finish, result_of
from bot.table.state import MAX_SEATS, Player, Status, Table
from engine.board import to_go

WIN = 12  # points for first place; at 2, 3 or 4 seats, every place and every tie is then worth a whole number
NO_SHOW_LEAD = -1000  # worse than any lead that a game can give


@dataclass(frozen=True, slots=True)
class Score:
    """What one person takes from one table."""

    place: int
    points: int
    lead: int = 0  # how many squares nearer Home they ended than the average of the others at the table


@dataclass(frozen=True, slots=True)
class Heat:
    """One table of one round."""

    round: int
    people: tuple[Person, ...]  # the first of them goes first
    final: bool = False
    game: int | None = None
    thread: int | None = None
    scores: tuple[Score, ...] = ()  # in the order of the people, once it is over
    cut_short: bool = False  # its game ended with no winner


class Standing(NamedTuple):
    """One person's totals over the rounds so far."""

    person: int
    points: int
    lead: int
    games: int = 0  # those with a result, that they turned up for
    missed: int = 0  # those that they did not turn up for
    final_place: int | None = None  # if they scored in the final


def table_sizes(people: int) -> list[int]:
    """Return the sizes of the fewest tables that hold so many people, as even as can be, the largest first."""
    tables = math.ceil(people / MAX_SEATS)
    size, left_over = divmod(people, tables)
    return [size + 1] * left_over + [size] * (tables - left_over)


def _at_smallest(tables: Sequence[Sequence[int]]) -> set[int]:
    """Return the people at the smallest of a round's tables, or nobody if they are all one size."""
    smaller = [table for table in tables if len(table) < max(map(len, tables))]
    return {person for table in smaller for person in table}


def _spare_from_smallest(tables: list[list[int]], had_it: set[int], points: Mapping[int, int]) -> None:
    """Swap each person who would have a smallest table twice running with the nearest above them who would not.

    The two may be one win apart. Where most people sit at smallest tables, that would undo seating by standing, so
    they have to be level.
    """
    at_smallest = _at_smallest(tables)
    allowed_gap = WIN if 2 * len(at_smallest) <= sum(map(len, tables)) else 0
    seats = [(table, place) for table in tables for place in range(len(table))]
    larger = [(table, place) for table, place in seats if table[place] not in at_smallest | had_it]
    for table, place in reversed(seats):  # the lowest first, since they have the fewest to swap with
        if larger and table[place] in at_smallest & had_it:
            other_table, other_place = larger[-1]
            if points[other_table[other_place]] - points[table[place]] <= allowed_gap:
                table[place], other_table[other_place] = other_table[other_place], table[place]
                larger.pop()


def seat(ranked: Sequence[Standing], earlier: Sequence[Heat], number: int, with_final: bool) -> list[Heat]:
    """Return the heats of round `number`, filled from the top of the ranking down. The final goes by that alone.

    At each table, whoever has gone first least often goes first; among equals, the lowest ranked.
    """
    order = [standing.person for standing in ranked]
    waiting = iter(order)
    tables = [list(islice(waiting, size)) for size in table_sizes(len(order))]
    had_smallest = _at_smallest([heat.people for heat in earlier if heat.round == number - 1])
    points = {standing.person: standing.points for standing in ranked}
    _spare_from_smallest(tables[1:] if with_final else tables, had_smallest, points)
    times_first = Counter(heat.people[0] for heat in earlier)
    for table in tables:
        table.sort(key=lambda person: (times_first[person], -order.index(person)))
    return [Heat(number, tuple(table), final=with_final and index == 0) for index, table in enumerate(tables)]


def points(place: int, sharing: int, size: int) -> int:
    """Return the points for a place that `sharing` people hold at a table of `size`.

    Points fall from `WIN` to nothing in even steps, so every table averages half of `WIN`. People who tie share the
    points of the places that they fill.
    """
    return WIN * (2 * (size - place) - (sharing - 1)) // (2 * (size - 1))


def unplayed_scores(size: int) -> tuple[Score, ...]:
    """Return the scores of a table that could not be played: everyone ties for first."""
    return (Score(1, points(1, size, size)),) * size


def without_points_if_unplayed(heats: Sequence[Heat], number: int) -> tuple[Heat, ...]:
    """Take back a round's points if none of its tables could be played.

    An unplayed table gets points only to keep its people level with those who did play.
    """
    if any(heat.scores != unplayed_scores(len(heat.people)) for heat in heats if heat.round == number):
        return tuple(heats)
    return tuple(
        replace(heat, scores=(Score(1, 0),) * len(heat.people)) if heat.round == number else heat for heat in heats
    )


def scores(table: Table, people: Sequence[int]) -> tuple[Score, ...]:
    """Return each person's score from an ended game, however it ended.

    Someone who never played, or has been forgotten, comes last with nothing. So does everyone, if all went away.
    """
    size = len(people)
    board = table.started.board
    if table.status is Status.ABANDONED and not any(player.entered or player.out for player in table.players):
        return unplayed_scores(size)
    result = result_of(table)
    played = {player.person: player for player in table.players if player.person in people and not player.no_show}
    total_to_go = sum(to_go(board, colour) for colour in table.started.colours)
    ranks = [result.places[player.colour] for player in played.values()]

    def score(player: Player) -> Score:
        if result.finish is Finish.DESERTED:
            return Score(size, 0)
        rank = result.places[player.colour]
        place = 1 + sum(other < rank for other in ranks)
        own_to_go = to_go(board, player.colour)
        lead = round((total_to_go - own_to_go) / (size - 1) - own_to_go)
        return Score(place, points(place, ranks.count(rank), size), min(lead, 0) if player.out else lead)

    return tuple(score(played[person]) if person in played else Score(size, 0, NO_SHOW_LEAD) for person in people)


def standings(by_lot: Iterable[int], heats: Sequence[Heat]) -> list[Standing]:
    """Rank people by points, then by lead, then by lot. Those who scored in the final come first, in its order."""
    won = Counter[int]()
    lead = Counter[int]()
    results = Counter[tuple[int, bool]]()  # by person, and whether they turned up
    place_in_final: dict[int, int] = {}
    for heat in heats:
        for person, score in zip(heat.people, heat.scores, strict=False):
            won[person] += score.points
            lead[person] += score.lead
            results[person, score.lead != NO_SHOW_LEAD] += 1
            if heat.final and score.points:
                place_in_final[person] = score.place

    def rank(person: int) -> tuple[int, int, int]:
        return place_in_final.get(person, MAX_SEATS), -won[person], -lead.get(person, NO_SHOW_LEAD)

    return [
        Standing(
            person, won[person], lead[person], results[person, True], results[person, False], place_in_final.get(person)
        )
        for person in sorted(by_lot, key=rank)
    ]
