"""Judge the choices of a finished game."""

from collections.abc import Sequence

from bot.services.steps import in_steps
from bot.table import attribution
from bot.table.state import Player, Table, Turn
from engine.computer.judge import losses


async def judged_by_player(table: Table, turns: Sequence[Turn]) -> dict[Player, dict[int, float]]:
    """Return what each person's choices cost, by the turn's number."""
    lost = dict(await in_steps(losses(table.rules, [turn.move for turn in turns])))
    return attribution.by_player(table, turns, lost)
