"""Track whether a board is still the last message in its channel, and whether another message is buried."""

import discord

MAX_WATCHED = 50_000
BURYING = 5  # so many later messages push one off a phone's screen


class LastMessageTracker:
    """The newest message in each channel that has a board, for the channels most recently watched."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._newest: dict[int, int] = {}  # by channel: the newest message that would push a board up
        self._latest_few: dict[int, tuple[int, ...]] = {}  # by channel, for those that `is_buried` was asked about

    def watch(self, channel: int) -> None:
        """Begin to follow a channel whose board is at the bottom, or is about to be."""
        self._newest[channel] = self._newest.pop(channel, 0)
        if len(self._newest) > MAX_WATCHED:
            del self._newest[next(iter(self._newest))]

    def saw(self, channel: int, message: int) -> None:
        """Note a message that pushes the board up, if its channel is being watched."""
        if channel in self._newest:
            self._newest[channel] = max(message, self._newest[channel])
        if channel in self._latest_few:
            self._latest_few[channel] = (*self._latest_few[channel], message)[-BURYING:]

    def is_buried(self, channel: int, message: int, under: int = BURYING) -> bool:
        """Return whether at least `under` messages have been posted below one.

        Counting begins when a channel is first asked about. Until then only its last message is known, so any message
        above that one is taken to be buried.
        """
        latest_few = self._latest_few.pop(channel, None) or (self._cached_last(channel),) * BURYING
        self._latest_few[channel] = latest_few
        if len(self._latest_few) > MAX_WATCHED:
            del self._latest_few[next(iter(self._latest_few))]
        return sum(later > message for later in latest_few) >= under

    def _cached_last(self, channel: int) -> int:
        return getattr(self._client.get_channel(channel), "last_message_id", None) or 0

    def is_last(self, channel: int, message: int, *, trust_cache: bool) -> bool:
        """Return whether nothing has been posted below a message.

        For a channel that is not watched yet, as after a restart, return False, unless `trust_cache` allows a guess
        from discord.py's cache.
        """
        if channel in self._newest:
            return message > self._newest[channel]
        return trust_cache and message >= self._cached_last(channel)
