"""Whether a board is still the last thing in its channel."""

import discord

MAX_WATCHED = 50_000


class LastMessageTracker:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._newest: dict[int, int] = {}  # by channel: the newest message that would push a board up

    def watch(self, channel: int) -> None:
        """Begin to follow a channel whose board is at the bottom, or is about to be."""
        self._newest[channel] = self._newest.pop(channel, 0)
        if len(self._newest) > MAX_WATCHED:
            del self._newest[next(iter(self._newest))]

    def saw(self, channel: int, message: int) -> None:
        if channel in self._newest:
            self._newest[channel] = max(message, self._newest[channel])

    def is_last(self, channel: int, message: int, *, trust_cache: bool) -> bool:
        """In a channel that is not followed yet, as after a restart, the answer is no unless told to guess."""
        if channel in self._newest:
            return message > self._newest[channel]
        cached = getattr(self._client.get_channel(channel), "last_message_id", None)
        return trust_cache and message >= (cached or 0)
