"""Draw game values as images, returned as bytes. Only the names in `__all__` are public."""

from render.board import draw_position

__all__ = ["draw_position"]
