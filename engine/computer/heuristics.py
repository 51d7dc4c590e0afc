"""Score moves for the easy and normal players, by rules of thumb."""

from collections.abc import Sequence
from random import Random

from engine.board import (
    COLOUR_OF,
    COLOURS,
    DISTANCE,
    HOME,
    JOURNEY,
    PAWNS_OF,
    PLACES,
    START,
    TRACK,
    Board,
    Colour,
    Location,
    playing,
    to_go,
)
from engine.game import View, wins
from engine.moves import Move

WIN = 10_000.0
EASY_NOISE = 40.0  # the most, in squares, that chance adds to the easy player's score for a move


def easy_scores(view: View, moves: Sequence[Move], rng: Random) -> list[float]:
    """Score moves by the side's own progress, plus noise.

    The easy player takes a win and avoids bumping its own side, but never aims at an opponent.
    """
    side = view.rules.side(view.turn)
    return [
        WIN * wins(view.rules, move)
        - WIN / 10 * sum(COLOUR_OF[pawn] in side for pawn, _ in move.bumped)
        - sum(to_go(move.after, colour) for colour in side)
        + EASY_NOISE * rng.random()
        for move in moves
    ]


def _worth(colour: Colour, place: Location) -> float:
    """A pawn's worth in squares. Progress on the track is discounted, since it can be taken away."""
    progress = JOURNEY - DISTANCE[colour][place]
    if place == START:
        return 0
    if place >= HOME:
        return JOURNEY + 12
    if place >= TRACK:
        return JOURNEY
    return 0.8 * progress


_WORTH = tuple(tuple(_worth(colour, place) for place in range(PLACES)) for colour in COLOURS)


def _strength(board: Board, colour: Colour) -> float:
    return sum(_WORTH[colour][board[pawn]] for pawn in PAWNS_OF[colour])


def normal_scores(view: View, moves: Sequence[Move], rng: Random) -> list[float]:
    """Score moves by the side's strength against its opponents', with most weight on whoever leads.

    It does not set up backward short cuts or weigh the risk of bumps: that is what makes the expert a step up.
    """
    rules = view.rules
    side = view.rules.side(view.turn)
    rivals = [colour for colour in playing(view.board) if colour not in side]

    def score(move: Move) -> float:
        theirs = [_strength(move.after, colour) for colour in rivals]
        against = sum(theirs) if rules.teams else (max(theirs) + sum(theirs) / len(theirs)) / 2
        return WIN * wins(rules, move) + sum(_strength(move.after, own) for own in side) - against

    return [score(move) for move in moves]
