"""The messages that go with a board: a turn's ping, a summons to the table, and the link to a game's thread."""

from collections.abc import Callable
from functools import partial

from bot.chat.delivery.access import Access
from bot.chat.delivery.live import LiveMessages, Wanted
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.transports import first_line_digest
from bot.chat.screens.message import Message
from bot.chat.screens.public import away_message, line_message, ping_message, summons_message
from bot.services.delivery import DeliveryResult
from bot.store.posts import AwayPing, Posts, Sent, UnsurePing
from bot.table import challenges, clock, holdups
from bot.table.state import Pace, PingReason, Table
from bot.words.names import table_language
from engine.board import Colour


class Notices:
    """Sends a table's pings and summonses, and records in `posts` what has been sent."""

    def __init__(self, access: Access, table: Table, posts: Posts) -> None:
        self._access = access
        self._table = table
        self._posts = posts

    def _drop_ping(self) -> None:
        """Queue the current ping, if there is one, for deletion."""
        if self._posts.ping:
            self._posts.trash = (*self._posts.trash, self._posts.ping)
            self._posts.ping = None

    def _reminder_is_due(self) -> bool:
        """Return whether the player to move is owed their reminder, or the warning that their reserve is ending."""
        table = self._table
        turn = table.history.turns
        can_lose_it = clock.runs(table) or holdups.playable_from(table) is not None
        unreminded = table.clock.nudged and self._posts.reminded != turn
        return can_lose_it and (unreminded or (table.clock.warned and self._posts.warned != turn))

    async def _send(
        self, ping: Message, identity: object, reply: Reply | None, note: Callable[[Sent | None], None]
    ) -> None:
        """Send a ping through the channel, or else as a follow-up to `reply`, if either is possible, and `note` it.

        A follow-up has no nonce, so it gets one try: it is noted beforehand too, with None for its message.
        """
        if self._access.may_post:
            self._posts.ping_in_flight = True  # the clock waits for a ping as it does for a board
            unsure = UnsurePing(first_line=first_line_digest(str(ping.parts[0])), at=self._access.now)
            others = tuple(other for other in self._posts.unsure_pings if other.first_line != unsure.first_line)
            self._posts.unsure_pings = (*others, unsure)
            sent = await self._access.channel.post(identity, ping)
            self._posts.unsure_pings = others
            self._posts.ping_in_flight = False
            note(Sent(id=sent, at=self._access.now))
        elif reply and not (self._posts.behind or reply.forced_private):
            note(None)
            follow_up = await reply.post(ping, or_follow_up=True)
            note(Sent(id=follow_up or 0, at=self._access.now, token=self._access.token(reply)))

    async def ping(self, reply: Reply | None) -> None:
        """Ping the player once when their turn comes in a slow game, and in any game when time is running out."""
        table = self._table
        posts = self._posts
        turn = table.history.turns
        if not table.awaited or posts.ping_step != table.step:
            self._drop_ping()
        if table.clock.watched or (reply and reply.interaction.user.id == table.awaited):
            posts.called = turn
        reminder = self._reminder_is_due()
        announce_turn = table.options.pace is Pace.SLOW and table.shared and posts.called != turn

        def note(sent: Sent | None) -> None:
            posts.called = turn
            if reminder:
                posts.reminded = turn
            if reminder and table.clock.warned:
                posts.warned = turn
            if sent:
                self._drop_ping()
                posts.ping = sent
                posts.ping_step = table.step

        if table.awaited and (reminder or announce_turn):
            identity = (table.id, turn, "last warning" if table.clock.warned else reminder)
            await self._send(ping_message(table, self._access.now, reminder=reminder), identity, reply, note)

    def _note_away_ping(self, colour: Colour, seen: int, sent: Sent | None) -> None:
        others = tuple(ping for ping in self._posts.away_pings if ping.colour is not colour)
        self._posts.away_pings = (*others, AwayPing(colour=colour, seen=seen, sent=sent))

    async def tell_the_away(self, reply: Reply | None) -> None:
        """Ping each player once when the computer takes their seat, and delete that ping when it no longer holds."""
        table = self._table
        posts = self._posts
        away = {(seat.colour, seat.seen): seat.user for seat in table.seats if seat.away and table.open}
        served = [ping for ping in posts.away_pings if (ping.colour, ping.seen) not in away]
        posts.trash += tuple(ping.sent for ping in served if ping.sent)
        posts.away_pings = tuple(ping for ping in posts.away_pings if ping not in served)
        told = {(ping.colour, ping.seen) for ping in posts.away_pings}
        for (colour, seen), person in away.items():
            if colour is not None and person and (colour, seen) not in told:
                note = partial(self._note_away_ping, colour, seen)
                await self._send(away_message(table, person), (table.id, "away", colour, seen), reply, note)

    async def summon(self, reply: Reply | None) -> None:
        """Ping the people whom the table is summoning, once. If that is not possible now, a later attempt does it."""
        table = self._table
        posts = self._posts
        summons = challenges.active_summons(table)
        name = summons.key if summons else None
        if posts.summons and name != posts.summoned:
            posts.trash += (posts.summons,)
            posts.summons = None
        if not (summons and name and summons.pinged) or name == posts.summoned:
            return
        if summons.reason is PingReason.WOKEN and table.clock.paused:  # it says that the game goes on
            return

        def note(sent: Sent | None) -> None:
            posts.summoned = name
            posts.summons = sent
            if sent and table.awaited in summons.people:
                posts.called = table.history.turns

        await self._send(summons_message(table, summons), (table.id, name), reply, note)

    async def find_lost_pings(self) -> None:
        """Queue for deletion any ping that went out unnoticed, and was out of date before it could be tried again."""
        posts = self._posts
        standing = (posts.ping, posts.summons, *(ping.sent for ping in posts.away_pings))
        while posts.unsure_pings and self._access.may_post:
            unsure = posts.unsure_pings[0]
            found = await self._access.channel.find(None, unsure.first_line, unsure.at)
            if found and found not in {sent.id for sent in standing if sent}:
                posts.trash += (Sent(id=found, at=unsure.at),)
            posts.unsure_pings = posts.unsure_pings[1:]


async def show_thread_line(live: LiveMessages, table: Table, posts: Posts) -> None:
    """Update the line about a thread's game in the parent channel. The game never waits for it."""
    if table.listed_in is None or posts.line_done:
        return
    message = line_message(table) if table.open or table.game else None
    wanted = Wanted(
        table.listed_in, (table.id, "line"), table.clock.since, table_language(table), message, revive=False
    )
    result = await live.show(posts.line, wanted)
    never_shown = result is DeliveryResult.REFUSED and posts.line.id is None
    posts.line_done = result is DeliveryResult.GONE or (
        not table.open and (result is DeliveryResult.DONE or never_shown)
    )
