"""What the services are told of an attempt to show something in Discord."""

from enum import Enum, auto
from typing import NamedTuple


class DeliveryResult(Enum):
    """How an attempt to show something went."""

    DONE = auto()
    FAILED = auto()  # it may work later
    REFUSED = auto()  # the bot may not post there
    RESTORED = auto()  # it was refused before, and now it worked
    GONE = auto()  # the channel has been deleted
    WAITING = auto()  # nothing was sent, because the last try went wrong too recently


class ThreadWish(NamedTuple):
    """The thread that a new game needs."""

    server: int
    parent: int
    owner: int  # a person or a tournament. No other's thread will do, since it comes back to all who ever played in it
    name: str
