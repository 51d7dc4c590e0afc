"""Draw a player's hand of cards."""

from collections.abc import Collection, Sequence

import numpy as np

from engine.board import Colour
from engine.cards import Card
from render import sprites
from render.canvas import Canvas
from render.captions import Captions
from render.geometry import SIZE
from render.palette import ENTRIES, FIELD
from render.png import encode_png

HEIGHT = 290
SPACING = 186


def draw_hand(hand: Sequence[Card], playable: Collection[Card], colour: Colour, captions: Captions) -> bytes:
    """Draw a hand as a PNG. The playable cards are raised and in their owner's colour; the rest are grey."""
    canvas = Canvas(np.full((HEIGHT, SIZE), ENTRIES.index(FIELD), np.uint8))
    for index, card in enumerate(sorted(hand)):
        x = SIZE / 2 + SPACING * (index - (len(hand) - 1) / 2)
        can_play = card in playable
        face = sprites.card(card, colour if can_play else None, captions.note(card))
        canvas.stamp(face, (x, HEIGHT / 2 + (-14 if can_play else 14)))
    return encode_png(canvas.pixels)
