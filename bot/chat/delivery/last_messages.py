"""Track whether a board is still the last message in its channel."""

import discord

MAX_WATCHED = 50_000


class LastMessageTracker:
    """The newest message in each channel that has a board, for the channels most recently watched."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._newest: dict[int, int] = {}  # by channel: the newest message that would push a board up

    def watch(self, channel: int) -> None:
        """Begin to follow a channel whose board is at the bottom, or is about to be."""
        self._newest[channel] = self._newest.pop(channel, 0)
        if len(self._newest) > MAX_WATCHED:
            del self._newest[next(iter(self._newest))]

    def saw(self, channel: int, message: int) -> None:
        """Note a message that pushes the board up, if its channel is being watched."""
        if channel in self._newest:
            self._newest[channel] = max(message, self._newest[channel])

    def is_last(self, channel: int, message: int, *, trust_cache: bool) -> bool:
        """Return whether nothing has been posted below a message.

        For a channel that is not watched yet, as after a restart, return False, unless `trust_cache` allows a guess
        from discord.py's cache.
        """
        if channel in self._newest:
            return message > self._newest[channel]
        cached = getattr(self._client.get_channel(channel), "last_message_id", None)
        return trust_cache and message >= (cached or 0)
