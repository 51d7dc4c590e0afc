"""What a game that has ended does to its players' records and ratings."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.table.state import Seat, Status, Table
from engine.scoring import standings

MODEL = PlackettLuce()
LAST = 9


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def shown(self) -> int:
        """A cautious estimate, on a scale where a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def placings(table: Table) -> dict[tuple[int, int], list[Seat]]:
    """The entrants, grouped by place and side. Whoever left or forfeited comes last, on their own."""
    game, groups = table.started, defaultdict(list)
    places = standings(game.rules, game.board)
    for colour in game.colours:
        seat = table.seat(colour)
        if seat.entrant is None:
            continue
        if seat.user != seat.entrant or colour in table.forfeits:
            groups[LAST, int(colour)].append(seat)
        else:
            place = places[colour] if table.status is Status.FINISHED else 1
            groups[place, int(min(game.rules.side(colour)))].append(seat)
    return dict(groups)


def _counts_for_rating(table: Table) -> bool:
    places = [place for place, _side in placings(table)]
    return table.rated and len(places if table.status is Status.FINISHED else set(places)) > 1


def records(table: Table) -> dict[int, bool]:
    """Whose stats an ended game goes into, and whether as a win."""
    finished = table.status is Status.FINISHED
    groups = placings(table) if finished or _counts_for_rating(table) else {}
    return {s.entrant: finished and place == 1 for (place, _), seats in groups.items() for s in seats if s.entrant}


def rate(table: Table, before: Mapping[int, Skill]) -> dict[int, Skill]:
    """The new skills after a rated game. A computer partner stands in as a newcomer, so that one is not half a team."""
    if not _counts_for_rating(table):
        return {}
    groups = placings(table)
    size = max(map(len, groups.values()))
    sides = [[*(seat.entrant or 0 for seat in seats), *[0] * (size - len(seats))] for seats in groups.values()]
    teams = [[MODEL.rating(*before.get(person, Skill())) for person in side] for side in sides]
    after = zip(chain(*sides), chain(*MODEL.rate(teams, ranks=[float(place) for place, _ in groups])), strict=True)
    return {person: Skill(new.mu, new.sigma) for person, new in after if person}
