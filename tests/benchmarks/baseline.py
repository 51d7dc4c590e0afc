"""The best published player that can be run, that of the `apologies` package, restated for our engine."""

from engine.board import DISTANCE, HOME, JOURNEY, TRACK, pawns_in_play, playing
from engine.game import has_won


def points(rules, board, colour):
    places = [board[pawn] for pawn in pawns_in_play(board, [colour])]
    travelled = sum(JOURNEY - DISTANCE[colour][place] for place in places)
    return travelled + 10 * sum(TRACK <= place <= HOME for place in places) + 100 * has_won(rules, board, colour)


def baseline_first_listed(view, moves, rng):
    """A move scores the sum of the mover's leads over each opponent, floored at zero. A tie goes to the first move."""

    def score(board):
        own = points(view.rules, board, view.turn)
        return max(0, sum(own - points(view.rules, board, colour) for colour in playing(board)))

    return [score(move.after) for move in moves]


def baseline(view, moves, rng):
    """The same with ties broken at random, so that it owes nothing to the order in which we list moves."""
    return [score + rng.random() / 2 for score in baseline_first_listed(view, moves, rng)]
