"""Show a game: build its public message, and have a `BoardSync` put that in its channel."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

import discord

from bot.chat.delivery import failures
from bot.chat.delivery.access import Access
from bot.chat.delivery.board_sync import BoardSync
from bot.chat.delivery.last_messages import LastMessageTracker
from bot.chat.delivery.live import LiveMessages
from bot.chat.delivery.notices import show_thread_line
from bot.chat.delivery.painter import Painter
from bot.chat.delivery.reply import Reply
from bot.chat.hooks import Hooks
from bot.chat.screens.message import Message
from bot.chat.screens.public import public_message
from bot.monitoring import Metrics
from bot.services.delivery import DeliveryResult
from bot.services.judging import Judge
from bot.services.worker import WorkerProcess
from bot.store.games import StoredGame
from bot.store.posts import Posts
from bot.table.state import Status, Table, Turn
from bot.words.language import language
from bot.words.names import table_language
from engine.computer.recap import Recap

log = logging.getLogger(__name__)

RECAP_SECONDS = 0.25  # how long a result waits for its recap. One that takes longer is edited in
RECAP_TRIES = 8  # over about eight minutes


class Presenter:
    """Shows tables in Discord, and holds what that needs: the painter, the live messages and the workers."""

    def __init__(
        self, client: discord.Client, now: Callable[[], float], metrics: Metrics, features: Sequence[Hooks]
    ) -> None:
        self._features = features
        self.client = client
        self.now = now
        self.metrics = metrics
        self.painter = Painter()
        self.last_messages = LastMessageTracker(client)
        self.replays = WorkerProcess()
        self.judge = Judge()
        self.live = LiveMessages(client, now, self.painter, self.last_messages)

    def message_of(self, table: Table, recap: Recap | None = None, turns: Sequence[Turn] = ()) -> Message:
        """Make a table's public message, with any buttons that the features offer once it is finished."""
        features = self._features if table.status is Status.FINISHED else ()
        offers = [button for feature in features for button in feature.result_buttons(table_language(table), table)]
        return public_message(table, recap, turns, offers)

    async def _drawn(self, table: Table, recap: Recap | None, turns: Sequence[Turn]) -> Message:
        return await self.painter.draw_pictures(language(table.options.language), self.message_of(table, recap, turns))

    async def _add_recap(self, board_sync: BoardSync, table: Table, turns: Sequence[Turn]) -> None:
        """Edit the recap into a result that went out without it, if it is ready now."""
        posts = board_sync.posts
        posts.recap_tries += 1
        added = False
        if turns and (recap := await self.judge.recap(table, turns, RECAP_SECONDS)):
            with suppress(*failures.DISCORD_ERRORS):
                await board_sync.revise(await self._drawn(table, recap, turns))
                added = True
        if added or posts.recap_tries > RECAP_TRIES:
            posts.recap_tries = 0
            if posts.board:
                posts.board.token = None

    async def close(self) -> None:
        self.painter.close()
        await self.judge.close()

    async def show(
        self, stored: StoredGame, turns: Sequence[Turn], reply: Reply | None = None
    ) -> tuple[Posts, DeliveryResult]:
        """Show a table, as the answer to `reply` if given. Return the new record of its posts, and how it went."""
        table = stored.table
        access = Access(self.client, stored.table.venue, self.now())
        board_sync = BoardSync(access, self.live, self.last_messages, stored)
        board = None
        if (reply and not reply.answered) or board_sync.owes_board:
            recap = await self.judge.recap(table, turns, RECAP_SECONDS) if turns else None
            board_sync.posts.recap_tries = 1 if turns and recap is None else 0
            board = await self._drawn(table, recap, turns)
        elif stored.posts.recap_tries:
            await self._add_recap(board_sync, table, turns)
        result = DeliveryResult.RESTORED if access.retrying else DeliveryResult.DONE
        for _attempt in range(2):  # if the channel refuses the first, the second does without it
            try:
                await board_sync.run(board, reply)
                break
            except failures.DISCORD_ERRORS as error:
                log.warning("could not show the game: %s", failures.describe(error))
                self.metrics.discord_failed()
                outcome = board_sync.record_failure(error)
                if result is not DeliveryResult.REFUSED:
                    result = outcome
                if outcome is not DeliveryResult.REFUSED:
                    break
        await show_thread_line(self.live, table, board_sync.posts)
        if board and board_sync.posts.is_up_to_date(stored.board_version) and not board_sync.posts.behind:
            self.metrics.board_shown()
        return board_sync.posts, result
