"""Draw one moment of a game."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from engine.board import ABSENT, COLOUR_OF, HOME, Board, Colour, playing
from engine.cards import Card
from engine.game import has_won
from engine.moves import Kind, Move, Step
from engine.notation import Position
from render import sprites
from render.background import background
from render.canvas import Canvas
from render.captions import Captions
from render.geometry import (
    CELL,
    CENTRE,
    HOME_AT,
    START_AT,
    YARD,
    Point,
    at,
    beside,
    inward,
    pawn_centre,
    square_centre,
)
from render.palette import Pixels
from render.png import encode_png
from render.trails import DOT_SIZES, draw_trails

MAX_RINGS = 5  # with more choices than this, none gets a numbered ring
MAX_MARKERS = 28  # with more landings of a split than this, none gets a marker


@dataclass(frozen=True, slots=True)
class Scene:
    """Everything that one picture of the board shows."""

    board: Board
    turn: Colour
    card: Card | None = None  # drawn, and waiting for its play
    trail: Sequence[Move] = ()  # the last round, oldest first
    choices: Sequence[Move] = ()  # each gets a ring, numbered from 1, unless there are too many or they are splits
    winners: Sequence[Colour] = ()
    banner: str | None = None  # in place of whose turn it is
    captions: Captions = field(default_factory=Captions)
    reason: str | None = None  # a few words under the banner, for a winner who is not Home


def _draw_bumps(canvas: Canvas, scene: Scene) -> None:
    """Draw a burst where each pawn was hit. It shows round the edge of a pawn that now stands there."""
    for move in scene.trail[-len(DOT_SIZES) :]:
        for victim, square in move.bumped:
            radius = 40 if square in scene.board else 28 if move is scene.trail[-1] else 20
            canvas.stamp(sprites.burst(COLOUR_OF[victim], radius), square_centre(square))


def _has_splits(scene: Scene) -> bool:
    return any(move.kind is Kind.SPLIT for move in scene.choices)


def _draw_split_markers(canvas: Canvas, scene: Scene) -> None:
    """Mark each square that a pawn can reach in a split with its letter and count, such as "A3".

    A split has two landings, so numbering the plays would not say which pawn goes where.
    """
    steps = {(s.pawn, s.squares): s for move in scene.choices for s in move.steps if s.source == scene.board[s.pawn]}
    taken: Counter[Point] = Counter()
    for (pawn, squares), step in sorted(steps.items()) if len(steps) <= MAX_MARKERS else ():
        centre = pawn_centre(scene.board, pawn, step.landing)
        occupied = step.landing != HOME and step.landing in scene.board
        canvas.stamp(sprites.marker(pawn, squares), beside(centre, step.landing, 60 * (taken[centre] + occupied)))
        taken[centre] += 1


def _destinations(scene: Scene) -> list[tuple[int, Step, Point]]:
    """The number, step and end point of each choice that gets a ring."""
    if len(scene.choices) > MAX_RINGS or _has_splits(scene):
        return []
    return [
        (number, step, pawn_centre(move.after, step.pawn, step.end))
        for number, move in enumerate(scene.choices, 1)
        for step in move.steps
    ]


def _draw_numbers(canvas: Canvas, board: Board, destinations: Sequence[tuple[int, Step, Point]]) -> None:
    """Draw each choice's number: inside its ring when that is empty, and otherwise in a row beside it."""
    taken: Counter[Point] = Counter()
    for number, step, centre in destinations:
        occupied = step.end != HOME and step.end in board
        canvas.stamp(sprites.badge(number), inward(centre, 52 * (taken[centre] + occupied)))
        taken[centre] += 1


def centrepiece(canvas: Canvas, scene: Scene) -> None:
    """Draw the middle of the board: a card, the deck or the winner's crown, and the banner below."""
    x, y = CENTRE
    captions = scene.captions
    if scene.winners:
        canvas.stamp(sprites.crown(), (x, y - (92 if scene.reason else 46)))
    elif scene.card is None and scene.trail:
        last = scene.trail[-1]
        canvas.stamp(sprites.card(None), (x + 44, y - 54))
        canvas.stamp(sprites.card(last.card, last.colour, captions.played), (x - 44, y - 42))
    else:
        colour = None if scene.card is None else scene.turn
        canvas.stamp(sprites.card(scene.card, colour, captions.note(scene.card)), (x, y - 46))
    text = scene.banner or captions.headline(scene.turn, scene.winners)
    canvas.stamp(sprites.banner(scene.turn, text), (x, y + (66 if scene.reason else 126)))
    if scene.reason:
        canvas.stamp(sprites.small_print(scene.reason), (x, y + 142))


@lru_cache(maxsize=6)  # each is 1 MB; a miss costs only a few stamps
def _labelled_background(colours: tuple[Colour, ...], start: str, home: str) -> Pixels:
    """The empty board with the words for Start and Home on it."""
    canvas = Canvas(background(colours))
    for colour in colours:
        for yard, word in ((START_AT, start), (HOME_AT, home)):
            x, y = at(colour, *yard)
            canvas.stamp(sprites.tab(colour, word), (x, y + (YARD * CELL + 4) * (1 if y < CENTRE[1] else -1)))
    return canvas.pixels


def empty_board(board: Board, captions: Captions) -> Canvas:
    return Canvas(_labelled_background(playing(board), captions.start, captions.home))


def place_pawns(canvas: Canvas, board: Board, lifted: Sequence[int] = ()) -> None:
    """Draw every pawn, except the `lifted` ones that an animation draws in motion."""
    for pawn, place in enumerate(board):
        if place != ABSENT and pawn not in lifted:
            canvas.stamp(sprites.pawn(pawn), pawn_centre(board, pawn, place))


def paint(scene: Scene) -> Canvas:
    """Draw a scene on a new canvas."""
    canvas = empty_board(scene.board, scene.captions)
    draw_trails(canvas, scene.trail)
    centrepiece(canvas, scene)
    _draw_bumps(canvas, scene)
    destinations = _destinations(scene)
    for _, step, centre in destinations:
        canvas.stamp(sprites.ring(COLOUR_OF[step.pawn]), centre)
    place_pawns(canvas, scene.board)
    _draw_numbers(canvas, scene.board, destinations)
    if _has_splits(scene):
        _draw_split_markers(canvas, scene)
    return canvas


def draw_scene(scene: Scene) -> bytes:
    """Draw a scene as a PNG."""
    return encode_png(paint(scene).pixels)


def draw_position(position: Position) -> bytes:
    """A position as players would see it, as a square PNG."""
    rules = position.rules
    board = position.board
    for colour in playing(board):
        if has_won(rules, board, colour):
            return draw_scene(Scene(board, colour, winners=rules.side(colour)))
    moves = position.moves() if position.card else []
    return draw_scene(Scene(board, position.turn, position.card, choices=moves))
