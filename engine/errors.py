"""The exceptions that the engine raises."""


class InvalidInput(ValueError):
    """A position, record or set-up that is malformed or impossible. The message names the cause."""


class IllegalMove(ValueError):
    """A draw or a play that the rules do not allow now."""
