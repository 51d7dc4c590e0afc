"""Whose choice each move was."""

from collections.abc import Mapping, Sequence

from bot.table.state import By, Player, Table, Turn


def _chooser(table: Table, number: int, turn: Turn) -> Player | None:
    """Nobody, if the computer chose, or if it is not known who had the seat."""
    sitters = [player for player in table.players if player.colour is turn.move.colour]
    if turn.by is not By.PLAYER or any(substitute.since is None for substitute in sitters[1:]):
        return None
    return next((player for player in reversed(sitters) if (player.since or 0) <= number), None)


def by_player(table: Table, turns: Sequence[Turn], losses: Mapping[int, float]) -> dict[Player, dict[int, float]]:
    """Each person's own share of a game's judged choices."""
    shares: dict[Player, dict[int, float]] = {player: {} for player in table.players}
    for number, loss in losses.items():
        if player := _chooser(table, number, turns[number]):
            shares[player][number] = loss
    return shares
