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
SWEPT_AT_ONCE = 4


class Access:
    def __init__(self, client: discord.Client, venue: Venue, now: float) -> None:
        self.client, self.channel, self.now, self._member = client, ByChannel(client, venue.channel), now, venue.member
        self.retrying = venue.next_try is not None and venue.next_try <= now
        self.may_post = venue.reach is Reach.POSTS or self.retrying
        self.may_delete = venue.member and (not venue.refusals or self.retrying)

    def refused(self) -> None:
        self.may_post = self.may_delete = self.retrying = False

    def token(self, reply: Reply) -> Token:
        return Token(secret=reply.interaction.token, issued=self.now)

    def fresh(self, sent: Sent) -> Token | None:
        return sent.token if sent.token and 0 <= self.now - sent.token.issued < TOKEN_SECONDS else None

    async def reach(
        self, sent: Sent, request: Callable[[ByChannel | ByToken], Awaitable[None]], by_channel: bool
    ) -> bool:
        """By the message's token while that lasts, and else through the channel. False if neither can be used."""
        if token := self.fresh(sent):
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

    async def sweep(self, posts: Posts) -> None:
        """What there is no way to delete stays listed, for when there is."""
        reachable = [old for old in posts.trash if self.may_delete or self.fresh(old)]
        if not self._member:  # where there never will be
            posts.trash = tuple(reachable)
        for old in reachable[:SWEPT_AT_ONCE]:
            try:
                gone = await self.reach(old, methodcaller("delete", old.id), self.may_delete)
            except discord.HTTPException as error:
                if not (gone := error.code == failures.MESSAGE_GONE):
                    raise
            posts.trash = tuple(other for other in posts.trash if other is not old or not gone)
        posts.failures = int(len(reachable) > SWEPT_AT_ONCE)  # so that the loop comes back for the rest
