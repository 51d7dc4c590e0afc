"""Bring a channel into line with its table: one live board, at most one reminder, and nothing else."""

import logging
from collections.abc import Awaitable, Callable, Sequence

import discord

from bot.chat.delivery import failures
from bot.chat.delivery.painter import Painter
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.ways import ByChannel, ByToken
from bot.chat.delivery.whereabouts import Whereabouts
from bot.chat.screens.message import Message
from bot.chat.screens.public import public_message
from bot.monitoring import Metrics
from bot.services.records import record_of
from bot.services.replays import Animator
from bot.services.tables import Fate
from bot.store.games import Stored
from bot.store.posts import Posts, Token
from bot.table import clock
from bot.table.state import Ending, Pace, Turn
from bot.table.venue import Reach
from bot.words import status
from bot.words.language import language
from engine.computer.recap import recap_in_steps

log = logging.getLogger(__name__)

TOKEN_SECONDS = 14 * 60  # Discord honours an interaction's token for 15 minutes


class Presenter:
    def __init__(self, client: discord.Client, now: Callable[[], float], metrics: Metrics) -> None:
        self.client, self.now, self.metrics = client, now, metrics
        self.painter, self.whereabouts, self.animator = Painter(), Whereabouts(client), Animator()

    async def show(self, stored: Stored, turns: Sequence[Turn], reply: Reply | None = None) -> tuple[Posts, Fate]:
        """Gives what the channel now shows, and how it went."""
        errand, board = _Errand(self, stored), None
        if reply or not stored.shown:
            recap = await self.painter.in_steps(recap_in_steps(record_of(stored.table, turns))) if turns else None
            board = await self.painter.finish(public_message(stored.table, recap))
        try:
            await errand.run(board, reply)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not show the game: %s", failures.describe(error))
            self.metrics.discord_failed()
            return errand.posts, errand.give_up(error)
        return errand.posts, Fate.DONE


class _Errand:
    """One attempt to show a game. `posts` follows each step, so that it is true wherever the attempt fails."""

    def __init__(self, presenter: Presenter, stored: Stored) -> None:
        self.presenter, self.whereabouts = presenter, presenter.whereabouts
        self.table, self.face, self.posts = stored.table, stored.face, stored.posts.model_copy()
        self.channel = ByChannel(presenter.client, self.table.venue.channel)
        self.may_post = self.table.venue.reach is Reach.POSTS

    async def run(self, board: Message | None, reply: Reply | None) -> None:
        ping = self._who_to_ping(reply.interaction.user.id if reply else None)
        if board and reply:
            await self._try_answer(board, reply, ping)
        if self.posts.pending:
            await self._adopt(self.posts.pending)
        if board and self.posts.face != self.face:
            await (self._publish(board, ping) if self.may_post else self._edit_by_token(board))
            self._shown()
        await self._remind()
        left = [old for old in self.posts.trash if not await _deleted(self.channel.delete(old))]
        self.posts.trash, self.posts.failures = tuple(left), self.posts.failures + 1 if left else 0

    def give_up(self, error: Exception) -> Fate:
        """After a lasting refusal this board is not tried again. Anything else is retried later."""
        if not failures.is_lasting(error):
            self.posts.failures += 1
            return Fate.FAILED
        self.posts.face, self.posts.failures, self.posts.pending = self.face, 0, None
        self.posts.hook = self.posts.hook if self.may_post else None  # or else it was the token that failed
        return Fate.GONE if failures.code(error) == failures.CHANNEL_GONE else Fate.REFUSED

    def _who_to_ping(self, actor: int | None) -> int | None:
        """A slow game's player hears of their turn once, unless they are the one who brought it about."""
        table = self.table
        due = table.options.pace is Pace.SLOW and len(table.users) > 1 and self.posts.pinged != table.step
        return table.awaited if due and table.awaited != actor else None

    def _token(self) -> ByToken | None:
        hook = self.posts.hook
        fresh = hook and self.presenter.now() - hook.issued < TOKEN_SECONDS
        return ByToken(self.presenter.client, hook.secret) if hook and fresh else None

    def _stays(self, ping: int | None, *, pressed: bool = False) -> bool:
        """Whether the live board is updated where it is, rather than posted anew."""
        table, posts = self.table, self.posts
        if posts.message is None or ping or (table.options.keep_boards and table.history.turns != posts.turns):
            return False
        quietly = table.ending in (Ending.REPLACED, Ending.EXPIRED)
        return quietly or self.whereabouts.is_last(table.venue.channel, posts.message, trust_cache=pressed)

    def _moved(self, message: int) -> None:
        """The live board is now this message, and the old one goes unless the server keeps them."""
        old, self.posts.message = self.posts.message, message
        if old and old != message and not self.table.options.keep_boards:
            self.posts.trash += (old,)

    def _shown(self) -> None:
        table, posts = self.table, self.posts
        self.presenter.metrics.board_shown()
        posts.face, posts.turns, posts.hook = self.face, table.history.turns, posts.hook if table.open else None
        posts.pinged = table.step if table.options.pace is Pace.SLOW and not table.clock.paused else -1

    async def _adopt(self, pending: Token) -> None:
        """Find a board that went out as an answer and was never recorded, so that it is not posted again."""
        try:
            answer = await ByToken(self.presenter.client, pending.secret).answer()
        except discord.HTTPException as error:
            if not failures.is_lasting(error):
                raise
            log.info("found no answer to interaction %d: %s", pending.interaction, failures.describe(error))
        else:
            if not answer.flags.ephemeral and answer.id > max(pending.interaction, self.posts.message or 0):
                self.whereabouts.watch(self.table.venue.channel)
                self._moved(answer.id)
        self.posts.pending = None

    async def _answer(self, board: Message, reply: Reply, ping: int | None) -> bool:
        """Show the board as the answer to an interaction, if that is the way to."""
        if reply.from_private and self.may_post:
            return False
        if reply.pressed and reply.pressed.id == self.posts.message and self._stays(ping, pressed=True):
            await reply.update(board)
            return True
        posted, trash = await reply.post(board, ping, or_follow_up=not self.may_post), self.posts.trash
        if posted:
            self._moved(posted)
        token = self._token() if not self.may_post and self.posts.trash != trash else None
        if token and await _deleted(token.delete(self.posts.trash[-1])):
            self.posts.trash = trash
        return bool(posted)

    async def _try_answer(self, board: Message, reply: Reply, ping: int | None) -> None:
        """The interaction stays pending if it is not known whether its answer went out."""
        try:
            if await self._answer(board, reply, ping):
                self.posts.hook = Token(secret=reply.interaction.token, issued=self.presenter.now())
                self.whereabouts.watch(self.table.venue.channel)
                self._shown()
        except failures.DISCORD_ERRORS as error:
            log.warning("could not answer with the board: %s", failures.describe(error))
            if not failures.is_lasting(error):
                return
        self.posts.pending = None

    async def _edit_by_token(self, board: Message) -> None:
        if (token := self._token()) and self.posts.message:
            await token.edit(self.posts.message, board)

    async def _publish(self, board: Message, ping: int | None) -> None:
        if self.posts.message and self._stays(ping):
            try:
                return await self.channel.edit(self.posts.message, board)
            except discord.HTTPException as error:
                if error.code not in (failures.MESSAGE_GONE, failures.THREAD_ARCHIVED, failures.TOO_MANY_EDITS):
                    raise
                if self.table.ending:
                    return None  # not worth a new message
        self.whereabouts.watch(self.table.venue.channel)
        self._moved(await self.channel.post(board, ping, self.table.id, self.face, self.posts.message))
        self.posts.hook = None
        return None

    async def _remind(self) -> None:
        table, posts = self.table, self.posts
        deadline = clock.deadline(table) if table.clock.nudged else None
        if deadline is None and posts.nudge:
            posts.trash, posts.nudge = (*posts.trash, posts.nudge), None
        elif deadline and not posts.nudge:
            reminder = Message(status.nudge(language(table.options.language), table, deadline))
            posts.nudge = await self.channel.post(reminder, table.awaited, table.id, table.clock.since)


async def _deleted(request: Awaitable[None]) -> bool:
    """Whether a message is gone, or can never be removed."""
    try:
        await request
    except failures.DISCORD_ERRORS as error:
        return failures.is_lasting(error)
    return True
