"""Errors that belong to no one part of the bot."""


class Problem(Exception):
    """A fault that whoever runs the bot can put right. It is shown as one line, with no traceback."""


class TooBusy(Exception):
    """Raised when a bounded queue is full."""


class TryAgain(Exception):
    """Raised when a job fails for a reason that may pass. It is logged as one line, and the job is put off."""
