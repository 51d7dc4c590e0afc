"""The record of what a game's channel has been shown. It changes after the table does, and never decides a play."""

from typing import Annotated

from bot.store import form_1
from bot.store.codec import Form
from bot.table.backoff import Backoff
from bot.table.marks import StoredAs
from bot.table.playable import Outages
from engine.board import Colour


class Token(Form):
    """An interaction's token, which lets the bot answer it and edit that answer without any permission."""

    secret: str
    issued: float
    interaction: int = 0


class Sent(Form):
    """One of the bot's messages."""

    id: int
    at: float
    token: Token | None = None  # of the interaction that can still edit this message


class AwayPing(Form):
    """The ping that told someone that the computer has their seat."""

    colour: Colour
    seen: int  # the seat's, which tells this absence from the next
    sent: Sent | None = None  # None if its one try may have failed


class UnsurePing(Form):
    """A ping that may have been posted, though no answer came. It is looked for, so that it can be deleted."""

    first_line: int  # a hash
    at: float


class LiveMessage(Form):
    """What is known of a message that the bot keeps up to date: where it is, what it says, and how trying has gone."""

    id: int | None = None
    posted_at: float = 0
    digest: int = 0  # a hash of its text
    replaced: tuple[int, ...] = ()  # earlier copies of it that are still to be deleted
    backoff: Backoff = Backoff()
    outages: Outages = Outages()

    @staticmethod
    def from_older_form(stored: object) -> object:
        """Read the bare id that schema 2 kept."""
        return {"id": stored} if stored is None or isinstance(stored, int) else stored


class Posts(Form):
    """The messages that the bot has sent for one game, and what is still to be sent or deleted."""

    from_form_1 = form_1.posts
    board_version: Annotated[int, StoredAs("face")] = -1  # the version that was last shown
    behind: bool = False  # there was no way to show that version, so the channel has an older board
    turns: int = 0  # how many had been played when the board was last shown
    board: Sent | None = None
    ping: Sent | None = None
    ping_in_flight: bool = False  # a ping was being sent, and is not known to have gone out
    unsure_pings: tuple[UnsurePing, ...] = ()
    ping_step: int = -1  # the table's step when the ping was sent; once that changes, the ping is out of date
    called: int = -1  # the last turn whose player was told that it had come
    reminded: int = -1  # the last turn whose player was told that its time was running out
    warned: int = -1  # the last turn whose player was told that their reserve was running out
    away_pings: tuple[AwayPing, ...] = ()
    summons: Sent | None = None
    summoned: str = ""  # identifies the summons that was last sent
    line: LiveMessage = LiveMessage()  # the message that links to the game's thread
    line_done: bool = False
    trash: tuple[Sent, ...] = ()  # messages that are still to be deleted
    more_to_delete: bool = False  # of the trash that can be reached, some was left for the next try
    pending: tuple[Token, ...] = ()  # of the interactions that made changes, until their answers are known
    recap_tries: int = 0  # how often the recap has been waited for, while the result is shown without it
    unsure: bool = False  # a new board may have been posted to the channel
    failures: int = 0
    outages: Outages = Outages()  # when the board or a ping could not be shown

    def is_up_to_date(self, board_version: int) -> bool:
        """Return whether all that could be done to show a board, and its pings, has been done."""
        return self.board_version == board_version and not self.ping_in_flight

    def answered(self, interaction: int) -> None:
        """Take an interaction off the pending list, now that its answer is known."""
        self.pending = tuple(token for token in self.pending if token.interaction != interaction)
