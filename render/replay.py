"""Animate a whole game as a GIF in which pawns travel, slide and get bumped."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin

from engine.board import COLOUR_OF, START, Board, Pawn, path
from engine.moves import Kind, Move, Step, land
from engine.records import Record
from render import sprites
from render.board import Scene, centrepiece, empty_board, paint, place_pawns
from render.canvas import Canvas
from render.captions import Captions
from render.geometry import SIZE, Point, arc, between, pawn_centre, square_centre
from render.palette import UNCHANGED, Pixels, palette_image, to_indices

MAX_BYTES = 7_500_000
FRAMES = 1400  # roughly the most frames that a game gets, however long it was
MOST_STRIDES = 6  # the most frames for one pawn's step
TRAVEL_MS = 50
REST_MS = 260
END_MS = 4000

Frame: TypeAlias = tuple[Canvas, int]  # and how many milliseconds it stays


def _route(board: Board, step: Step, strides: int) -> list[Point]:
    """The points that a pawn is seen at on its way, then along its slide."""
    source, landing, end = (pawn_centre(board, step.pawn, place) for place in (step.source, step.landing, step.end))
    counted = [pawn_centre(board, step.pawn, place) for place in path(COLOUR_OF[step.pawn], step.source, step.squares)]
    points = counted or arc(source, landing, strides)[1:]
    slide = [between(landing, end, share) for share in (0.3, 0.7, 1)] if step.landing != step.end else []
    # Thin the points from the far end, so that the landing is always kept.
    return points[::-1][:: ceil(len(points) / strides)][::-1] + slide


def _motion(stage: Canvas, move: Move, strides: int) -> Iterator[Frame]:
    """The frames of one move. `stage` is the board without pawns, and `strides` the most frames for a step."""

    def frame(board: Board, flying: dict[Pawn, Point], bursts: Sequence[tuple[Pawn, int]] = ()) -> Frame:
        canvas = Canvas(stage.pixels)
        for victim, square in bursts:
            canvas.stamp(sprites.burst(COLOUR_OF[victim], 40), square_centre(square))
        place_pawns(canvas, board, lifted=list(flying))
        for pawn, point in flying.items():
            canvas.stamp(sprites.pawn(pawn), point)
        return canvas, TRAVEL_MS

    board = move.before
    for step in move.steps:
        route = _route(board, step, strides)
        for index, point in enumerate(route, 1):
            flying = {step.pawn: point}
            if move.kind is Kind.SWAP and move.target is not None:
                ends = square_centre(step.landing), square_centre(step.source)
                flying[move.target] = between(*ends, min(1, index / strides))
            yield frame(board, flying)
        board = land(board, step.pawn, step.squares, step.landing, swap=move.kind is Kind.SWAP)[1]
        for share in (0.1, 0.3, 0.55, 0.8) if step.bumped else ():
            flights = {p: between(square_centre(s), pawn_centre(board, p, START), share) for p, s in step.bumped}
            yield frame(board, flights, step.bumped)


def _frames(record: Record, captions: Captions, budget: int, ending: Scene | None) -> Iterator[Frame]:
    """The frames of a whole game, about `budget` at most.

    A long game gets fewer frames for each move, and a very long one shows only some of its boards.
    """
    moves = record.moves
    strides = min(MOST_STRIDES, budget // len(moves) - 1)
    for move in moves[:: ceil(len(moves) / budget)]:
        stage = empty_board(move.before, captions)
        centrepiece(stage, Scene(move.before, move.colour, move.card, captions=captions))
        if strides > 0:
            yield from _motion(stage, move, strides)
        place_pawns(stage, move.after)
        yield stage, REST_MS
    winners = () if record.winner is None else record.rules.side(record.winner)
    banner_colour = winners[0] if winners else moves[-1].colour
    yield paint(ending or Scene(moves[-1].after, banner_colour, winners=winners, captions=captions)), END_MS


def _halved(pixels: Pixels) -> Pixels:
    return to_indices(palette_image(np.ascontiguousarray(pixels)).convert("RGB").reduce(2))


def _span(changed: NDArray[np.bool_]) -> tuple[int, int]:
    """The slice bounds that cover every True, or (0, 1) if there is none, since a frame cannot be empty."""
    found = np.flatnonzero(changed)
    return (int(found[0]), int(found[-1]) + 1) if len(found) else (0, 1)


def _encode(frames: Iterator[Frame]) -> bytes:
    """Write each frame at half size, and only the pixels that changed, so memory stays flat."""
    previous = np.full((SIZE, SIZE), UNCHANGED, np.uint8)
    shown = np.full((SIZE // 2, SIZE // 2), UNCHANGED, np.uint8)
    chunks = GifImagePlugin.getheader(palette_image(shown.copy()), info={"loop": 0, "optimize": False})[0]
    for canvas, duration in frames:
        # Compare pixels in pairs, since two across become one at half size.
        changed = canvas.pixels.view(np.uint16) != previous.view(np.uint16)
        top, bottom = _span(changed.any(axis=1).reshape(-1, 2).any(axis=1))
        left, right = _span(changed.any(axis=0))
        patch = _halved(canvas.pixels[2 * top : 2 * bottom, 2 * left : 2 * right])
        update = np.where(patch == shown[top:bottom, left:right], np.uint8(UNCHANGED), patch)
        chunks += GifImagePlugin.getdata(
            palette_image(update), (left, top), duration=duration, transparency=UNCHANGED, disposal=1
        )
        shown[top:bottom, left:right] = patch
        previous = canvas.pixels
    return b"".join([*chunks, b";"])


def draw_replay(record: Record, captions: Captions, max_bytes: int = MAX_BYTES, ending: Scene | None = None) -> bytes:
    """A GIF of a record that has at least one move, never larger than `max_bytes`.

    `ending` is its last picture, in place of one that crowns the record's winner.
    """
    budget = FRAMES
    while len(gif := _encode(_frames(record, captions, budget, ending))) > max_bytes and budget > 1:
        budget //= 2
    return gif
