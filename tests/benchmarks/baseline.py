"""The best published player that can be run, that of the `apologies` package, restated for our engine."""

from engine.board import DISTANCE, HOME, JOURNEY, TRACK, pawns_in_play, playing
from engine.game import has_won


def points(rules, board, colour):
    places = [board[pawn] for pawn in pawns_in_play(board, [colour])]
    travelled = sum(JOURNEY - DISTANCE[colour][place] for place in places)
    return travelled + 10 * sum(TRACK <= place <= HOME for place in places) + 100 * has_won(rules, board, colour)


def baseline(view, moves, rng):
    """A move scores the sum of the mover's leads over each opponent, floored at zero."""

    def score(board):
        own = points(view.rules, board, view.turn)
        return max(0, sum(own - points(view.rules, board, colour) for colour in playing(board)))

    return [score(move.after) for move in moves]
