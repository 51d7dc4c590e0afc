"""How a game came out: the standings, and the score when playing for points."""

from engine.board import HOME, Board, Colour, count_at, playing, to_go
from engine.rules import Rules

PER_PAWN = 5
BONUSES = (100, 50, 25)  # by the most pawns that any opponent has Home


def side_to_go(rules: Rules, board: Board, colour: Colour) -> int:
    return sum(to_go(board, own) for own in rules.side(colour))


def standings(rules: Rules, board: Board) -> dict[Colour, int]:
    """Each colour's place, best first, by how far its side has to go. Ties share a place."""
    left = {colour: side_to_go(rules, board, colour) for colour in playing(board)}
    sides = [distance for colour, distance in left.items() if colour == min(rules.side(colour))]
    ordered = sorted(left, key=lambda colour: (left[colour], min(rules.side(colour))))
    return {colour: 1 + sum(other < left[colour] for other in sides) for colour in ordered}


def scores(rules: Rules, board: Board, winner: Colour) -> dict[Colour, int]:
    """Each colour's points at the end. Partners share one score."""
    home = {colour: count_at(board, colour, HOME) for colour in playing(board)}
    winners = rules.side(winner)
    opponents = [count for colour, count in home.items() if colour not in winners]
    prize = PER_PAWN * sum(rules.pawns - count for count in opponents)
    # A bonus that every win would earn is not paid.
    bonuses = BONUSES[: rules.pawns - 1]
    if max(opponents) < len(bonuses):
        prize += bonuses[max(opponents)]
    return {
        colour: PER_PAWN * sum(home[own] for own in rules.side(colour)) + (prize if colour in winners else 0)
        for colour in home
    }
