"""Correct the network's chances for a game for points, where a choice of five cards makes a lead much safer.

Each side gets a score, a weighted sum of a few terms, and the corrected chances are the softmax of the scores.
The terms use only the board and whose turn it is. The weights are fitted by `correction_fitting`.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from engine.board import ABSENT, COLOUR_OF, DISTANCE, JOURNEY, playing
from engine.computer.features import Floats
from engine.rules import Rules

FILE_NAME = "points.json"
TERMS = ("log_chance", "log_chance_by_distance", "log_chance_if_quick", "chance_squared", "log_doubt", "to_move")
SMALLEST_CHANCE = 1e-6  # keeps a logarithm finite

_SHARE_TO_GO = np.array(DISTANCE, np.float32) / JOURNEY


def table_name(rules: Rules, players: int) -> str:
    """The name under which a kind of table has its weights."""
    return f"{rules.name}, teams" if rules.teams else f"{rules.name}, {players} players"


def save_correction(weights: Mapping[str, Floats], folder: Path) -> None:
    stored = {
        table: {term: round(float(weight), 3) for term, weight in zip(TERMS, each, strict=True)}
        for table, each in weights.items()
    }
    (folder / FILE_NAME).write_text(json.dumps(stored, indent=2) + "\n")


@cache
def shipped_correction() -> dict[str, Floats]:
    """The weights of the `TERMS`, by `table_name`."""
    stored = json.loads((files(__package__) / "weights" / FILE_NAME).read_text())
    return {table: np.array([each[term] for term in TERMS], np.float32) for table, each in stored.items()}


def terms(rules: Rules, rows: Sequence[bytes], chances: Floats) -> tuple[Floats, Floats]:
    """The `TERMS` by position and colour, and a 1 for each colour that plays. `chances` are the network's."""
    raw = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
    places = raw[:, :16]
    turn = raw[:, 16:17]
    in_play = (places != ABSENT).reshape(-1, 4, 4)
    present = in_play[:, :, 0]
    to_go = (_SHARE_TO_GO[np.array(COLOUR_OF), places].reshape(-1, 4, 4) * in_play).sum(axis=2) / rules.pawns
    # The farther that everyone is from Home, the longer a choice of cards has to tell.
    distance = np.where(present, to_go, np.inf).min(axis=1, keepdims=True)
    to_move = (np.arange(4) - turn) % (2 if rules.teams else 4) == 0
    log_chance = np.log(np.maximum(chances, SMALLEST_CHANCE))
    # Rivals hold their best cards for a leader, so a lead that looks certain is less so.
    log_doubt = np.log(np.maximum(1 - chances, SMALLEST_CHANCE))
    columns = [log_chance, log_chance * distance, log_chance * rules.quick, chances**2, log_doubt, to_move]
    return np.stack(columns, axis=2, dtype=np.float32), present.astype(np.float32)


def shares(scores: Floats, present: Floats) -> Floats:
    """Each colour's share of the win, from its score. A row sums to 1, and partners each hold half of their team's."""
    masked = np.where(present, scores, -np.inf)
    weights = np.exp(masked - masked.max(axis=1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=1, keepdims=True))


def corrected(rules: Rules, rows: Sequence[bytes], chances: Floats) -> Floats:
    """The chance of each colour's side in a game for points, from the network's `chances` for the same rows."""
    values, present = terms(rules, rows, chances)
    weights = np.array([shipped_correction()[table_name(rules, len(playing(row[:16])))] for row in rows])
    by_colour = shares(np.einsum("nct,nt->nc", values, weights), present)
    return 2 * by_colour if rules.teams else by_colour
