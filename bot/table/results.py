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


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def shown(self) -> int:
        """A cautious estimate, on a scale where a newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


def with_absences(table: Table) -> Table:
    """Note who is out, and in what order. Someone who comes back is in again."""
    players, last = [], max((player.out for player in table.players), default=0)
    for player in table.players:
        seat = table.seat(player.colour)
        if seat.user == player.person and seat.present and not player.resigned:
            player = replace(player, out=0) if player.out else player
        elif not player.out:
            player = replace(player, out=last + 1, ratable=player.ratable and player.entered)
        players.append(player)
    return table if tuple(players) == table.players else replace(table, players=tuple(players))


def sides_playing(table: Table) -> set[Colour]:
    """Those with a person in them."""
    return {table.side(player.colour) for player in table.players if not player.out}


def _left_at(players: Iterable[Player]) -> int:
    """When the last of them dropped out, or 0 if any is still in."""
    entered = [player.out for player in players if not player.no_show]
    return max(entered) if entered and all(entered) else 0


def places(table: Table) -> dict[Colour, int]:
    """Each colour's place in a finished game, best first: by squares to go, and then those who dropped out.

    In a tournament, a colour whose person never played comes last of all.
    """
    game, playing = table.started, sides_playing(table)

    def key(side: Colour) -> tuple[bool, bool, int, bool, int]:
        own = [player for player in table.players if table.side(player.colour) is side]
        no_show = table.tournament_slot is not None and all(player.no_show for player in own)
        left_at, outlasted = _left_at(own), table.conceded_to is not None and side in playing
        return no_show, left_at > 0, -left_at, not outlasted, side_to_go(game.rules, game.board, side)

    keys = {side: key(side) for side in map(table.side, game.colours)}
    ordered = sorted(game.colours, key=lambda colour: (keys[table.side(colour)], table.side(colour)))
    return {colour: 1 + sum(other < keys[table.side(colour)] for other in keys.values()) for colour in ordered}


def winners(table: Table) -> tuple[Colour, ...]:
    """Mostly one side. Two can be level when the colour that got Home had dropped out, or time ran out."""
    return tuple(c for c, place in places(table).items() if place == 1) if table.status is Status.FINISHED else ()


def points(table: Table) -> dict[Colour, int]:
    return scores(table.rules, table.started.board, winners(table)[0]) if table.rules.points else {}


def with_series(table: Table) -> Table:
    series, won, scored = table.series, winners(table), points(table)
    wins = tuple(series.wins[colour] + (colour in won) for colour in COLOURS)
    total = tuple(series.points[colour] + scored.get(colour, 0) for colour in COLOURS)
    return replace(table, series=replace(series, wins=wins, points=total))


def _rated_as(
    sides: Mapping[Colour, list[Player]], ranks: Mapping[Colour, int], before: Mapping[int, Skill]
) -> dict[int, Skill]:
    """A computer partner stands in as a newcomer, so that one person is not taken for half a team."""
    if len(set(ranks.values())) == 1:
        return {}
    size = max(map(len, sides.values()))
    people = [[*(player.person for player in side), *[0] * (size - len(side))] for side in sides.values()]
    teams = [[MODEL.rating(*before.get(person, Skill())) for person in side] for side in people]
    after = MODEL.rate(teams, ranks=[float(ranks[side]) for side in sides])
    return {
        person: Skill(new.mu, new.sigma) for person, new in zip(chain(*people), chain(*after), strict=True) if person
    }


def rate(table: Table, before: Mapping[int, Skill]) -> dict[int, Skill]:
    """The new skills after a game that has ended. With no winner, those who stayed are level, and lose nothing."""
    if not table.rated:
        return {}
    sides: dict[Colour, list[Player]] = {}
    for player in table.players:
        if player.ratable and player.entered:
            sides.setdefault(table.side(player.colour), []).append(player)
    placed, last = places(table) if table.status is Status.FINISHED else {}, 1000
    ranks = {side: last - out if (out := _left_at(own)) else placed.get(side, 1) for side, own in sides.items()}
    after = _rated_as(sides, ranks, before)
    for side, own in sides.items():
        for player in own:
            old = before.get(player.person, Skill())
            if player.out and not _left_at(own):  # their partner played on
                after |= {p: s for p, s in _rated_as(sides, ranks | {side: last}, before).items() if p == player.person}
            elif not player.out and not placed and after.get(player.person, old).shown < old.shown:
                after[player.person] = old
    return after


def records(table: Table) -> dict[int, bool]:
    """Whose stats an ended game goes into, and whether as a win."""
    won, rated = winners(table), rate(table, {})
    counted = (p for p in table.players if p.dropped or (won and not p.out) or p.person in rated)
    return {player.person: player.colour in won and not player.out for player in counted if player.person}


def computer_faced(table: Table, person: int) -> Level | None:
    """The strongest of someone's opponents, if all of them were computers throughout."""
    own = table.player(person)
    if own is None or {table.side(player.colour) for player in table.players} != {table.side(own.colour)}:
        return None
    rivals = (table.seat(c).level for c in table.started.colours if c not in table.rules.side(own.colour))
    return max(rivals, key=list(Level).index)
