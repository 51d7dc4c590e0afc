"""Read and write positions and moves as text."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from engine.board import (
    COLOUR_OF,
    COLOURS,
    HOME,
    SAFETY,
    START,
    TRACK,
    Board,
    Colour,
    Location,
    Pawn,
    letter,
    make_board,
    pawns_in_play,
    playing,
    safety,
    safety_square,
)
from engine.cards import CARD_BY_TEXT, Card
from engine.errors import InvalidInput
from engine.moves import Kind, Move, card_plays
from engine.rules import EDITIONS, Rules

T = TypeVar("T")
COLOUR_BY_TEXT = {colour.text: colour for colour in COLOURS}


@dataclass(frozen=True, slots=True)
class Position:
    """A board, whose turn it is, and the card they drew, if any.

    >>> line = '''{"rules": "modern", "turn": "red", "card": "5",
    ...            "pawns": {"red": ["start", "home", "home"], "blue": [8, "start", "start"]}}'''
    >>> [write_pawns(move.after) for move in read_position(line).moves()]
    [{'red': [8, 'home', 'home'], 'blue': ['start', 'start', 'start']}]
    """

    rules: Rules
    board: Board
    turn: Colour
    card: Card | None

    def moves(self) -> list[Move]:
        """One move for each board that the card can lead to. A lost turn is an empty list."""
        if self.card is None:
            raise InvalidInput('"card" is missing')
        return card_plays(self.rules, self.board, self.turn, self.card, twins=False)


def quote(value: object) -> str:
    """Format a value from the input for an error message: short, and on one line."""
    text = "a list" if isinstance(value, list) else "an object" if isinstance(value, dict) else json.dumps(value)
    return text if len(text) <= 40 else text[:37] + "..."


def _reject_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise InvalidInput(f"the key {quote(key)} appears twice")
        found[key] = value
    return found


def read_object(text: str) -> dict[str, Any]:
    """Parse a JSON object, or raise `InvalidInput`."""
    try:
        data = json.loads(text, object_pairs_hook=_reject_repeated_keys)
    except InvalidInput:
        raise
    except json.JSONDecodeError as error:
        raise InvalidInput(f"not JSON: {error.msg} (column {error.colno}). Write one object a line") from None
    except RecursionError:
        raise InvalidInput("the JSON is nested too deeply") from None
    except ValueError:
        raise InvalidInput("a number in the JSON is too long") from None
    if not isinstance(data, dict):
        raise InvalidInput(f"expected a JSON object, not {quote(data)}")
    return data


def required(data: Mapping[str, Any], key: str) -> Any:
    if key not in data:
        raise InvalidInput(f'"{key}" is missing')
    return data[key]


def one_of(what: str, value: object, known: Mapping[str, T]) -> T:
    """Look a value up in `known`, or raise `InvalidInput`. `what` names the field in the error."""
    text = str(value).strip().lower() if type(value) in (str, int) else ""
    if text not in known:
        raise InvalidInput(f"unknown {what} {quote(value)}: use one of {', '.join(known)}")
    return known[text]


def read_rules(data: Mapping[str, Any], variants: tuple[str, ...]) -> Rules:
    """Read the edition, and those of `variants` that the data turns on."""
    edition = one_of("rules", required(data, "rules"), EDITIONS)
    for name in variants:
        if not isinstance(data.get(name, False), bool):
            raise InvalidInput(f'"{name}" must be true or false, not {quote(data[name])}')
    return edition.with_variants([name for name in variants if data.get(name)])


def _read_place(colour: Colour, value: object) -> Location:
    if type(value) is int and 0 <= value < TRACK:
        return value
    names = {"start": START, "home": HOME} | {f"safe{n}": safety(colour, n) for n in range(1, SAFETY + 1)}
    if isinstance(value, str) and value.strip().lower() in names:
        return names[value.strip().lower()]
    raise InvalidInput(
        f"{colour.text} has a pawn at an unknown place, {quote(value)}: "
        'use "start", a number from 0 to 59, "safe1" to "safe5", or "home"'
    )


def read_pawns(rules: Rules, value: object) -> Board:
    if not isinstance(value, dict):
        raise InvalidInput(f'"pawns" must be an object with a list for each colour, not {quote(value)}')
    pawns: dict[Colour, list[Location]] = {}
    for name, places in value.items():
        colour = one_of("colour", name, COLOUR_BY_TEXT)
        if colour in pawns:
            raise InvalidInput(f"{colour.text} appears twice")
        if not isinstance(places, list):
            raise InvalidInput(f"{colour.text}'s pawns must be a list, not {quote(places)}")
        if len(places) != rules.pawns:
            raise InvalidInput(f"{colour.text} has {len(places)} pawns, and these rules need {rules.pawns}")
        pawns[colour] = [_read_place(colour, place) for place in places]
    rules.check_players(len(pawns))
    board = make_board(pawns)
    for pawn, place in enumerate(board):
        if place < HOME and (other := board.index(place)) != pawn:
            both = " and ".join(f"{COLOUR_OF[p].text} {letter(p)}" for p in (other, pawn))
            raise InvalidInput(f"two pawns on square {write_place(place)}: {both}")
    return board


def read_position(line: str) -> Position:
    """Read one position from a line of JSON, or raise `InvalidInput`."""
    data = read_object(line)
    rules = read_rules(data, ("teams", "quick"))
    board = read_pawns(rules, required(data, "pawns"))
    turn = one_of("turn", required(data, "turn"), COLOUR_BY_TEXT)
    if turn not in playing(board):
        raise InvalidInput(f"it is {turn.text}'s turn, but {turn.text} has no pawns")
    card = None if data.get("card") is None else one_of("card", data["card"], CARD_BY_TEXT)
    return Position(rules, board, turn, card)


def write_place(place: Location) -> int | str:
    if place < TRACK:
        return place
    return {START: "start", HOME: "home"}.get(place) or f"safe{safety_square(place)}"


def write_pawns(board: Board) -> dict[str, list[int | str]]:
    """A board as the "pawns" of a position."""
    return {
        colour.text: [write_place(board[pawn]) for pawn in pawns_in_play(board, [colour])] for colour in playing(board)
    }


def pawn_code(pawn: Pawn) -> str:
    """A pawn's short name: `rA` is red's pawn A."""
    return COLOUR_OF[pawn].text[0] + letter(pawn)


def move_code(move: Move) -> str:
    """A move's short, lasting name, as in records and buttons: `7/rA+3/rB+4`, `11/rA/bB`, `11/pass`."""
    parts = [pawn_code(step.pawn) + (f"{step.squares:+}" if step.squares else "") for step in move.steps]
    if move.target is not None:
        parts.append(pawn_code(move.target))
    if move.kind in (Kind.PASS, Kind.LOST, Kind.DISCARD):
        parts.append(move.kind)
    return "/".join([move.card.text, *parts])
