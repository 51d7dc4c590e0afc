"""Whose turn each move was."""

from collections.abc import Mapping, Sequence

from bot.table.state import By, Player, Table, Turn
from engine.board import Colour


def holder_at(table: Table, colour: Colour, number: int) -> Player | None:
    """Return the last person to have taken a colour's seat by the turn with this number, if that is known."""
    sitters = [player for player in table.players if player.colour is colour]
    if any(substitute.since is None for substitute in sitters[1:]):
        return None
    return next((player for player in reversed(sitters) if (player.since or 0) <= number), None)


def player_of(table: Table, number: int, turn: Turn) -> Player | None:
    """Return the person whose turn this was, or None if it was a computer's."""
    if turn.player is not None:
        return table.players[turn.player]
    return None if turn.by is By.COMPUTER else holder_at(table, turn.move.colour, number)


def by_player(table: Table, turns: Sequence[Turn], losses: Mapping[int, float]) -> dict[Player, dict[int, float]]:
    """Split what a game's choices cost, by turn number, among the players who made them."""
    shares: dict[Player, dict[int, float]] = {player: {} for player in table.players}
    for number, loss in losses.items():
        player = player_of(table, number, turns[number])
        if player and turns[number].by is By.PLAYER:
            shares[player][number] = loss
    return shares
