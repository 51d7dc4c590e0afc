"""The rules of Sorry!, as immutable values and pure functions. Only the names in `__all__` are public."""

from engine.board import Colour
from engine.cards import Card
from engine.errors import IllegalMove, InvalidInput
from engine.game import Game
from engine.moves import Move
from engine.notation import Position, read_position, write_pawns
from engine.rules import CLASSIC, MODERN, Rules

__all__ = [
    "CLASSIC",
    "MODERN",
    "Card",
    "Colour",
    "Game",
    "IllegalMove",
    "InvalidInput",
    "Move",
    "Position",
    "Rules",
    "read_position",
    "write_pawns",
]
