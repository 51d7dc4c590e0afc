"""One attempt to bring a channel into line with its table: one live board, at most one ping, and nothing else."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from operator import methodcaller

import discord

from bot.chat.delivery import failures
from bot.chat.delivery.failures import insist
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.ways import ByChannel, ByToken
from bot.chat.delivery.whereabouts import Whereabouts
from bot.chat.screens.message import Message
from bot.chat.screens.public import line_message, ping_message, summons_message
from bot.services.tables import Fate
from bot.store.games import Stored
from bot.store.posts import Sent, Token
from bot.table import challenges, clock
from bot.table.state import Ending, Need, Pace
from bot.table.venue import Place, Reach

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60  # Discord honours an interaction's token for 15 minutes
BOARD_SECONDS = 55 * 60  # and allows few edits of messages over an hour old
SWEPT_AT_ONCE = 4
QUIET_ENDINGS = (Ending.REPLACED, Ending.EXPIRED)  # not worth a new message


class Errand:
    """`posts` follows each step, so that it is true wherever the attempt fails."""

    def __init__(self, client: discord.Client, whereabouts: Whereabouts, stored: Stored, now: float) -> None:
        self._client, self._whereabouts, self._now = client, whereabouts, now
        self._table, self._face, self.posts = stored.table, stored.face, stored.posts.model_copy(deep=True)
        venue = stored.table.venue
        self._channel = ByChannel(client, venue.channel)
        self.retrying = venue.next_try is not None and venue.next_try <= now
        self._may_post = venue.reach is Reach.POSTS or self.retrying
        self._may_delete = venue.member and (not venue.refusals or self.retrying)
        self.owes_board = not stored.shown or (self.retrying and (stored.table.open or stored.posts.behind))
        self._told_privately = True  # until the board is known to be the answer
        self._belated = stored.posts.behind and not stored.table.open  # so another game may be under way below it

    async def run(self, board: Message | None, reply: Reply | None) -> None:
        self._told_privately = self._told_privately and bool(reply and reply.answered)
        if board and reply and not reply.answered:
            await self._try_answer(board, reply)
        for pending in self.posts.pending:
            await self._adopt(pending)
        if board and self.owes_board:
            self._shown(await self._publish(board) or await self._follow_up(board, reply))
        await self._summon(reply)
        await self._ping(reply)
        await self._list()
        await self._sweep()

    def cope(self, error: Exception) -> Fate:
        """What may work later is retried later. After any other failure, this board is not tried the same way again."""
        if not failures.is_lasting(error) or failures.code(error) == failures.MESSAGE_GONE:
            self.posts.failures += 1
            return Fate.FAILED
        self.posts.failures, self.posts.pending, self.posts.unsure = 0, (), False
        self.posts.face, self.posts.behind = self._face, self.posts.behind or self.owes_board
        if failures.code(error) == failures.CHANNEL_GONE:
            self.posts.trash, self.posts.ping, self.posts.behind = (), None, False
            return Fate.GONE
        if failures.is_bad_body(error) and not self.retrying:
            return Fate.DONE
        self._may_post = self._may_delete = self.retrying = False
        return Fate.REFUSED

    @property
    def _must_post(self) -> bool:
        """Only a post settles whether access is back, or finds a board that an earlier one may have left."""
        return self.retrying or (self.posts.unsure and self._may_post)

    def _fresh(self, sent: Sent) -> Token | None:
        return sent.token if sent.token and 0 <= self._now - sent.token.issued < TOKEN_SECONDS else None

    async def _reach(
        self, sent: Sent, request: Callable[[ByChannel | ByToken], Awaitable[None]], by_channel: bool
    ) -> bool:
        """By the message's token while that lasts, and else through the channel. False if neither can be used."""
        if token := self._fresh(sent):
            try:
                await request(ByToken(self._client, token.secret))
                return True
            except discord.HTTPException as error:
                if error.status not in (401, 403, 404) or error.code in (failures.MESSAGE_GONE, failures.CHANNEL_GONE):
                    raise
        sent.token = None
        if by_channel:
            await request(self._channel)
        return by_channel

    def _stays(self, board: Sent, *, pressed: bool = False) -> bool:
        """Whether the live board is updated where it is, rather than posted anew."""
        table = self._table
        if self._must_post or (table.options.keep_boards and table.history.turns != self.posts.turns):
            return False
        if table.ending in QUIET_ENDINGS:
            return True
        # While turns play themselves it stays put, and moves once, when a person is next.
        passing = table.need in (Need.COMPUTER, Need.FORCED) and self._fresh(board)
        last = self._whereabouts.is_last(table.venue.channel, board.id, trust_cache=pressed)
        return self._now - board.at < BOARD_SECONDS and bool(last or (passing and not pressed))

    def _moved(self, message: int, token: Token | None = None) -> None:
        """Of this message and the live board, the newer is live. The other goes, unless the server keeps them."""
        boards = {sent.id: sent for sent in (self.posts.board, Sent(id=message, at=self._now, token=token)) if sent}
        self.posts.board = boards.pop(max(boards))
        if not self._table.options.keep_boards:
            self.posts.trash += tuple(boards.values())

    def _shown(self, seen: bool) -> None:
        posts, self.owes_board = self.posts, False
        posts.face, posts.behind, posts.turns = self._face, not seen, self._table.history.turns
        if posts.board and not self._table.open:
            posts.board.token = None

    async def _adopt(self, pending: Token) -> None:
        """Find a board that went out as an answer and was never recorded, so that it is not posted again."""
        try:
            answer = await ByToken(self._client, pending.secret).answer()
        except discord.HTTPException as error:
            if not failures.is_lasting(error):
                raise
            log.info("found no answer to interaction %d: %s", pending.interaction, failures.describe(error))
        else:
            if answer.id > pending.interaction and not answer.flags.ephemeral:
                self._whereabouts.watch(self._table.venue.channel)
                self._moved(answer.id, pending)
        self.posts.answered(pending.interaction)

    async def _answer(self, board: Message, reply: Reply) -> bool:
        """Show the board as the answer to an interaction, if that is the way to."""
        pressed = reply.pressed.id if reply.pressed else 0
        live = self.posts.board if self.posts.board and self.posts.board.id == pressed else None
        # A new message that answers a press is headed by the pressed one, which must not be about to be deleted.
        doomed = pressed > self._table.id and not (reply.from_private or self._table.options.keep_boards)
        if live and (self._stays(live, pressed=True) or (doomed and not self._may_post)):
            await insist(reply.update, board)
            live.token = self._token(reply)
            return True
        editable = doomed and self.posts.board and self._fresh(self.posts.board)
        if editable or (self._may_post and (doomed or reply.from_private or self._must_post)):
            if doomed:
                await reply.defer()
            return False
        return await self._post_as_answer(board, reply)

    def _token(self, reply: Reply) -> Token:
        return Token(secret=reply.interaction.token, issued=self._now)

    async def _post_as_answer(self, board: Message, reply: Reply) -> bool:
        posted = await insist(partial(reply.post, or_follow_up=not self._may_post), board)
        if not posted or (reply.forced_private and self.posts.board and self._table.venue.place is not Place.PRIVATE):
            return False
        self._moved(posted, self._token(reply))
        return True

    async def _follow_up(self, board: Message, reply: Reply | None) -> bool:
        """After a private answer, the last way to show a board that is out of reach. It has no nonce, so one try."""
        wanted, self._told_privately = self._told_privately, False
        return bool(reply and wanted and await self._post_as_answer(board, reply))

    async def _try_answer(self, board: Message, reply: Reply) -> None:
        """The interaction stays pending if it is not known whether its answer went out."""
        self.owes_board, self._belated = True, False
        try:
            if await self._answer(board, reply):
                self._whereabouts.watch(self._table.venue.channel)
                self._shown(True)
        except (discord.HTTPException, *failures.CONNECTION_ERRORS) as error:
            log.warning("could not answer with the board: %s", failures.describe(error))
            if not failures.is_lasting(error):
                return
        self.posts.answered(reply.interaction.id)

    async def _publish(self, board: Message) -> bool:
        """Show the board with nobody asking. False if there is no way to."""
        old = self.posts.board
        if old and (self._stays(old) or not self._may_post or self._belated):
            try:
                return await self._reach(old, lambda way: insist(partial(way.edit, old.id), board), self._may_post)
            except discord.HTTPException as error:
                movable = (failures.MESSAGE_GONE, failures.THREAD_ARCHIVED, failures.TOO_MANY_EDITS)
                if error.code not in movable and not failures.is_bad_body(error):
                    raise
                if self._table.ending in QUIET_ENDINGS:
                    return True
        if self._may_post:
            self._whereabouts.watch(self._table.venue.channel)
            again, self.posts.unsure = self.posts.unsure, True
            posted = await insist(partial(self._channel.post, (self._table.id, old and old.id)), board)
            self._moved(posted)
            self.posts.unsure = False
            if again:  # Discord may have answered with the earlier attempt's board
                await insist(partial(self._channel.edit, posted), board)
        return self._may_post

    def _drop_ping(self) -> None:
        if self.posts.ping:
            self.posts.trash, self.posts.ping = (*self.posts.trash, self.posts.ping), None

    async def _ping(self, reply: Reply | None) -> None:
        """A slow game's player hears once that their turn has come, and any player once that it is running out."""
        table, posts, turn = self._table, self.posts, self._table.history.turns
        if not table.awaited or posts.ping_step != table.step:
            self._drop_ping()
        if reply and reply.interaction.user.id == table.awaited:
            posts.called = turn
        deadline = clock.runs_out(table) if table.clock.nudged and posts.reminded != turn else None
        calls = table.options.pace is Pace.SLOW and table.shared and posts.called != turn
        if not table.awaited or not (deadline or calls):
            return
        if not self._may_post and reply and not posts.behind:
            posts.called = turn  # a follow-up has no nonce, so it gets one try
        ping = ping_message(table, deadline and deadline - self._now)
        if sent := await self._call(ping, (table.id, turn, bool(deadline)), reply):
            self._drop_ping()
            posts.ping, posts.ping_step = sent, table.step
            posts.called, posts.reminded = turn, turn if deadline else posts.reminded

    async def _call(self, ping: Message, identity: object, reply: Reply | None) -> Sent | None:
        if self._may_post:
            face, self.posts.face = self.posts.face, -1  # the clock waits for a ping as it does for a board
            sent = await self._channel.post(identity, ping)
            self.posts.face = face
            return Sent(id=sent, at=self._now)
        if reply and not (self.posts.behind or reply.forced_private):
            return Sent(id=await reply.post(ping, or_follow_up=True) or 0, at=self._now, token=self._token(reply))
        return None

    async def _summon(self, reply: Reply | None) -> None:
        table, posts, summons = self._table, self.posts, challenges.calling(self._table)
        if posts.summons and not (summons and summons.cue == posts.summoned):
            posts.trash, posts.summons = (*posts.trash, posts.summons), None
        if summons and summons.people and summons.cue != posts.summoned:
            posts.summoned = posts.summoned if self._may_post else summons.cue
            posts.summons = await self._call(summons_message(table, summons), (table.id, summons.cue.value), reply)
            posts.summoned = summons.cue
            if posts.summons and table.awaited in summons.people:
                posts.called = table.history.turns

    async def _list(self) -> None:
        """The line in a thread's channel. If that channel refuses it, the game goes on without."""
        table, posts = self._table, self.posts
        if table.listed_in is None or posts.line_done or (posts.line and table.open):
            return
        parent, line = ByChannel(self._client, table.listed_in), line_message(table)
        try:
            if posts.line:
                await (parent.edit(posts.line, line) if table.game else parent.delete(posts.line))
            elif table.open or table.game:
                posts.line = await parent.post((table.id, "line"), line)
                self._whereabouts.saw(table.listed_in, posts.line)
            posts.line_done = not table.open
        except discord.HTTPException as error:
            if not failures.is_lasting(error):
                raise
            posts.line_done = True

    async def _sweep(self) -> None:
        """What there is no way to delete stays listed, for when there is."""
        reachable = [old for old in self.posts.trash if self._may_delete or self._fresh(old)]
        if not self._table.venue.member:  # where there never will be
            self.posts.trash = tuple(reachable)
        for old in reachable[:SWEPT_AT_ONCE]:
            try:
                gone = await self._reach(old, methodcaller("delete", old.id), self._may_delete)
            except discord.HTTPException as error:
                if not (gone := error.code == failures.MESSAGE_GONE):
                    raise
            self.posts.trash = tuple(other for other in self.posts.trash if other is not old or not gone)
        self.posts.failures = int(len(reachable) > SWEPT_AT_ONCE)  # so that the loop comes back for the rest
