"""Which of a person's games wait for them, in what order, and who leads in each."""

import math
from collections.abc import Iterable

from bot.table import clock
from bot.table.results import dropout_order
from bot.table.state import Pace, Table
from engine.board import Colour
from engine.scoring import side_to_go


def urgency(table: Table) -> tuple[float, int]:
    """Return a key that sorts games by when their turn is due, and those with no clock last, the oldest first."""
    return clock.play_by(table) or math.inf, table.id


def is_pressing(table: Table) -> bool:
    """Return whether a turn has only minutes."""
    return clock.deadline(table) is not None and table.clock.pace is not Pace.SLOW


def queue(tables: Iterable[Table], person: int, after: Table | None = None, *, skipping: bool = False) -> list[Table]:
    """Return the games that wait for a person, the most urgent first.

    With `after`, go on from that game's place and wrap round, so that a skipped game waits until the rest are done.
    That game itself comes last. Unless they are `skipping`, a turn that has only minutes comes first all the same.
    """
    waiting = sorted((table for table in tables if table.awaited == person), key=urgency)
    if after:
        waiting.sort(key=lambda table: (table.id == after.id, urgency(table) < urgency(after)))
    if not skipping:
        waiting.sort(key=lambda table: not is_pressing(table))
    return waiting


def leaders(table: Table) -> tuple[Colour, ...]:
    """Return the side with the fewest squares to go, or nothing if two are level. One that dropped out cannot lead."""
    game = table.started

    def is_out(side: Colour) -> bool:
        own = [player for player in table.players if table.side(player.colour) is side]
        never_came = table.tournament_slot is not None and all(player.no_show for player in own)
        return never_came or dropout_order(own) > 0

    sides = map(table.side, game.colours)
    to_go = {side: side_to_go(game.rules, game.board, side) for side in sides if not is_out(side)}
    nearest = [side for side, squares in to_go.items() if squares == min(to_go.values())]
    return tuple(game.rules.side(nearest[0])) if len(nearest) == 1 else ()
