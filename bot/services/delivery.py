"""What the services are told of an attempt to show something in Discord."""

from enum import Enum, auto


class DeliveryResult(Enum):
    """How an attempt to show something went."""

    DONE = auto()
    FAILED = auto()  # it may work later
    REFUSED = auto()  # the bot may not post there
    RESTORED = auto()  # it was refused before, and now it worked
    GONE = auto()  # the channel has been deleted
    WAITING = auto()  # nothing was sent, because the last try went wrong too recently
