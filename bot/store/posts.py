"""The note of what a game's channel has been shown. It changes after the table does, and never decides a play."""

from bot.store import form_1
from bot.store.codec import Form


class Token(Form):
    """Lets the bot answer an interaction, and edit that answer without any permission."""

    secret: str
    issued: float
    interaction: int = 0


class Posts(Form):
    from_form_1 = form_1.posts
    face: int = -1  # of the game, when it was last shown
    turns: int = 0
    message: int | None = None  # the live board
    pinged: int = -1  # the step for which a slow game's player has been pinged
    nudge: int | None = None  # a reminder's message
    trash: tuple[int, ...] = ()  # messages still to delete
    pending: Token | None = None  # of the interaction that made the last change, until its answer is known
    hook: Token | None = None  # that can edit the live board
    failures: int = 0
