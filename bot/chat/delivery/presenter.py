"""Show a game: build its public message, and have a `BoardSync` put that in its channel."""

import logging
from collections.abc import Callable, Sequence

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
from bot.services.records import record_of
from bot.services.steps import in_steps
from bot.services.worker import WorkerProcess
from bot.store.games import StoredGame
from bot.store.posts import Posts
from bot.table.state import Status, Table, Turn
from bot.words.language import language
from bot.words.names import table_language
from engine.computer.recap import Recap, recap_in_steps

log = logging.getLogger(__name__)


async def _recap(table: Table, turns: Sequence[Turn]) -> Recap | None:
    """Work out how a game's chances went, for its result. Return None if that fails."""
    try:
        return (await in_steps(recap_in_steps(record_of(table, turns))))[-1]
    except Exception:  # a result must go out even when its recap cannot
        log.exception("working out the recap failed")
        return None


class Presenter:
    """Shows tables in Discord, and holds what that needs: the painter, the live messages and the replay worker."""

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
        self.live = LiveMessages(client, now, self.painter, self.last_messages)

    def message_of(self, table: Table, recap: Recap | None = None, turns: Sequence[Turn] = ()) -> Message:
        """Make a table's public message, with any buttons that the features offer once it is finished."""
        features = self._features if table.status is Status.FINISHED else ()
        offers = [button for feature in features for button in feature.result_buttons(table_language(table), table)]
        return public_message(table, recap, turns, offers)

    async def show(
        self, stored: StoredGame, turns: Sequence[Turn], reply: Reply | None = None
    ) -> tuple[Posts, DeliveryResult]:
        """Show a table, as the answer to `reply` if given. Return the new record of its posts, and how it went."""
        table = stored.table
        access = Access(self.client, stored.table.venue, self.now())
        board_sync = BoardSync(access, self.live, self.last_messages, stored)
        board = None
        if (reply and not reply.answered) or board_sync.owes_board:
            message = self.message_of(table, await _recap(table, turns) if turns else None, turns)
            board = await self.painter.draw_pictures(language(table.options.language), message)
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
