"""The titled sheet on which charts and the podium are drawn."""

from render.geometry import SIZE
from render.palette import FIELD, NIGHT, WHITE
from render.pen import Pen


def panel(height: int, title: str, title_size: int = 42) -> Pen:
    """Draw an empty panel with a title, and return the pen to go on drawing with."""
    pen = Pen(SIZE, height, paper=NIGHT, scale=2)
    pen.box((SIZE / 2, height / 2), SIZE - 24, height - 24, 22, FIELD)
    pen.text((SIZE / 2, title_size + 12), title, title_size, WHITE, fit=SIZE - 80)
    return pen
