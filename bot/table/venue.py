"""Where a game is, and how the bot can reach it."""

from dataclasses import dataclass, replace
from enum import StrEnum

from bot.table.backoff import wait_after_refusals

REPOSTS = 2  # how often a deleted board is posted again; more would loop against a bot that cleans the channel


class Place(StrEnum):
    """The kind of channel that a game is in."""

    CHANNEL = "channel"
    THREAD = "thread"
    DM = "dm"  # between one person and the bot
    GUEST = "guest"  # a DM between people, or a server that lacks the bot
    PRIVATE = "private"  # a server that lacks the bot, where only the one player can see its answers


class Reach(StrEnum):
    """How the bot can send messages to a channel."""

    POSTS = "posts"  # the bot can post unasked, so it can call a player to their turn
    ANSWERS = "answers"  # it can only answer an interaction, and edit that answer for a while


@dataclass(frozen=True, slots=True)
class Venue:
    """A game's channel and server, and what is known of the bot's access to them."""

    place: Place
    channel: int
    server: int | None = None  # whose settings, stats and ratings apply
    permitted: bool = True  # as far as the bot's permissions show
    refusals: int = 0  # in a row. A private thread or a time-out refuses a bot whose permissions look whole
    retry_at: float = 0
    deletions: int = 0  # of the board, since anyone acted
    member: bool = True  # False where the bot is only one person's installed app, so the others have no commands
    guest_of: int | None = None  # a server that lacks the bot, or has removed it since the game began

    @property
    def solitary(self) -> bool:
        """Whether nobody else can come."""
        return self.place in (Place.DM, Place.PRIVATE)

    @property
    def clockless(self) -> bool:
        """Whether no clock can ever run here: the place is one person's own, or the bot is a guest in it."""
        return self.solitary or not self.member

    @property
    def shut_out(self) -> bool:
        """Whether the bot belongs here, and is not allowed to post."""
        return self.member and (not self.permitted or self.refusals > 0)

    @property
    def reach(self) -> Reach:
        can_post = self.permitted and not self.refusals and self.deletions <= REPOSTS
        return Reach.POSTS if can_post else Reach.ANSWERS

    @property
    def next_try(self) -> float | None:
        """When to post again after a refusal, or None if there was none or something else stands in the way."""
        return self.retry_at if self.refusals and self.restored().reach is Reach.POSTS else None

    def visited(self, seen: "Venue") -> "Venue":
        """Return the venue updated with what a person's interaction has just shown of it."""
        if not (self.member and seen.member):  # a game keeps the server that it began in, or the lack of one
            return replace(self, permitted=False, guest_of=self.guest_of or seen.guest_of)
        granted = seen.permitted and not self.permitted
        return seen if granted else replace(seen, refusals=self.refusals, retry_at=self.retry_at)

    def refused(self, now: float) -> "Venue":
        """Return the venue after Discord has refused a post, with a longer wait before the next try."""
        refusals = self.refusals + 1
        return replace(self, refusals=refusals, retry_at=now + wait_after_refusals(refusals))

    def worth_a_try(self) -> "Venue":
        """Return the venue with a try allowed at once, because something may have given access back."""
        if not self.member or (self.permitted and not self.refusals):
            return self
        return replace(self, permitted=True, refusals=max(self.refusals, 1), retry_at=0, guest_of=None)

    def forbidden(self) -> "Venue":
        """Return the venue once the bot is known to lack a permission there, or to have been removed."""
        return replace(self, permitted=False)

    def restored(self) -> "Venue":
        """Return the venue with its refusals cleared, as after a post that worked."""
        return replace(self, refusals=0, retry_at=0)

    def played_from_elsewhere(self) -> "Venue":
        """Return the venue after a play from the inbox, which earns a deleted board its reposts as a visit does."""
        return replace(self, deletions=0)

    def board_deleted(self) -> "Venue":
        return replace(self, deletions=self.deletions + 1)


def private_channel(channel: int, person: int) -> int:
    """Return the stand-in channel id of a game that only one person can see, so that it does not occupy the channel.

    Given the stand-in and the same person, it returns the real id.
    """
    return channel ^ person
