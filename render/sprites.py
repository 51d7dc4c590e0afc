"""The pieces, cards and marks that go on the board. Each is drawn once and kept."""

from functools import cache, lru_cache
from math import cos, sin, tau

from engine.board import COLOUR_OF, Colour, Pawn, letter
from engine.cards import Card
from render.canvas import Sprite
from render.geometry import Point
from render.palette import DUSK, FIELD, INK, LIGHT, MAIN, MIST, NIGHT, PANEL, RGB, TILE, WHITE
from render.pen import Pen, star, text_width

CARD_WIDTH = 168
CARD_HEIGHT = 224
HEADINGS = 32  # how many directions an arrowhead can point in


def shape(pen: Pen, colour: Colour, centre: Point, radius: float, fill: RGB, swell: float = 0) -> None:
    """Draw a colour's own shape: a circle, a square, a diamond or a heart, like its emoji in messages."""
    x, y = centre
    match colour:
        case Colour.RED:
            pen.disc(centre, radius + swell, fill)
        case Colour.BLUE:
            side = 2 * (0.92 * radius + swell)
            pen.box(centre, side, side, 0.2 * radius + swell, fill)
        case Colour.YELLOW:
            pen.polygon(star(centre, radius, radius * 0.5**0.5, 4), fill, 0.16 * radius + swell)
        case Colour.GREEN:
            for lobe in (-0.46, 0.46):
                pen.disc((x + lobe * radius, y - 0.34 * radius), 0.6 * radius + swell, fill)
            tip = [(x - 0.77 * radius, y - 0.04 * radius), (x + 0.77 * radius, y - 0.04 * radius)]
            pen.polygon([*tip, (x, y + 0.88 * radius)], fill, 0.16 * radius + swell)


def token(pen: Pen, colour: Colour, centre: Point, radius: float, label: str = "") -> None:
    """Draw a colour's shape with a dark and a white rim, so that it stands out on any square."""
    shape(pen, colour, centre, radius, NIGHT, swell=6)
    shape(pen, colour, centre, radius, WHITE, swell=3)
    shape(pen, colour, centre, radius, MAIN[colour])
    pen.text((centre[0], centre[1] - (colour is Colour.GREEN)), label, 1.45 * radius, INK[colour])


@cache
def pawn(which: Pawn) -> Sprite:
    pen = Pen(76, 76)
    token(pen, COLOUR_OF[which], (0, 0), 25, letter(which))
    return Sprite.of(pen.finish())


@cache
def footprint(colour: Colour, radius: int) -> Sprite:
    """A dot of a trail, or the mark where one begins."""
    pen = Pen(3 * radius + 10, 3 * radius + 10)
    shape(pen, colour, (0, 0), radius, NIGHT, swell=2.5)
    shape(pen, colour, (0, 0), radius, LIGHT[colour])
    return Sprite.of(pen.finish())


@lru_cache(maxsize=512)
def arrowhead(colour: Colour, heading: int, radius: int) -> Sprite:
    pen = Pen(2 * radius + 14, 2 * radius + 14)
    angle = tau * heading / HEADINGS
    points = [(radius * cos(angle + turn), radius * sin(angle + turn)) for turn in (0, 2.25, -2.25)]
    pen.polygon(points, NIGHT, swell=4.5)
    pen.polygon(points, LIGHT[colour], swell=1.5)
    return Sprite.of(pen.finish())


@cache
def burst(colour: Colour, radius: int) -> Sprite:
    """The mark of a bump, in the colour of the pawn that was sent back."""
    pen = Pen(2 * radius + 12, 2 * radius + 12)
    points = star((0, 0), radius, 0.62 * radius, 10)
    pen.polygon(points, NIGHT, swell=4.5)
    pen.polygon(points, WHITE, swell=2)
    pen.polygon(points, MAIN[colour])
    for flip in (-1, 1):
        pen.line([(-0.24 * radius, -0.24 * radius * flip), (0.24 * radius, 0.24 * radius * flip)], 5, INK[colour])
    return Sprite.of(pen.finish())


@cache
def ring(colour: Colour) -> Sprite:
    """The ring around a square that a pawn can move to."""
    pen = Pen(88, 88)
    pen.ring((0, 0), 42, 16, NIGHT)
    pen.ring((0, 0), 39, 11, MAIN[colour])
    return Sprite.of(pen.finish())


@lru_cache(maxsize=64)
def badge(number: int) -> Sprite:
    """The number of a choice, on a white disc."""
    pen = Pen(56, 56)
    pen.disc((0, 0), 27, NIGHT)
    pen.disc((0, 0), 24, WHITE)
    pen.text((0, 0), str(number), 44, NIGHT, fit=38)
    return Sprite.of(pen.finish())


@cache
def marker(which: Pawn, squares: int) -> Sprite:
    """The label, such as "A3", of a square that a pawn can reach with part of a split.

    Each letter has its own colouring, so that two pawns' rows of labels can be told apart.
    """
    colour = COLOUR_OF[which]
    pen = Pen(64, 60)
    fill, ink = ((WHITE, NIGHT), (NIGHT, WHITE), (LIGHT[colour], NIGHT), (DUSK[colour], WHITE))[which % 4]
    pen.box((0, 0), 60, 56, 12, MAIN[colour])
    pen.box((0, 0), 54, 48, 9, fill)
    pen.text((0, 0), f"{letter(which)}{squares}", 42, ink, fit=52)
    return Sprite.of(pen.finish())


@lru_cache(maxsize=64)
def tab(colour: Colour, text: str) -> Sprite:
    """The name on the rim of Start or Home."""
    pen = Pen(112, 36)
    pen.box((0, 0), 108, 32, 16, MAIN[colour])
    pen.text((0, 0), text, 25, INK[colour], fit=90)
    return Sprite.of(pen.finish())


@lru_cache(maxsize=128)
def banner(colour: Colour, text: str) -> Sprite:
    """The label that says whose turn it is, or who has won."""
    width = min(text_width(text, 46), 290)
    pen = Pen(width + 116, 92)
    pen.box((0, 0), width + 112, 84, 42, NIGHT)
    pen.box((0, 0), width + 104, 76, 38, MAIN[colour])
    shape(pen, colour, (-width / 2 - 12, 0), 18, INK[colour])
    pen.text((24, 0), text, 46, INK[colour], fit=width)
    return Sprite.of(pen.finish())


@lru_cache(maxsize=16)
def small_print(text: str) -> Sprite:
    """A short line on a dark plate."""
    width = min(text_width(text, 38), 360)
    pen = Pen(width + 44, 60)
    pen.box((0, 0), width + 40, 56, 28, NIGHT)
    pen.text((0, 0), text, 38, WHITE, fit=width)
    return Sprite.of(pen.finish())


def _draw_card_face(pen: Pen, face: Card, colour: Colour | None, note: str) -> None:
    frame, paper, ink = (PANEL, MIST, MIST) if colour is None else (MAIN[colour], TILE, INK[colour])
    pen.box((0, 0), CARD_WIDTH, CARD_HEIGHT, 20, frame)
    pen.box((0, -22), CARD_WIDTH - 16, CARD_HEIGHT - 60, 13, paper)
    if face is Card.SORRY:
        pen.polygon(star((0, -22), 70, 52, 12), NIGHT, swell=2)
        pen.text((0, -24), "Sorry!", 42, WHITE, fit=112)
    else:
        pen.text((0, -22), face.text, 136, NIGHT, fit=128)
    pen.text((0, CARD_HEIGHT / 2 - 27), note, 30, ink, fit=CARD_WIDTH - 20)


@lru_cache(maxsize=256)
def card(face: Card | None, colour: Colour | None = None, note: str = "") -> Sprite:
    """A card in the colour of whoever drew it (grey for none), or the back of the deck."""
    pen = Pen(CARD_WIDTH + 12, CARD_HEIGHT + 12, scale=2)
    pen.box((0, 0), CARD_WIDTH + 8, CARD_HEIGHT + 8, 24, NIGHT)
    if face is not None:
        _draw_card_face(pen, face, colour, note)
        return Sprite.of(pen.finish())
    pen.box((0, 0), CARD_WIDTH, CARD_HEIGHT, 20, MIST)
    pen.box((0, 0), CARD_WIDTH - 12, CARD_HEIGHT - 12, 15, PANEL)
    pen.polygon(star((0, 0), 84, 50, 4), FIELD)
    for each, spot in zip(Colour, ((-32, -34), (32, -34), (32, 34), (-32, 34)), strict=True):
        token(pen, each, spot, 20)
    return Sprite.of(pen.finish())


@cache
def crown() -> Sprite:
    pen = Pen(260, 220)
    gold = MAIN[Colour.YELLOW]
    tips = [(-96, -44), (0, -80), (96, -44)]
    outline = [(-74, 54), tips[0], (-44, -2), tips[1], (44, -2), tips[2], (74, 54)]
    for fill, swell in ((NIGHT, 11), (gold, 6)):
        pen.polygon(outline, fill, swell)
        pen.box((0, 80), 150 + 2 * swell, 12 + 2 * swell, swell + 4, fill)
        for tip in tips:
            pen.disc(tip, 9 + swell, fill)
    pen.polygon(star((0, 16), 26, 12, 5), WHITE, swell=2)
    return Sprite.of(pen.finish())
