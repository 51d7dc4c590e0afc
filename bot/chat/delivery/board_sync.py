"""One attempt to bring a channel into line with its table: one live board, at most one ping, and nothing else."""

import logging
from functools import partial

import discord

from bot.chat.delivery import failures
from bot.chat.delivery.access import Access
from bot.chat.delivery.failures import send_with_fallback
from bot.chat.delivery.last_messages import LastMessageTracker
from bot.chat.delivery.live import EDITABLE_SECONDS, LiveMessages
from bot.chat.delivery.notices import Notices
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.transports import ByToken
from bot.chat.screens.message import Message
from bot.services.delivery import DeliveryResult
from bot.store.games import Stored
from bot.store.posts import Sent, Token
from bot.table.state import Ending, Need
from bot.table.venue import Place

log = logging.getLogger(__name__)

QUIET_ENDINGS = (Ending.REPLACED, Ending.EXPIRED)  # not worth a new message


class BoardSync:
    """`posts` follows each step, so that it is true wherever the attempt fails."""

    def __init__(self, access: Access, live: LiveMessages, last_messages: LastMessageTracker, stored: Stored) -> None:
        self._live = live
        self._access, self._last_messages = access, last_messages
        self._table, self._board_version, self.posts = (
            stored.table,
            stored.board_version,
            stored.posts.model_copy(deep=True),
        )
        self.owes_board = not stored.shown or (self._access.retrying and (stored.table.open or stored.posts.behind))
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
        notices = Notices(self._access, self._table, self.posts)
        await notices.summon(reply)
        await notices.ping(reply)
        await self._access.sweep(self.posts)

    def cope(self, error: Exception) -> DeliveryResult:
        """What may work later is retried later. After any other failure, this board is not tried the same way again."""
        result = failures.result_of(error)
        if result is DeliveryResult.FAILED:
            self.posts.failures += 1
            return DeliveryResult.FAILED
        self.posts.failures, self.posts.pending, self.posts.unsure = 0, (), False
        self.posts.ping_in_flight = False
        self.posts.board_version, self.posts.behind = self._board_version, self.posts.behind or self.owes_board
        if result is DeliveryResult.GONE:
            self.posts.trash, self.posts.ping, self.posts.behind = (), None, False
            return DeliveryResult.GONE
        if failures.is_bad_body(error) and not self._access.retrying:
            return DeliveryResult.DONE
        self._access.refused()
        return DeliveryResult.REFUSED

    @property
    def _must_post(self) -> bool:
        """Only a post settles whether access is back, or finds a board that an earlier one may have left."""
        return self._access.retrying or (self.posts.unsure and self._access.may_post)

    def _stays(self, board: Sent, *, pressed: bool = False) -> bool:
        """Whether the live board is updated where it is, rather than posted anew."""
        table = self._table
        if self._must_post or (table.options.keep_boards and table.history.turns != self.posts.turns):
            return False
        if table.ending in QUIET_ENDINGS:
            return True
        # While turns play themselves it stays put, and moves once, when a person is next.
        passing = table.need in (Need.COMPUTER, Need.FORCED) and self._access.fresh(board)
        last = self._last_messages.is_last(table.venue.channel, board.id, trust_cache=pressed)
        return self._access.now - board.at < EDITABLE_SECONDS and bool(last or (passing and not pressed))

    def _moved(self, message: int, token: Token | None = None) -> None:
        """Of this message and the live board, the newer is live. The other goes, unless the server keeps them."""
        boards = {
            sent.id: sent for sent in (self.posts.board, Sent(id=message, at=self._access.now, token=token)) if sent
        }
        self.posts.board = boards.pop(max(boards))
        if not self._table.options.keep_boards:
            self.posts.trash += tuple(boards.values())

    def _shown(self, seen: bool) -> None:
        posts, self.owes_board = self.posts, False
        posts.ping_in_flight = False
        posts.board_version, posts.behind, posts.turns = self._board_version, not seen, self._table.history.turns
        if posts.board and not self._table.open:
            posts.board.token = None

    async def _adopt(self, pending: Token) -> None:
        """Find a board that went out as an answer and was never recorded, so that it is not posted again."""
        try:
            answer = await ByToken(self._access.client, pending.secret).answer()
        except discord.HTTPException as error:
            if not failures.is_lasting(error):
                raise
            log.info("found no answer to interaction %d: %s", pending.interaction, failures.describe(error))
        else:
            if answer.id > pending.interaction and not answer.flags.ephemeral:
                self._last_messages.watch(self._table.venue.channel)
                self._moved(answer.id, pending)
        self.posts.answered(pending.interaction)

    async def _answer(self, board: Message, reply: Reply) -> bool:
        """Show the board as the answer to an interaction, if that is the way to."""
        pressed = reply.pressed.id if reply.pressed else 0
        live = self.posts.board if self.posts.board and self.posts.board.id == pressed else None
        # A new message that answers a press is headed by the pressed one, which must not be about to be deleted.
        doomed = pressed > self._table.id and not (reply.from_private or self._table.options.keep_boards)
        if live and (self._stays(live, pressed=True) or (doomed and not self._access.may_post)):
            await send_with_fallback(reply.update, board)
            live.token = self._access.token(reply)
            return True
        editable = doomed and self.posts.board and self._access.fresh(self.posts.board)
        if editable or (self._access.may_post and (doomed or reply.from_private or self._must_post)):
            if doomed:
                await reply.defer()
            return False
        return await self._post_as_answer(board, reply)

    async def _post_as_answer(self, board: Message, reply: Reply) -> bool:
        posted = await send_with_fallback(partial(reply.post, or_follow_up=not self._access.may_post), board)
        if not posted or (reply.forced_private and self.posts.board and self._table.venue.place is not Place.PRIVATE):
            return False
        self._moved(posted, self._access.token(reply))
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
                self._last_messages.watch(self._table.venue.channel)
                self._shown(True)
        except (discord.HTTPException, *failures.CONNECTION_ERRORS) as error:
            log.warning("could not answer with the board: %s", failures.describe(error))
            if not failures.is_lasting(error):
                return
        self.posts.answered(reply.interaction.id)

    async def _publish(self, board: Message) -> bool:
        """Show the board with nobody asking. Return False if there is no way to."""
        channel = self._table.venue.channel
        old = self.posts.board
        identity = (self._table.id, old and old.id)
        unsure = self.posts.unsure or self._live.may_have_been_lost(self._table.clock.since)
        if self._belated and self.posts.unsure and self._access.may_post:
            if lost := await self._access.channel.find(identity):
                self._moved(lost)
                old = self.posts.board
            self.posts.unsure = False
        if old and (self._stays(old) or not self._access.may_post or self._belated):
            try:
                return await self._access.reach(
                    old,
                    lambda transport: send_with_fallback(partial(transport.edit, old.id), board),
                    self._access.may_post,
                )
            except discord.HTTPException as error:
                if error.code not in failures.CURED_BY_POSTING and not failures.is_bad_body(error):
                    raise
                if self._table.ending in QUIET_ENDINGS:
                    return True
        if self._access.may_post:
            self._last_messages.watch(channel)
            self.posts.unsure = True
            posted = await self._access.channel.post_once(identity, board, unsure=unsure)
            self._moved(posted)
            self.posts.unsure = False
            if self._belated:  # it has pushed a later game's board up
                self._last_messages.saw(channel, posted)
        return self._access.may_post
