"""Whose choice each move was."""

from collections.abc import Mapping, Sequence

from bot.table.state import By, Player, Table, Turn


def _chooser(table: Table, number: int, turn: Turn) -> Player | None:
    """Return the player who chose a turn's move.

    Return None if it was not a person's choice, or if it is not known who had the seat.
    """
    sitters = [player for player in table.players if player.colour is turn.move.colour]
    if turn.by is not By.PLAYER or any(substitute.since is None for substitute in sitters[1:]):
        return None
    return next((player for player in reversed(sitters) if (player.since or 0) <= number), None)


def by_player(table: Table, turns: Sequence[Turn], losses: Mapping[int, float]) -> dict[Player, dict[int, float]]:
    """Split what a game's choices cost, by turn number, among the players who made them."""
    shares: dict[Player, dict[int, float]] = {player: {} for player in table.players}
    for number, loss in losses.items():
        if player := _chooser(table, number, turns[number]):
            shares[player][number] = loss
    return shares
