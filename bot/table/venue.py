"""Where a game is, and how the bot can reach it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.table.backoff import wait_after_refusals

REPOSTS = 2  # of a board that is deleted; more would loop against a bot that cleans the channel


class Place(StrEnum):
    CHANNEL = "channel"
    THREAD = "thread"
    DM = "dm"  # between one person and the bot
    GUEST = "guest"  # a DM between people, or a server that lacks the bot
    PRIVATE = "private"  # such a server, where only the one player can see the bot's answers


class Reach(StrEnum):
    POSTS = "posts"  # the bot can post unasked, so it can call a player to their turn
    ANSWERS = "answers"  # it can only answer an interaction, and edit that answer for a while


@dataclass(frozen=True, slots=True)
class Venue:
    place: Place
    channel: int
    server: int | None = None  # whose settings, stats and ratings apply
    permitted: bool = True  # as far as the bot's permissions show
    refusals: int = 0  # in a row. A private thread or a time-out refuses a bot whose permissions look whole
    retry_at: float = 0
    deletions: int = 0  # of the board, since anyone acted
    member: bool = True  # if not, someone has brought the bot along, and the others have no commands
    guest_of: int | None = None  # a server that lacks the bot, for links

    @property
    def solitary(self) -> bool:
        """Whether nobody else can come."""
        return self.place in (Place.DM, Place.PRIVATE)

    @property
    def reach(self) -> Reach:
        return Reach.POSTS if self.permitted and not self.refusals and self.deletions <= REPOSTS else Reach.ANSWERS

    @property
    def next_try(self) -> float | None:
        """When to post again in spite of a refusal, if nothing else stands in the way."""
        return self.retry_at if self.refusals and self.restored().reach is Reach.POSTS else None

    def visited(self, seen: "Venue") -> "Venue":
        """Someone has acted, and their interaction shows the place like this."""
        if not (self.member and seen.member):  # a game keeps the server that it began in, or the lack of one
            return replace(self, permitted=False)
        granted = seen.permitted and not self.permitted
        return seen if granted else replace(seen, refusals=self.refusals, retry_at=self.retry_at)

    def refused(self, now: float) -> "Venue":
        refusals = self.refusals + 1
        return replace(self, refusals=refusals, retry_at=now + wait_after_refusals(refusals))

    def worth_a_try(self) -> "Venue":
        """Something has changed that may have given access back."""
        if not self.member or (self.permitted and not self.refusals):
            return self
        return replace(self, permitted=True, refusals=max(self.refusals, 1), retry_at=0)

    def restored(self) -> "Venue":
        return replace(self, refusals=0, retry_at=0)

    def board_deleted(self) -> "Venue":
        return replace(self, deletions=self.deletions + 1)


def private_channel(channel: int, person: int) -> int:
    """A game that only one person can see must not hold the channel, so it has a stand-in. This also undoes itself."""
    return channel ^ person
