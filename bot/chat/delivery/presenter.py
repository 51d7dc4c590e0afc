"""Show a game: make its board, and send an errand to put that in its channel."""

import logging
from collections.abc import Callable, Sequence

import discord

from bot.chat.delivery import failures
from bot.chat.delivery.access import Access
from bot.chat.delivery.errand import Errand
from bot.chat.delivery.live import LiveMessages
from bot.chat.delivery.notices import show_thread_line
from bot.chat.delivery.painter import Painter
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.whereabouts import Whereabouts
from bot.chat.screens.public import public_message
from bot.monitoring import Metrics
from bot.services.delivery import DeliveryResult
from bot.services.records import record_of
from bot.services.steps import in_steps
from bot.services.workshop import Workshop
from bot.store.games import Stored
from bot.store.posts import Posts
from bot.table.state import Table, Turn
from bot.words.language import language
from engine.computer.recap import Recap, recap_in_steps

log = logging.getLogger(__name__)


async def _recap(table: Table, turns: Sequence[Turn]) -> Recap | None:
    try:
        return (await in_steps(recap_in_steps(record_of(table, turns))))[-1]
    except Exception:  # a result must go out even when its story cannot
        log.exception("working out the recap failed")
        return None


class Presenter:
    def __init__(self, client: discord.Client, now: Callable[[], float], metrics: Metrics) -> None:
        self.client, self.now, self.metrics = client, now, metrics
        self.painter, self.whereabouts, self.replays = Painter(), Whereabouts(client), Workshop()
        self.live = LiveMessages(client, now, self.painter, self.whereabouts)

    async def show(
        self, stored: Stored, turns: Sequence[Turn], reply: Reply | None = None
    ) -> tuple[Posts, DeliveryResult]:
        """Gives what the channel now shows, and how it went."""
        table, access = stored.table, Access(self.client, stored.table.venue, self.now())
        errand, board = Errand(access, self.live, self.whereabouts, stored), None
        if (reply and not reply.answered) or errand.owes_board:
            message = public_message(table, await _recap(table, turns) if turns else None, turns)
            board = await self.painter.finish(language(table.options.language), message)
        fate = DeliveryResult.RESTORED if access.retrying else DeliveryResult.DONE
        for _ in ("by any way", "without the channel, if that has refused"):
            try:
                await errand.run(board, reply)
                break
            except failures.DISCORD_ERRORS as error:
                log.warning("could not show the game: %s", failures.describe(error))
                self.metrics.discord_failed()
                outcome = errand.cope(error)
                fate = fate if fate is DeliveryResult.REFUSED else outcome
                if outcome is not DeliveryResult.REFUSED:
                    break
        await show_thread_line(self.live, table, errand.posts)
        if board and errand.posts.face == stored.face and not errand.posts.behind:
            self.metrics.board_shown()
        return errand.posts, fate
