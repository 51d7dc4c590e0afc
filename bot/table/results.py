"""Who won and who lost: whoever drops out loses, whatever their colour then does."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.table.state import Player, Status, Table
from engine.board import COLOURS, Colour
from engine.computer.players import Level
from engine.scoring import scores, side_to_go

MODEL = PlackettLuce()
_LAST_RANK = 1000  # worse than any place; lower ranks are better


class Skill(NamedTuple):
    """A person's estimated strength (`mu`), and how uncertain that estimate is (`sigma`)."""

    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def shown(self) -> int:
        """The rating that players see: a cautious estimate, on a scale where a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def with_absences(table: Table) -> Table:
    """Note who is out, and in what order. Someone who comes back is in again."""
    players = []
    last = max((player.out for player in table.players), default=0)
    for player in table.players:
        seat = table.seat(player.colour)
        if seat.user == player.person and seat.present and not player.resigned:
            if player.out:
                player = replace(player, out=0)
        elif not player.out:
            player = replace(player, out=last + 1, ratable=player.ratable and player.entered)
        players.append(player)
    return table if tuple(players) == table.players else replace(table, players=tuple(players))


def sides_playing(table: Table) -> set[Colour]:
    """Return the sides that still have a person playing."""
    return {table.side(player.colour) for player in table.players if not player.out}


def _left_at(players: Iterable[Player]) -> int:
    """Return where the last of these players came in the order of dropping out, or 0 if any is still in."""
    entered = [player.out for player in players if not player.no_show]
    return max(entered) if entered and all(entered) else 0


def places(table: Table) -> dict[Colour, int]:
    """Return each colour's place in a finished game, best first.

    Colours are ordered by squares to go, and those who dropped out come after the rest. In a tournament, a colour whose
    person never played comes last of all.
    """
    game = table.started
    playing = sides_playing(table)

    def key(side: Colour) -> tuple[bool, bool, int, bool, int]:
        own = [player for player in table.players if table.side(player.colour) is side]
        no_show = table.tournament_slot is not None and all(player.no_show for player in own)
        left_at = _left_at(own)
        outlasted = table.conceded_to is not None and side in playing
        return no_show, left_at > 0, -left_at, not outlasted, side_to_go(game.rules, game.board, side)

    keys = {side: key(side) for side in map(table.side, game.colours)}
    ordered = sorted(game.colours, key=lambda colour: (keys[table.side(colour)], table.side(colour)))
    return {colour: 1 + sum(other < keys[table.side(colour)] for other in keys.values()) for colour in ordered}


def winners(table: Table) -> tuple[Colour, ...]:
    """Return the colours in first place, or none unless the game is finished.

    They are usually one side. Two sides can be level when the colour that got Home had dropped out, or time ran out.
    """
    if table.status is not Status.FINISHED:
        return ()
    return tuple(colour for colour, place in places(table).items() if place == 1)


def points(table: Table) -> dict[Colour, int]:
    """Return each colour's score in a finished game, or nothing if it was not played for points."""
    return scores(table.rules, table.started.board, winners(table)[0]) if table.rules.points else {}


def with_series(table: Table) -> Table:
    """Return a finished table with its result added to the series' running score."""
    series = table.series
    won = winners(table)
    scored = points(table)
    wins = tuple(series.wins[colour] + (colour in won) for colour in COLOURS)
    total = tuple(series.points[colour] + scored.get(colour, 0) for colour in COLOURS)
    return replace(table, series=replace(series, wins=wins, points=total))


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
    """Return the new skills after a game has ended. With no winner, those who stayed are level, and lose nothing."""
    if not table.rated:
        return {}
    sides: dict[Colour, list[Player]] = {}
    for player in table.players:
        if player.ratable and player.entered:
            sides.setdefault(table.side(player.colour), []).append(player)
    placed = places(table) if table.status is Status.FINISHED else {}
    ranks = {}
    for side, own in sides.items():
        left_at = _left_at(own)
        ranks[side] = _LAST_RANK - left_at if left_at else placed.get(side, 1)
    after = _skills_for_ranks(sides, ranks, before)
    for side, own in sides.items():
        for player in own:
            old = before.get(player.person, Skill())
            if player.out and not _left_at(own):  # their partner played on
                as_if_last = _skills_for_ranks(sides, ranks | {side: _LAST_RANK}, before)
                if player.person in as_if_last:
                    after[player.person] = as_if_last[player.person]
            elif not player.out and not placed and after.get(player.person, old).shown < old.shown:
                after[player.person] = old
    return after


def records(table: Table) -> dict[int, bool]:
    """Return the people whose stats an ended game goes into, each with whether it counts as a win."""
    won = winners(table)
    rated = rate(table, {})
    counted = (
        player for player in table.players if player.dropped or (won and not player.out) or player.person in rated
    )
    return {player.person: player.colour in won and not player.out for player in counted if player.person}


def computer_faced(table: Table, person: int) -> Level | None:
    """Return the level of a person's strongest opponent, if all of them were computers throughout."""
    own = table.player(person)
    if own is None or {table.side(player.colour) for player in table.players} != {table.side(own.colour)}:
        return None
    own_side = table.rules.side(own.colour)
    rivals = (table.seat(colour).level for colour in table.started.colours if colour not in own_side)
    return max(rivals, key=list(Level).index)
