"""The game of Sorry!: values in, values out. Only the names in `__all__` are offered to other programs."""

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
