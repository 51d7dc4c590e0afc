"""How a table's messages can be reached just now: by an interaction's token, through the channel, or not at all."""

from collections.abc import Awaitable, Callable
from operator import methodcaller

import discord

from bot.chat.delivery import failures
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.transports import ByChannel, ByToken
from bot.store.posts import Posts, Sent, Token
from bot.table.venue import Reach, Venue

TOKEN_SECONDS = 14 * 60  # Discord honours an interaction's token for 15 minutes
DELETED_AT_ONCE = 4  # messages, in one attempt


class Access:
    """What the bot may do with a table's messages, during one attempt to show the table."""

    def __init__(self, client: discord.Client, venue: Venue, now: float) -> None:
        self.client = client
        self.channel = ByChannel(client, venue.channel)
        self.now = now
        self._member = venue.member
        self.retrying = venue.next_try is not None and venue.next_try <= now  # after an earlier refusal
        self.may_post = venue.reach is Reach.POSTS or self.retrying
        self.may_delete = venue.member and (not venue.refusals or self.retrying)

    def refused(self) -> None:
        """Stop using the channel for the rest of this attempt, because Discord has refused a request there."""
        self.may_post = self.may_delete = self.retrying = False

    def token(self, reply: Reply) -> Token:
        """Return the token with which this reply's messages can later be edited or deleted."""
        return Token(secret=reply.interaction.token, issued=self.now)

    def fresh_token(self, sent: Sent) -> Token | None:
        """Return a message's token, if it has one that has not expired."""
        return sent.token if sent.token and 0 <= self.now - sent.token.issued < TOKEN_SECONDS else None

    async def reach(
        self, sent: Sent, request: Callable[[ByChannel | ByToken], Awaitable[None]], by_channel: bool
    ) -> bool:
        """Make a request about a message, by its token while that works, and else through the channel if allowed.

        Return False if neither could be used.
        """
        if token := self.fresh_token(sent):
            try:
                await request(ByToken(self.client, token.secret))
                return True
            except discord.HTTPException as error:
                if error.status not in (401, 403, 404) or error.code in (failures.MESSAGE_GONE, failures.CHANNEL_GONE):
                    raise
        sent.token = None
        if by_channel:
            await request(self.channel)
        return by_channel

    async def delete_trash(self, posts: Posts) -> None:
        """Delete a few of the messages in `posts.trash`. Those that cannot be reached stay listed for later."""
        reachable = [old for old in posts.trash if self.may_delete or self.fresh_token(old)]
        if not self._member:  # a bot that is only a guest here will never reach the others
            posts.trash = tuple(reachable)
        for old in reachable[:DELETED_AT_ONCE]:
            try:
                gone = await self.reach(old, methodcaller("delete", old.id), self.may_delete)
            except discord.HTTPException as error:
                if error.code != failures.MESSAGE_GONE:
                    raise
                gone = True
            if gone:
                posts.trash = tuple(other for other in posts.trash if other is not old)
        posts.more_to_delete = len(reachable) > DELETED_AT_ONCE
