"""The error that whoever runs the bot can put right."""


class Problem(Exception):
    """Shown as one line, with no traceback."""
