"""The messages that go with a board: the ping for a turn, the call to a table, and a thread's line in its channel."""

from bot.chat.delivery.access import Access
from bot.chat.delivery.live import LiveMessages, Wanted
from bot.chat.delivery.reply import Reply
from bot.chat.screens.message import Message
from bot.chat.screens.public import line_message, ping_message, summons_message
from bot.services.delivery import DeliveryResult
from bot.store.posts import Posts, Sent
from bot.table import challenges, clock
from bot.table.state import Pace, PingReason, Summons, Table
from bot.words.names import spoken_at


def _name_of(summons: Summons, table: Table) -> str:
    """Return what tells one of a table's calls from its others. Only the one after a long gap can come again."""
    return (
        f"{summons.reason} {table.clock.held_until:.0f}"
        if summons.reason is PingReason.BOT_BACK
        else summons.reason.value
    )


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

    def _follows_up(self, reply: Reply | None) -> bool:
        """Return whether a ping has to go as a follow-up to an answer, and can."""
        return bool(reply and not (self._access.may_post or self._posts.behind or reply.forced_private))

    async def _call(self, ping: Message, identity: object, reply: Reply | None) -> Sent | None:
        if self._access.may_post:
            self._posts.ping_in_flight = True  # the clock waits for a ping as it does for a board
            sent = await self._access.channel.post(identity, ping)
            self._posts.ping_in_flight = False
            return Sent(id=sent, at=self._access.now)
        if reply and self._follows_up(reply):
            return Sent(
                id=await reply.post(ping, or_follow_up=True) or 0, at=self._access.now, token=self._access.token(reply)
            )
        return None

    async def summon(self, reply: Reply | None) -> None:
        """Call people to the table, once. A call that cannot be sent now is sent when it can, if it is still needed."""
        table = self._table
        posts = self._posts
        summons = challenges.calling(table)
        name = _name_of(summons, table) if summons else None
        if posts.summons and name != posts.summoned:
            posts.trash += (posts.summons,)
            posts.summons = None
        if not (summons and name and summons.people) or name == posts.summoned:
            return
        if self._follows_up(reply):
            posts.summoned = name  # a follow-up has no nonce, so it gets one try
        posts.summons = await self._call(summons_message(table, summons), (table.id, name), reply)
        if posts.summons:
            posts.summoned = name
            if table.awaited in summons.people:
                posts.called = table.history.turns


async def show_thread_line(live: LiveMessages, table: Table, posts: Posts) -> None:
    """Keep up the line about a thread's game in the thread's channel. The game never waits for it."""
    if table.listed_in is None or posts.line_done:
        return
    message = line_message(table) if table.open or table.game else None
    wanted = Wanted(table.listed_in, (table.id, "line"), table.clock.since, spoken_at(table), message, revive=False)
    result = await live.show(posts.line, wanted)
    posts.line_done = result is DeliveryResult.GONE or (result is DeliveryResult.DONE and not table.open)
