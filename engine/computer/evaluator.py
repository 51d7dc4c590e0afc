"""Estimate each colour's chance of winning, with the trained networks that ship in `weights/`."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import TypeAlias

import numpy as np

from engine.board import Colour, playing
from engine.computer.correction import corrected
from engine.computer.features import Floats, context, features
from engine.computer.network import Network
from engine.computer.solitaire import as_cube
from engine.game import View, has_won, next_turn, wins
from engine.moves import Move, hand_plays
from engine.rules import Rules

Evaluator: TypeAlias = Callable[[Rules, Sequence[bytes]], Floats]


def save_weights(network: Network, solitaire: Floats, path: Path) -> None:
    arrays = network._asdict() | {"solitaire": solitaire}
    np.savez_compressed(path, allow_pickle=False, **{name: array.astype(np.float16) for name, array in arrays.items()})


@cache
def shipped_weights(edition: str) -> tuple[Network, Floats]:
    """An edition's trained network, and its table of turns to get Home unopposed (see `solitaire.as_cube`)."""
    with (files(__package__) / "weights" / f"{edition}.npz").open("rb") as file:
        stored = np.load(file, allow_pickle=False)
        return Network(*(stored[name].astype(np.float32) for name in Network._fields)), as_cube(stored["solitaire"])


def network_chances(rules: Rules, rows: Sequence[bytes]) -> Floats:
    """`evaluate` as the network alone gives it, which is as if nobody held a hand."""
    network, solitaire = shipped_weights(rules.name)
    inputs = features(rules.with_variants(()), solitaire, rows)
    shares = inputs.by_colour(network.shares(inputs))
    return shares + np.roll(shares, 2, axis=1) if rules.teams else shares


def evaluate(rules: Rules, rows: Sequence[bytes]) -> Floats:
    """The chance of each colour's side, in colour order, for rows of a board and its `context`."""
    estimates = network_chances(rules, rows)
    return corrected(rules, rows, estimates) if rules.points else estimates


def chances(view: View) -> dict[Colour, float]:
    """Each colour's chance from what everyone can see: the board, the discards, and a card that is face up."""
    colours = playing(view.board)
    if view.hand and not view.rules.points:
        moves = hand_plays(view.rules, view.board, view.turn, view.hand, twins=False)
        best = moves[int(np.argmax(move_chances(view, moves)))]
        return chances(View(view.rules, best.after, next_turn(view.rules, best), (), (*view.discards, best.card)))
    if any(has_won(view.rules, view.board, colour) for colour in colours):
        return {colour: float(has_won(view.rules, view.board, colour)) for colour in colours}
    row = evaluate(view.rules, [view.board + context(view.rules, view.turn, view.discards)])[0]
    return {colour: float(row[colour]) for colour in colours}


def _rows_after(view: View, moves: Sequence[Move]) -> list[bytes]:
    """The row to give `evaluate` for the position after each move."""
    keys = [(next_turn(view.rules, move), move.card) for move in moves]
    contexts = {(turn, card): context(view.rules, turn, (*view.discards, card)) for turn, card in set(keys)}
    return [move.after + contexts[key] for move, key in zip(moves, keys, strict=True)]


def all_move_chances(
    rules: Rules, choices: Sequence[tuple[View, Sequence[Move]]], evaluator: Evaluator = evaluate
) -> list[list[float]]:
    """`move_chances` for several turns in one pass of the network, which costs less than one for each."""
    rows = iter(evaluator(rules, [row for view, moves in choices for row in _rows_after(view, moves)]).tolist())
    # Only a win is certain, so that rounding never ties another move with it.
    return [
        [1.0 if wins(rules, move) else min(row[view.turn], 0.9999) for move, row in zip(moves, rows, strict=False)]
        for view, moves in choices
    ]


def move_chances(view: View, moves: Sequence[Move]) -> list[float]:
    """The mover's chance of winning after each move."""
    return all_move_chances(view.rules, [(view, moves)])[0]
