"""The layout of the board: its squares, its slides, and where a step leads.

A place is a small number: 0 to 59 on the track, then five safety squares for each colour, then Home
and Start. A pawn is its index in a board, and a board is the sixteen pawns' places as bytes.
"""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import TypeAlias

Location: TypeAlias = int
Pawn: TypeAlias = int
Board: TypeAlias = bytes

TRACK = 60  # squares around the board
SIDE = 15  # track squares on each side
SAFETY = 5  # squares in each colour's safety zone
HOME: Location = 80
START: Location = 81
ABSENT: Location = 82  # a pawn that is not in this game
PLACES = 83  # how many place numbers there are
LETTERS = "ABCD"
JOURNEY = 65  # steps from Start to Home


class Colour(IntEnum):
    """The four sides of the board, clockwise."""

    RED = 0
    BLUE = 1
    YELLOW = 2
    GREEN = 3

    @property
    def text(self) -> str:
        return self.name.lower()

    @property
    def opposite(self) -> "Colour":
        return COLOURS[(self + 2) % 4]


COLOURS = tuple(Colour)
COLOUR_OF = tuple(colour for colour in COLOURS for _ in LETTERS)  # by pawn
PAWNS_OF = tuple(tuple(range(4 * colour, 4 * colour + 4)) for colour in COLOURS)  # by colour

# Each slide as (first square, last square). Every colour may use it except that of the side it lies on.
SLIDES = tuple((SIDE * side + a, SIDE * side + b) for side in COLOURS for a, b in ((1, 4), (9, 13)))
# SLIDE_END[colour] maps the first square of each slide that the colour may use to its last square.
SLIDE_END = tuple({a: b for a, b in SLIDES if a // SIDE != colour} for colour in COLOURS)


def letter(pawn: Pawn) -> str:
    return LETTERS[pawn % 4]


def entrance(colour: Colour) -> Location:
    """The track square from which a colour turns into its safety zone."""
    return SIDE * colour + 2


def start_exit(colour: Colour) -> Location:
    """The track square onto which a colour's pawns leave Start."""
    return SIDE * colour + 4


def safety(colour: Colour, square: int) -> Location:
    """A colour's safety square, counted from 1."""
    return TRACK + SAFETY * colour + square - 1


def safety_square(place: Location) -> int | None:
    """Which safety square a place is, counted from 1, if it is one."""
    return (place - TRACK) % SAFETY + 1 if TRACK <= place < HOME else None


def _step_forward(colour: Colour, place: Location) -> Location | None:
    if place == START:
        return start_exit(colour)
    if place == entrance(colour):
        return safety(colour, 1)
    if place < TRACK:
        return (place + 1) % TRACK
    if place == safety(colour, SAFETY):
        return HOME
    return place + 1 if place < HOME else None


def _step_backward(colour: Colour, place: Location) -> Location | None:
    if place < TRACK:
        return (place - 1) % TRACK
    if place == safety(colour, 1):
        return entrance(colour)
    return place - 1 if place < HOME else None


@lru_cache(maxsize=512)
def path(colour: Colour, place: Location, count: int) -> tuple[Location, ...]:
    """The places stepped on, forward or (a negative count) backward. Empty if the steps run out."""
    step = _step_forward if count > 0 else _step_backward
    places = [place]
    for _ in range(abs(count)):
        following = step(colour, places[-1])
        if following is None:
            return ()
        places.append(following)
    return tuple(places[1:])


def places_of(colour: Colour) -> tuple[Location, ...]:
    """Every place where a pawn of this colour can stand."""
    return (*range(TRACK), *(safety(colour, n + 1) for n in range(SAFETY)), HOME, START)


def _distances(colour: Colour) -> tuple[int, ...]:
    distances = [0] * PLACES
    for place in places_of(colour):
        at = place
        while (following := _step_forward(colour, at)) is not None:
            distances[place] += 1
            at = following
    return tuple(distances)


# DISTANCE[colour][place] is the number of forward steps to Home.
DISTANCE = tuple(_distances(colour) for colour in COLOURS)


def make_board(pawns: Mapping[Colour, Sequence[Location]]) -> Board:
    places = bytearray([ABSENT] * len(COLOUR_OF))
    for colour, own in pawns.items():
        places[4 * colour : 4 * colour + len(own)] = own
    return bytes(places)


def playing(board: Board) -> tuple[Colour, ...]:
    """The colours that are in this game."""
    return tuple(colour for colour in COLOURS if board[4 * colour] != ABSENT)


def pawns_in_play(board: Board, colours: Iterable[Colour]) -> list[Pawn]:
    return [pawn for colour in colours for pawn in PAWNS_OF[colour] if board[pawn] != ABSENT]


def to_go(board: Board, colour: Colour) -> int:
    """The steps that a colour's pawns still have to take, together."""
    return sum(DISTANCE[colour][board[pawn]] for pawn in PAWNS_OF[colour])


def count_at(board: Board, colour: Colour, place: Location) -> int:
    return board.count(place, 4 * colour, 4 * colour + 4)


def unlettered(board: Board) -> Board:
    """The board with each colour's places sorted, so that it does not matter which pawn stands where."""
    return bytes(sorted(board[:4]) + sorted(board[4:8]) + sorted(board[8:12]) + sorted(board[12:]))
