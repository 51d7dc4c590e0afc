"""A second, slow move generator that shares no code with the engine. It walks square by square."""

import copy
import itertools

ORDER = ["red", "blue", "yellow", "green"]


def walk(colour, place, count):
    corner = 15 * ORDER.index(colour)
    lane = [(corner + 2) % 60, "safe1", "safe2", "safe3", "safe4", "safe5", "home"]
    for _ in range(abs(count)):
        if place == "home" or (place == "start" and count < 0):
            return None
        if place == "start":
            place = corner + 4
        elif place in (lane if count > 0 else lane[1:]):
            place = lane[lane.index(place) + (1 if count > 0 else -1)]
        else:
            place = (place + (1 if count > 0 else -1)) % 60
    return place


def put(board, colour, index, place):
    board = copy.deepcopy(board)
    squares = [place] if isinstance(place, int) else []
    if squares and place // 15 != ORDER.index(colour) and place % 15 in (1, 9):
        squares = list(range(place, place + (4 if place % 15 == 1 else 5)))
    board = {name: ["start" if p in squares else p for p in places] for name, places in board.items()}
    board[colour][index] = squares[-1] if squares else place
    return board


def count_out(board, colour, index, count, classic, card):
    if classic and board[colour][index] == "start":
        if card not in ("1", "2"):
            return None
        count = 1
    place = walk(colour, board[colour][index], count)
    return None if place is None or (place != "home" and place in board[colour]) else put(board, colour, index, place)


def boards_after(board, turn, card, classic, teams):
    side = [turn, ORDER[ORDER.index(turn) - 2]] if teams else [turn]
    everyone = [(colour, index) for colour in board for index in range(len(board[colour]))]
    mine = [pawn for pawn in everyone if pawn[0] in side]
    counts = {"4": [-4], "10": [10, -1], "sorry": [] if classic else [4]}.get(card)
    counts = [int(card)] if counts is None else counts
    found = [after for n in counts for pawn in mine if (after := count_out(board, *pawn, n, classic, card))]
    could_count = bool(found)
    for (one, two), part in itertools.product(itertools.permutations(mine, 2), range(1, 7) if card == "7" else ()):
        between = count_out(board, *one, part, classic, card)
        if between and (after := count_out(between, *two, 7 - part, classic, card)):
            found.append(after)
    for (colour, index), (other, theirs) in itertools.product(mine, everyone):
        here, there = board[colour][index], board[other][theirs]
        if card == "sorry" and here == "start" and isinstance(there, int) and other != colour:
            found.append(put(board, colour, index, there))
        if card == "11" and isinstance(here, int) and isinstance(there, int) and other not in side:
            swapped = copy.deepcopy(board)
            swapped[other][theirs] = here
            found.append(put(swapped, colour, index, there))
    return [*found, board] if card == "11" and found and not could_count else found
