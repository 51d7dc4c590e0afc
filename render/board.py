"""Draw one moment of a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from engine.board import ABSENT, COLOUR_OF, Board, Colour, playing
from engine.cards import Card
from engine.game import has_won
from engine.moves import Move
from engine.notation import Position
from engine.offers import Offer, offer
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
    at,
    pawn_centre,
    square_centre,
)
from render.marks import draw_labels, draw_rings
from render.palette import Pixels
from render.png import encode_png
from render.trails import DOT_SIZES, draw_trails


@dataclass(frozen=True, slots=True)
class Scene:
    """Everything that one picture of the board shows."""

    board: Board
    turn: Colour
    card: Card | None = None  # drawn, and waiting for its play
    trail: Sequence[Move] = ()  # the last round, oldest first
    offer: Offer = Offer()  # noqa: RUF009  # the plays to mark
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
    draw_rings(canvas, scene.board, scene.offer)
    place_pawns(canvas, scene.board)
    draw_labels(canvas, scene.board, scene.offer)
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
    return draw_scene(Scene(board, position.turn, position.card, offer=offer(rules, moves)))
