"""What a game's result does to its players' ratings."""

from collections.abc import Mapping
from itertools import chain
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.table.results import LAST_RANK, dropout_order, rated_sides, result_of
from bot.table.state import Player, Table
from engine.board import Colour

MODEL = PlackettLuce()


class Skill(NamedTuple):
    """A person's estimated strength (`mu`), and how uncertain that estimate is (`sigma`)."""

    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def shown(self) -> int:
        """The rating that players see: a cautious estimate, on a scale where a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def _skills_for_ranks(
    sides: Mapping[Colour, list[Player]], ranks: Mapping[Colour, int], before: Mapping[int, Skill]
) -> dict[int, Skill]:
    """Return the new skills if the sides finished in these ranks, or nothing if all are level.

    A computer partner stands in as a newcomer, so that one person is not taken for half a team.
    """
    if len(set(ranks.values())) == 1:
        return {}
    size = max(map(len, sides.values()))
    people = []
    for side in sides.values():
        computers = [0] * (size - len(side))
        people.append([player.person for player in side] + computers)
    teams = [[MODEL.rating(*before.get(person, Skill())) for person in side] for side in people]
    after = MODEL.rate(teams, ranks=[float(ranks[side]) for side in sides])
    return {
        person: Skill(new.mu, new.sigma) for person, new in zip(chain(*people), chain(*after), strict=True) if person
    }


def rate(table: Table, before: Mapping[int, Skill]) -> dict[int, Skill]:
    """Return the new skills after a game has ended. With no winner, those who stayed lose nothing."""
    result = result_of(table)
    sides = rated_sides(table, (placing.player for placing in result.placings))
    if not sides:
        return {}
    by_ranks = _skills_for_ranks(sides, result.ranks, before)
    after = {}
    for player in (placing.player for placing in result.placings if placing.rated and placing.player.person):
        side = table.side(player.colour)
        old = before.get(player.person, Skill())
        if player.out and not dropout_order(sides[side]):  # their partner played on
            new = _skills_for_ranks(sides, result.ranks | {side: LAST_RANK}, before)[player.person]
        else:
            new = by_ranks[player.person]
        spared = not player.out and not result.winners and new.shown < old.shown
        after[player.person] = old if spared else new
    return after
