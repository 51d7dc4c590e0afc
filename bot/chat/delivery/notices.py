"""The messages that go with a board: the ping for a turn, the call to a table, and a thread's line in its channel."""

import discord

from bot.chat.delivery import failures
from bot.chat.delivery.access import Access
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.ways import ByChannel
from bot.chat.delivery.whereabouts import Whereabouts
from bot.chat.screens.message import Message
from bot.chat.screens.public import line_message, ping_message, summons_message
from bot.store.posts import Posts, Sent
from bot.table import challenges, clock
from bot.table.state import Pace, Table


class Notices:
    def __init__(self, access: Access, table: Table, posts: Posts) -> None:
        self._access, self._table, self._posts = access, table, posts

    def _drop_ping(self) -> None:
        if self._posts.ping:
            self._posts.trash, self._posts.ping = (*self._posts.trash, self._posts.ping), None

    async def ping(self, reply: Reply | None) -> None:
        """A slow game's player hears once that their turn has come, and any player once that it is running out."""
        table, posts, turn = self._table, self._posts, self._table.history.turns
        if not table.awaited or posts.ping_step != table.step:
            self._drop_ping()
        if reply and reply.interaction.user.id == table.awaited:
            posts.called = turn
        deadline = clock.runs_out(table) if table.clock.nudged and posts.reminded != turn else None
        calls = table.options.pace is Pace.SLOW and table.shared and posts.called != turn
        if not table.awaited or not (deadline or calls):
            return
        if not self._access.may_post and reply and not posts.behind:
            posts.called = turn  # a follow-up has no nonce, so it gets one try
        ping = ping_message(table, deadline and deadline - self._access.now)
        if sent := await self._call(ping, (table.id, turn, bool(deadline)), reply):
            self._drop_ping()
            posts.ping, posts.ping_step = sent, table.step
            posts.called, posts.reminded = turn, turn if deadline else posts.reminded

    async def _call(self, ping: Message, identity: object, reply: Reply | None) -> Sent | None:
        if self._access.may_post:
            face, self._posts.face = self._posts.face, -1  # the clock waits for a ping as it does for a board
            sent = await self._access.channel.post(identity, ping)
            self._posts.face = face
            return Sent(id=sent, at=self._access.now)
        if reply and not (self._posts.behind or reply.forced_private):
            return Sent(
                id=await reply.post(ping, or_follow_up=True) or 0, at=self._access.now, token=self._access.token(reply)
            )
        return None

    async def summon(self, reply: Reply | None) -> None:
        table, posts, summons = self._table, self._posts, challenges.calling(self._table)
        if posts.summons and not (summons and summons.cue == posts.summoned):
            posts.trash, posts.summons = (*posts.trash, posts.summons), None
        if summons and summons.people and summons.cue != posts.summoned:
            posts.summoned = posts.summoned if self._access.may_post else summons.cue
            posts.summons = await self._call(summons_message(table, summons), (table.id, summons.cue.value), reply)
            posts.summoned = summons.cue
            if posts.summons and table.awaited in summons.people:
                posts.called = table.history.turns

    async def line(self, whereabouts: Whereabouts) -> None:
        """The line in a thread's channel. If that channel refuses it, the game goes on without."""
        table, posts = self._table, self._posts
        if table.listed_in is None or posts.line_done or (posts.line and table.open):
            return
        parent, line = ByChannel(self._access.client, table.listed_in), line_message(table)
        try:
            if posts.line:
                await (parent.edit(posts.line, line) if table.game else parent.delete(posts.line))
            elif table.open or table.game:
                posts.line = await parent.post((table.id, "line"), line)
                whereabouts.saw(table.listed_in, posts.line)
            posts.line_done = not table.open
        except discord.HTTPException as error:
            if not failures.is_lasting(error):
                raise
            posts.line_done = True
