"""Values in, image bytes out. Only the names in `__all__` are offered to other programs."""

from render.board import draw_position

__all__ = ["draw_position"]
