from dataclasses import replace
from io import BytesIO
from itertools import combinations
from math import dist
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageSequence

from engine import CLASSIC, MODERN, Card, Colour
from engine.board import ABSENT, COLOUR_OF, COLOURS, SLIDES
from engine.computer.recap import recap
from engine.offers import EVERYTHING, offer
from render import background, draw_position, palette, sprites
from render.board import Scene, draw_scene, empty_board
from render.captions import Captions
from render.chart import BOTTOM, LEFT, RIGHT, TOP, draw_chart, token_centres
from render.geometry import pawn_centre, square_centre
from render.hand import draw_hand
from render.marks import ROOM, label_spots
from render.replay import draw_replay
from render.trails import draw_trails
from tests.support.positions import H, S, played, position, scattered


def pixels(data):
    return np.asarray(Image.open(BytesIO(data)).convert("RGB")).astype(int)


def share(image, centre, colour, radius=18):
    """How much of the square round a point is this colour."""
    x, y = map(round, centre)
    return (abs(image[y - radius : y + radius, x - radius : x + radius] - colour).max(axis=2) < 16).mean()


def test_the_palette_fits_with_a_spare_entry():
    assert len(palette.ENTRIES) <= 255


@pytest.mark.parametrize("count", [2, 3, 4])
def test_a_background_cut_from_quarters_is_the_one_drawn_whole(count):
    for colours in combinations(COLOURS, count):
        assert (background.background(colours) == background._draw_board(colours)).all()


def test_the_corners_run_clockwise_from_the_top_left():
    assert [square_centre(corner) for corner in (0, 15, 30, 45)] == [(45, 45), (915, 45), (915, 915), (45, 915)]


@pytest.mark.parametrize("seed", "123")
def test_every_pawn_is_where_it_must_be_in_a_small_square_png(seed):
    moves = played(CLASSIC, seed=seed).moves
    for n in range(4, len(moves), 23):
        board = moves[n].after
        data = draw_scene(Scene(board, moves[n].colour, Card.FIVE, moves[n - 3 : n + 1]))
        image = pixels(data)
        assert image.shape == (960, 960, 3) and len(data) < 120_000
        for pawn, place in enumerate(board):
            assert place == ABSENT or share(image, pawn_centre(board, pawn, place), palette.MAIN[COLOUR_OF[pawn]]) > 0.4


def test_an_empty_square_shows_no_pawn():
    image = pixels(draw_position(position(None, red=[6, S, S])))
    assert share(image, square_centre(6), palette.MAIN[0]) > 0.4
    assert share(image, square_centre(7), palette.TILE) == 1


def test_each_colour_has_its_own_shape_and_each_pawn_its_letter():
    squares = {"red": [5, 6, 7], "blue": [20, S, S], "yellow": [35, S, S], "green": [50, S, S]}
    image = pixels(draw_position(position(None, **squares)))

    def mask(square, colour):
        x, y = map(round, square_centre(square))
        return (image[y - 28 : y + 28, x - 28 : x + 28] == palette.MAIN[colour]).all(axis=2)

    masks = [mask(5, 0), mask(6, 0), mask(7, 0), mask(20, 1), mask(35, 2), mask(50, 3)]
    assert all((one != other).sum() > 100 for n, one in enumerate(masks) for other in masks[:n])


def test_each_slide_shows_every_colour_but_its_sides():
    image = pixels(draw_position(position(None, red=[S, S, S])))
    for triangle, _ in SLIDES:
        shown = {c for c in COLOURS if share(image, square_centre(triangle + 2), palette.STRIPE[c]) > 0.1}
        assert shown == set(COLOURS) - {triangle // 15}


def test_a_whole_move_gets_a_ring_and_a_part_of_a_split_none():
    def ringed(card, square):
        x, y = square_centre(square)
        return share(pixels(draw_position(position(card, red=[13, 30, H]))), (x - 33, y), palette.MAIN[0], 3) > 0.9

    assert ringed("5", 18) and ringed("5", 35)
    assert ringed("7", 20) and not ringed("7", 18)


def test_a_split_between_two_pawns_marks_each_ones_landings_in_a_look_of_its_own():
    image = pixels(draw_position(position("7", red=[5, 35, H])))

    def inked(square, colour):
        return share(image, square_centre(square), colour, 22) > 0.4

    assert all(inked(5 + n, palette.WHITE) and inked(35 + n, palette.NIGHT) for n in range(1, 7))
    assert not inked(43, palette.NIGHT)


@pytest.mark.parametrize("card", ["sorry", "11", "7", "10"])
def test_every_play_on_offer_has_a_label_that_hides_no_pawn_and_no_other(card):
    rng = Random(card)
    for _ in range(60):
        at = position(card, **scattered(rng, MODERN))
        for scope in (EVERYTHING, *offer(MODERN, at.moves()).scopes):
            offered = offer(MODERN, at.moves(), scope)
            placed = label_spots(at.board, offered)
            for play, number in zip(offered.plays, offered.numbers, strict=True):
                if number:
                    assert sum(label.sprite is sprites.badge(number) for label, _spot in placed) >= len(play.steps)
            pawns = [pawn_centre(at.board, pawn, place) for pawn, place in enumerate(at.board) if place != ABSENT]
            for index, (_label, spot) in enumerate(placed):
                assert min(dist(spot, other) for other in (*pawns, *(each[1] for each in placed[:index]))) >= ROOM
            assert draw_scene(Scene(at.board, at.turn, at.card, offer=offered))


def test_a_swap_shows_its_number_at_both_ends():
    at = position("11", red=[5, 20, H], yellow=[40, S, S])
    placed = label_spots(at.board, offer(MODERN, at.moves()))
    assert {label.end.place for label, _spot in placed if label.sprite is sprites.badge(4)} == {20, 40}


def test_trails_keep_off_the_middle_of_the_board():
    moves = played(MODERN).moves
    inner = np.s_[300:660, 300:660]
    for n in range(4, len(moves), 3):
        plain = empty_board(moves[n].after, Captions())
        trailed = empty_board(moves[n].after, Captions())
        draw_trails(trailed, moves[n - 3 : n + 1])
        assert (plain.pixels[inner] == trailed.pixels[inner]).all()


def test_the_newest_trail_is_the_boldest_and_a_bump_is_marked():
    (move,) = position("5", red=[19, H, H], yellow=[26, S, S]).moves()
    still = move._replace(steps=())

    def trail(*moves):
        return pixels(draw_scene(Scene(move.after, COLOURS[2], Card.ONE, moves)))

    assert (trail(move) != trail()).sum() > (trail(move, still, still) != trail()).sum() > 0
    assert share(trail(move), square_centre(26), palette.MAIN[2]) > 0.3
    assert share(trail(), square_centre(26), palette.MAIN[2]) == 0


def test_the_centre_shows_the_card_and_the_turn():
    images = [
        pixels(draw_scene(Scene(position(None, red=[S] * 3).board, turn, card)))
        for turn, card in ((COLOURS[0], Card.ONE), (COLOURS[0], Card.TWO), (COLOURS[2], Card.ONE))
    ]
    assert (images[0] != images[1]).any()
    assert [share(image, (480, 636), palette.MAIN[2], 4) for image in images] == [0, 0, 1]


def test_a_hand_lights_only_the_cards_that_can_be_played():
    image = pixels(
        draw_hand([Card.TWELVE, Card.ONE, Card.FOUR, Card.FOUR, Card.TEN], {Card.ONE}, COLOURS[3], Captions())
    )
    assert [share(image, (x - 80, 145), palette.MAIN[3], 2) for x in (108, 294, 852)] == [1, 0, 0]


def test_the_charts_winning_line_ends_at_the_top():
    record = played(colours=COLOURS[::2])
    summary = recap(record)
    order = sorted(record.colours, key=lambda colour: colour != record.winner)
    image = pixels(draw_chart(summary.chances, order, len(record.moves) // 2, Captions()))
    (token,) = token_centres([(RIGHT, TOP)])
    assert share(image, token, palette.MAIN[record.winner], 12) > 0.3
    assert share(image, (LEFT, TOP), palette.MAIN[record.winner], 2) == 0


def frames_of(gif):
    return [np.asarray(frame.convert("RGB")).astype(int) for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))]


def test_in_a_replay_a_pawn_travels_slides_and_bumps():
    moves = position("3", red=[21, H, H], yellow=[26, S, S]).moves()
    frames = frames_of(draw_replay(replace(played(), moves=tuple(moves)), Captions()))

    def seen(colour, point):
        return [n for n, frame in enumerate(frames) if share(frame, np.divide(point, 2), palette.MAIN[colour], 9) > 0.3]

    assert [seen(0, square_centre(square))[0] for square in (22, 23, 24)] == [0, 1, 2]
    assert seen(0, square_centre(28))[0] > 3 and len(frames) - 1 in seen(0, square_centre(28))
    assert 0 in seen(2, square_centre(26)) and len(frames) - 1 not in seen(2, square_centre(26))
    assert seen(2, pawn_centre(moves[0].after, 8, 81))[0] > 6


def test_a_replay_keeps_to_its_size_however_long_the_game(monkeypatch):
    monkeypatch.setattr("render.replay.FRAMES", 120)
    record = played()
    gif = draw_replay(replace(record, moves=record.moves * 200), Captions(), max_bytes=400_000)
    assert len(gif) <= 400_000 and len(frames_of(gif)) > 10


def test_each_of_the_charts_tokens_is_level_with_the_end_of_its_own_line():
    """As when someone resigns, so that no line ends at the top or the bottom."""
    chances = [{Colour.RED: 0.5, Colour.YELLOW: 0.5}, {Colour.RED: 0.3, Colour.YELLOW: 0.7}]
    image = pixels(draw_chart(chances, [Colour.RED, Colour.YELLOW], None, Captions()))
    for colour, chance in chances[-1].items():
        (token,) = token_centres([(RIGHT, BOTTOM - (BOTTOM - TOP) * chance)])
        assert share(image, token, palette.MAIN[colour], 12) > 0.3
        assert share(image, (token[0], TOP), palette.MAIN[colour], 12) == 0
