"""A season's arithmetic: what a place in a tournament is worth, and the table that those add up to."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from bot.features.tournaments.pairing import Standing

POINTS = (10, 7, 5, 3)  # for the first places
FOR_PLAYING = 1  # for any other


class Row(NamedTuple):
    """One person's line in a season's table."""

    place: int
    person: int
    points: int
    titles: int
    played: int  # tournaments


class Tally:
    """A season's totals, from the standings of its tournaments, the oldest first."""

    def __init__(self, tournaments: Iterable[Sequence[Standing]]) -> None:
        self.tournaments = 0
        self._rows: dict[int, Row] = {}  # by person, in the order in which they reached their totals
        for standings in tournaments:
            self._add(standings)

    def _add(self, standings: Sequence[Standing]) -> None:
        """Count a tournament for everyone who played a game in it, and has not asked to be forgotten."""
        self.tournaments += 1
        for index, standing in enumerate(each for each in standings if each.games):
            if standing.person > 0:
                old = self._rows.pop(standing.person, Row(0, standing.person, 0, 0, 0))
                points = POINTS[index] if index < len(POINTS) else FOR_PLAYING
                self._rows[standing.person] = old._replace(
                    points=old.points + points, titles=old.titles + (index == 0), played=old.played + 1
                )

    def table(self, unlisted: Collection[int] = ()) -> list[Row]:
        """Return the rows by points, then by titles, and then by who got there first."""
        listed = [row for row in self._rows.values() if row.person not in unlisted]
        listed.sort(key=lambda row: (-row.points, -row.titles))
        return [row._replace(place=place) for place, row in enumerate(listed, 1)]


class Title(NamedTuple):
    """Who won a tournament or a season, and when."""

    champion: int | None
    when: float
    season: int | None = None  # its number, if it was a season that they won


class Season(NamedTuple):
    """A season's table and its titles."""

    number: int
    open: bool
    tournaments: int
    table: Sequence[Row]
    titles: Sequence[Title]  # of its latest tournaments, and of the seasons before it
