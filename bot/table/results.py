"""The one result of a game: who played whom, the places, and whom it counts for. Whoever drops out cannot win.

Everything that tells of a result reads `result_of`: the question before resigning or ending, the final message, stats,
ratings, a tournament's points and the record.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from bot.table.state import Ending, Player, Status, Table
from engine.board import COLOURS, Colour
from engine.computer.players import Level
from engine.scoring import scores, side_to_go

LAST_RANK = 1000  # worse than any place; lower ranks are better


class Finish(Enum):
    """How a game was decided."""

    HOME = auto()
    DROPOUT_HOME = auto()  # the colour that got Home had dropped out, so the nearest of the others won
    CONCEDED = auto()
    TIME_UP = auto()  # the nearest to Home won when a tournament's round ran out
    DESERTED = auto()  # everyone went away, and the order of their time-outs decides nothing
    NO_WINNER = auto()


class Outcome(StrEnum):
    """What a game was for one person. Records hold these names."""

    WON = "won"
    PLACED = "placed"  # neither the winner nor last
    LOST = "lost"
    NONE = "none"  # it is not in their stats


class Placing(NamedTuple):
    """One person's part in a result."""

    player: Player
    outcome: Outcome
    place: int  # among the sides
    outlasted: tuple[Player, ...]  # if they dropped out, the opponents who did so first and rank below them
    rated: bool

    @property
    def counted(self) -> bool:
        return self.outcome is not Outcome.NONE

    def is_ahead_of(self, other: "Placing") -> bool:
        """Return whether this person did better than an opponent. Of two dropouts, the later to go did."""
        if other.player.out:
            return not self.player.out or self.player.out > other.player.out
        return not self.player.out and self.place < other.place


class Result(NamedTuple):
    finish: Finish
    sides: int  # how many there were
    places: dict[Colour, int]  # best first
    winners: tuple[Colour, ...]  # usually one side, but two can be level
    conceders: tuple[Player, ...]
    holders: dict[Colour, Player]  # whose place each colour's is. A colour that is missing was a computer's
    placings: tuple[Placing, ...]
    ranks: dict[Colour, int]  # of the sides that have rated people

    def of(self, person: int) -> Placing | None:
        """Return a person's placing, or None if they had no seat."""
        return next((placing for placing in self.placings if placing.player.person == person), None)

    @property
    def counted(self) -> list[Placing]:
        """The placings that go into people's records, in the order of their ids."""
        placings = (placing for placing in self.placings if placing.counted and placing.player.person)
        return sorted(placings, key=lambda placing: placing.player.person)

    @property
    def dropouts(self) -> list[Placing]:
        """The placings of those who take a result for having dropped out."""
        return [placing for placing in self.placings if placing.player.dropped]


def with_absences(table: Table) -> Table:
    """Note who is out, and in what order. Someone who comes back is in again."""
    players = []
    last = max((player.out for player in table.players), default=0)
    for player in table.players:
        seat = table.seat(player.colour)
        if seat.user == player.person and seat.present and not player.resigned:
            if player.out:
                player = replace(player, out=0, timed_out=False)
        elif not player.out:
            player = replace(player, out=last + 1, ratable=player.ratable and player.entered)
        if player.out and seat.user == player.person and seat.away and not player.resigned:
            player = replace(player, timed_out=True)
        players.append(player)
    return table if tuple(players) == table.players else replace(table, players=tuple(players))


def sides_playing(table: Table) -> set[Colour]:
    """Return the sides that still have a person playing."""
    return {table.side(player.colour) for player in table.players if not player.out}


def _players_of(table: Table, side: Colour) -> list[Player]:
    return [player for player in table.players if table.side(player.colour) is side]


def dropout_order(players: Iterable[Player]) -> int:
    """Return where the last of these players came in the order of dropping out, or 0 if any is still in."""
    entered = [player.out for player in players if not player.no_show]
    return max(entered) if entered and all(entered) else 0


def _only_timed_out(player: Player) -> bool:
    return player.dropped and player.timed_out and not player.resigned


def is_deserted(table: Table) -> bool:
    """Return whether nobody is playing, and the last of a game's people went out by missing turns."""
    entered = [player for player in table.players if player.entered]
    return bool(entered) and not sides_playing(table) and max(entered, key=lambda player: player.out).timed_out


def _places(table: Table, *, by_squares: bool) -> dict[Colour, int]:
    """Return each colour's place, best first.

    Those who stayed are ordered by squares to go, or else are level. After them come those who dropped out, the first
    to go last. In a tournament, a colour whose person never played comes last of all.
    """
    game = table.started
    favoured = set() if table.conceded_to is None else sides_playing(table) or {table.side(table.conceded_to)}

    def key(side: Colour) -> tuple[bool, bool, int, bool, int]:
        own = _players_of(table, side)
        no_show = table.tournament_slot is not None and all(player.no_show for player in own)
        left = dropout_order(own)
        squares = side_to_go(game.rules, game.board, side) if by_squares else 0
        return no_show, left > 0, -left, side not in favoured, squares

    keys = {side: key(side) for side in map(table.side, game.colours)}
    ordered = sorted(game.colours, key=lambda colour: (keys[table.side(colour)], table.side(colour)))
    return {colour: 1 + sum(other < keys[table.side(colour)] for other in keys.values()) for colour in ordered}


def _conceders(table: Table) -> tuple[Player, ...]:
    """Return the players who gave up a game that was won with nobody Home. There are none if time decided it."""
    if table.conceded_to is None or (table.ending is Ending.TIME_UP and len(sides_playing(table)) > 1):
        return ()
    gave_up = [player for player in table.players if player.dropped or player.resigned]
    return tuple(player for player in gave_up if player.colour not in table.rules.side(table.conceded_to))


def _finish(table: Table, winners: tuple[Colour, ...]) -> Finish:
    if not winners:
        return Finish.NO_WINNER
    if table.conceded_to is not None:
        return Finish.CONCEDED if _conceders(table) else Finish.TIME_UP
    return Finish.HOME if table.started.turn in winners else Finish.DROPOUT_HOME


def rated_sides(table: Table, players: Iterable[Player]) -> dict[Colour, list[Player]]:
    """Return those of these players who can be rated, by side."""
    sides: dict[Colour, list[Player]] = {}
    for player in players:
        if table.rated and player.ratable and player.entered:
            sides.setdefault(table.side(player.colour), []).append(player)
    return sides


def _ranks(table: Table, places: dict[Colour, int]) -> dict[Colour, int]:
    """Return the ranks by which sides are rated. With no winner, those who stayed are level."""
    ranks = {}
    for side, own in rated_sides(table, table.players).items():
        if left := dropout_order(own):
            ranks[side] = LAST_RANK - left
        else:
            ranks[side] = places[side] if table.status is Status.FINISHED else 1
    return ranks


def _placing(table: Table, player: Player, places: dict[Colour, int], ranks: dict[Colour, int]) -> Placing:
    side = table.side(player.colour)
    last_place = len({table.side(colour) for colour in places})
    side_left = dropout_order(_players_of(table, side))
    place = last_place if player.out and not side_left else places[side]  # if the side played on without them

    rated_with = rated_sides(table, table.players).get(side, [])
    partner_played_on = player.out and not dropout_order(rated_with)
    rated = player in rated_with and bool(len(set(ranks.values())) > 1 or partner_played_on)

    outlasted: tuple[Player, ...] = ()
    if player.dropped and (side_left or (rated and not partner_played_on)):
        opponents = [other for other in table.players if other.dropped and table.side(other.colour) is not side]
        outlasted = tuple(other for other in opponents if _ranks_below(table, other, player))

    finished_in_seat = table.status is Status.FINISHED and not player.out
    if not (player.dropped or finished_in_seat or rated):
        outcome = Outcome.NONE
    elif finished_in_seat and place == 1:
        outcome = Outcome.WON
    elif place == last_place and not outlasted:
        outcome = Outcome.LOST
    else:
        outcome = Outcome.PLACED
    return Placing(player, outcome, place, outlasted, rated)


def _ranks_below(table: Table, other: Player, player: Player) -> bool:
    """Return whether one dropout's side was out before another's. A substitute does not keep a side in."""

    def side_order(someone: Player) -> int:
        own = _players_of(table, table.side(someone.colour))
        return dropout_order(each for each in own if each.ratable or each is someone)

    return 0 < side_order(other) < side_order(player)


def _holds_a_place(table: Table, player: Player) -> bool:
    """Return whether a colour's place is this person's. It is the computer's if they simply never came."""
    return bool(table.tournament_slot) or player.resigned or not player.no_show


def result_of(table: Table) -> Result:
    """Return the result of a game that has begun. While it is open, only the placings of its dropouts are settled."""
    table = with_absences(table) if table.open else table
    deserted = table.deserted
    if deserted:
        as_if_present = [replace(player, out=0) if _only_timed_out(player) else player for player in table.players]
        table = replace(table, players=tuple(as_if_present))

    finished = table.status is Status.FINISHED
    places = _places(table, by_squares=finished or (table.tournament_slot is not None and not deserted))
    winners = tuple(colour for colour, place in places.items() if place == 1 and finished)
    ranks = _ranks(table, places)
    return Result(
        finish=Finish.DESERTED if deserted else _finish(table, winners),
        sides=len({table.side(colour) for colour in places}),
        places=places,
        winners=winners,
        conceders=_conceders(table),
        holders={player.colour: player for player in table.players if _holds_a_place(table, player)},
        placings=tuple(_placing(table, player, places, ranks) for player in table.players),
        ranks=ranks,
    )


def winners(table: Table) -> tuple[Colour, ...]:
    """Return the colours that have won, which are none unless the game is finished."""
    return result_of(table).winners if table.status is Status.FINISHED else ()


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


def computer_faced(table: Table, person: int) -> Level | None:
    """Return the level of a person's strongest opponent, if all of them were computers throughout."""
    own = table.player(person)
    if own is None or {table.side(player.colour) for player in table.players} != {table.side(own.colour)}:
        return None
    own_side = table.rules.side(own.colour)
    rivals = (table.seat(colour).level for colour in table.started.colours if colour not in own_side)
    return max(rivals, key=list(Level).index)
