"""Errors that belong to no one part of the bot."""


class Problem(Exception):
    """Whoever runs the bot can put it right. It is shown as one line, with no traceback."""


class TooBusy(Exception):
    """A bounded queue is full."""


class TryAgain(Exception):
    """A job could not be done, for a reason that may pass. It is logged as one line, and the job is put off."""
