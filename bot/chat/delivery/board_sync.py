"""One attempt to make a channel show its table: one current board, the pings that are due, and no leftovers."""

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
from bot.store.games import StoredGame
from bot.store.posts import Sent, Token
from bot.table.state import Ending, Need
from bot.table.venue import Place

log = logging.getLogger(__name__)

QUIET_ENDINGS = (Ending.REPLACED, Ending.EXPIRED)  # not worth a new message


class BoardSync:
    """One attempt to show a table in its channel.

    `posts` is a copy of the stored record, updated after each step, so it is accurate wherever the attempt fails.
    """

    def __init__(
        self, access: Access, live: LiveMessages, last_messages: LastMessageTracker, stored: StoredGame
    ) -> None:
        self._live = live
        self._access = access
        self._last_messages = last_messages
        self._table = stored.table
        self._board_version = stored.board_version
        self.posts = stored.posts.model_copy(deep=True)
        self.owes_board = not stored.shown or (self._access.retrying and (stored.table.open or stored.posts.behind))
        # Whether the interaction has had a private answer, which a board may follow. `run` settles this.
        self._told_privately = True
        # The game ended while its board could not be shown, so another game may be under way below it.
        self._late_result = stored.posts.behind and not stored.table.open

    async def run(self, board: Message | None, reply: Reply | None) -> None:
        """Show the board, as the answer to `reply` if possible, then send the pings and delete old messages.

        After a refusal it may be run again, to do what can be done without the channel.
        """
        self._told_privately = self._told_privately and bool(reply and reply.answered)
        if board and reply and not reply.answered:
            await self._try_answer(board, reply)
        for pending in self.posts.pending:
            await self._recover_lost_answer(pending)
        if board and self.owes_board:
            visible = await self._publish(board) or await self._follow_up(board, reply)
            self._mark_handled(visible=visible)
        notices = Notices(self._access, self._table, self.posts)
        await notices.summon(reply)
        await notices.tell_the_away(reply)
        await notices.ping(reply)
        await notices.find_lost_pings()
        await self._access.delete_trash(self.posts)
        self.posts.failures = 0

    async def revise(self, board: Message) -> None:
        """Edit the final message where it is, if it can still be reached. It is never posted again for this."""
        if self.posts.board:
            try:
                await self._edit(self.posts.board, board)
            except discord.HTTPException as error:
                if not failures.is_lasting(error):
                    raise
                log.info("could not add to a result: %s", failures.describe(error))

    async def _edit(self, old: Sent, board: Message) -> bool:
        """Edit a board, by its token or through the channel. Return False if neither can be used."""
        return await self._access.reach(
            old, lambda transport: send_with_fallback(partial(transport.edit, old.id), board), self._access.may_post
        )

    def record_failure(self, error: Exception) -> DeliveryResult:
        """Record an error from `run` in `posts`, and return what it means for the game.

        A passing failure is retried later. After any other, this board is not tried the same way again.
        """
        result = failures.result_of(error)
        if result is DeliveryResult.FAILED:
            self.posts.failures += 1
            return DeliveryResult.FAILED
        self.posts.failures = 0
        self.posts.more_to_delete = False
        self.posts.pending = ()
        self.posts.unsure = False
        self.posts.unsure_pings = ()
        self.posts.ping_in_flight = False
        self.posts.board_version = self._board_version
        self.posts.behind = self.posts.behind or self.owes_board
        if result is DeliveryResult.GONE:
            self.posts.trash = ()
            self.posts.ping = None
            self.posts.behind = False
            return DeliveryResult.GONE
        if failures.is_bad_body(error) and not self._access.retrying:
            return DeliveryResult.DONE
        self._access.refused()
        return DeliveryResult.REFUSED

    @property
    def _must_post(self) -> bool:
        """Whether only a new post will do: to learn if access is back, or to find a board whose post was lost."""
        return self._access.retrying or (self.posts.unsure and self._access.may_post)

    def _edits_in_place(self, board: Sent, *, pressed: bool = False) -> bool:
        """Return whether to edit the current board where it is, rather than post a new one."""
        table = self._table
        if self._must_post or (table.options.keep_boards and table.history.turns != self.posts.turns):
            return False
        if table.ending in QUIET_ENDINGS:
            return True
        # During automatic turns the board stays where it is. It moves down once, when a person is next.
        automatic = table.need in (Need.COMPUTER, Need.FORCED) and self._access.fresh_token(board)
        last = self._last_messages.is_last(table.venue.channel, board.id, trust_cache=pressed)
        return self._access.now - board.at < EDITABLE_SECONDS and bool(last or (automatic and not pressed))

    def _record_board(self, message: int, token: Token | None = None) -> None:
        """Record a new board. The newer of it and the current one stays; the other is trash, unless boards are kept."""
        new = Sent(id=message, at=self._access.now, token=token)
        boards = {sent.id: sent for sent in (self.posts.board, new) if sent}
        self.posts.board = boards.pop(max(boards))
        if not self._table.options.keep_boards:
            self.posts.trash += tuple(boards.values())

    def _mark_handled(self, *, visible: bool) -> None:
        """Record that this version of the board has been dealt with, and whether it could really be shown."""
        posts = self.posts
        self.owes_board = False
        posts.ping_in_flight = False
        posts.board_version = self._board_version
        posts.behind = not visible
        posts.turns = self._table.history.turns
        if posts.board and not self._table.open and not posts.recap_tries:
            posts.board.token = None

    async def _recover_lost_answer(self, pending: Token) -> None:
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
                self._record_board(answer.id, pending)
        self.posts.answered(pending.interaction)

    async def _answer(self, board: Message, reply: Reply) -> bool:
        """Show the board as the answer to an interaction. Return False if it has to be shown another way."""
        pressed = reply.pressed.id if reply.pressed else 0
        live = self.posts.board if self.posts.board and self.posts.board.id == pressed else None
        # Discord quotes the pressed message above a new one that answers it, so avoid quoting one about to be deleted.
        will_be_deleted = pressed > self._table.id and not (reply.from_private or self._table.options.keep_boards)
        if live and (self._edits_in_place(live, pressed=True) or (will_be_deleted and not self._access.may_post)):
            await send_with_fallback(reply.update, board)
            live.token = self._access.token(reply)
            return True
        editable = will_be_deleted and self.posts.board and self._access.fresh_token(self.posts.board)
        if editable or (self._access.may_post and (will_be_deleted or reply.from_private or self._must_post)):
            if will_be_deleted:
                await reply.defer()
            return False
        return await self._post_as_answer(board, reply)

    async def _post_as_answer(self, board: Message, reply: Reply) -> bool:
        """Answer with a new board. Return False if none was sent, or if Discord hid it from the other players."""
        posted = await send_with_fallback(partial(reply.post, or_follow_up=not self._access.may_post), board)
        if not posted or (reply.forced_private and self.posts.board and self._table.venue.place is not Place.PRIVATE):
            return False
        self._record_board(posted, self._access.token(reply))
        return True

    async def _follow_up(self, board: Message, reply: Reply | None) -> bool:
        """Post the board as a follow-up to a private answer, as a last resort. Return whether it was shown.

        A follow-up has no nonce to guard against duplicates, so it is tried only once.
        """
        wanted = self._told_privately
        self._told_privately = False
        return bool(reply and wanted and await self._post_as_answer(board, reply))

    async def _try_answer(self, board: Message, reply: Reply) -> None:
        """Try to answer with the board. The interaction stays pending if it is not known whether that went out."""
        self.owes_board = True
        self._late_result = False
        try:
            if await self._answer(board, reply):
                self._last_messages.watch(self._table.venue.channel)
                self._mark_handled(visible=True)
        except (discord.HTTPException, *failures.CONNECTION_ERRORS) as error:
            log.warning("could not answer with the board: %s", failures.describe(error))
            if not failures.is_lasting(error):
                return
        self.posts.answered(reply.interaction.id)

    async def _publish(self, board: Message) -> bool:
        """Edit or post the board, other than as an answer. Return False if there is no way to."""
        channel = self._table.venue.channel
        old = self.posts.board
        identity = (self._table.id, old and old.id)
        unsure = self.posts.unsure or self._live.may_have_been_lost(identity, self._table.clock.since)
        if self._late_result and self.posts.unsure and self._access.may_post:
            if lost := await self._access.channel.find(identity):
                self._record_board(lost)
                old = self.posts.board
            self.posts.unsure = False
        if old and (self._edits_in_place(old) or not self._access.may_post or self._late_result):
            try:
                return await self._edit(old, board)
            except discord.HTTPException as error:
                if error.code not in failures.CURED_BY_POSTING and not failures.is_bad_body(error):
                    raise
                if self._table.ending in QUIET_ENDINGS:
                    return True
        if self._access.may_post:
            self._last_messages.watch(channel)
            self.posts.unsure = True
            with self._live.posting(identity):
                posted = await self._access.channel.post_once(identity, board, unsure=unsure)
            self._record_board(posted)
            self.posts.unsure = False
            if self._late_result:  # it has pushed a later game's board up
                self._last_messages.saw(channel, posted)
        return self._access.may_post
