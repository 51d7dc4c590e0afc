"""What the engine raises."""


class InvalidInput(ValueError):
    """A position, record or set-up that cannot be. The message names the cause."""


class IllegalMove(ValueError):
    """A draw or a play that the rules do not allow now."""
