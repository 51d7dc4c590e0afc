"""Measure how a game went: the distance left, the bumps, and the score when playing for points."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.board import COLOUR_OF, HOME, Board, Colour, count_at, playing, to_go
from engine.moves import Move
from engine.rules import Rules

PER_PAWN = 5  # points
BONUSES = (100, 50, 25)  # by the most pawns that any opponent has Home


def side_to_go(rules: Rules, board: Board, colour: Colour) -> int:
    """The steps that a colour, with its partner if it has one, still needs to bring every pawn Home."""
    return sum(to_go(board, own) for own in rules.side(colour))


class Score(NamedTuple):
    """The parts of one side's score, in points."""

    home: int  # for the side's own pawns
    rivals: int = 0  # for opposing pawns that are not Home
    bonus: int = 0


def score_of(rules: Rules, board: Board, winner: Colour, colour: Colour) -> Score:
    """A colour's score at the end of a game. Partners share one score."""
    own = PER_PAWN * sum(count_at(board, partner, HOME) for partner in rules.side(colour))
    if colour not in rules.side(winner):
        return Score(own)
    opponents = [count_at(board, other, HOME) for other in playing(board) if other not in rules.side(winner)]
    bonuses = BONUSES[: rules.pawns - 1]  # a bonus that every win would earn is not paid
    bonus = bonuses[max(opponents)] if max(opponents) < len(bonuses) else 0
    return Score(own, PER_PAWN * sum(rules.pawns - count for count in opponents), bonus)


def scores(rules: Rules, board: Board, winner: Colour) -> dict[Colour, int]:
    return {colour: sum(score_of(rules, board, winner, colour)) for colour in playing(board)}


def bumps_in(rules: Rules, moves: Iterable[Move]) -> list[tuple[Colour, Colour]]:
    """Who bumped whom, among opponents."""
    bumps = ((move.colour, COLOUR_OF[pawn]) for move in moves for pawn, _square in move.bumped)
    return [(by, victim) for by, victim in bumps if victim not in rules.side(by)]
