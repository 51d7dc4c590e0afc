"""Keep a tournament's message current, and post its podium."""

import logging
from functools import partial

from bot.chat.delivery import failures
from bot.chat.delivery.failures import send_with_fallback
from bot.chat.delivery.live import Wanted, digest
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.reply import Reply
from bot.chat.screens.message import Message
from bot.features.tournaments.screens import podium_message, tournament_message
from bot.features.tournaments.service import Progress
from bot.features.tournaments.store import TournamentPosts
from bot.services.delivery import DeliveryResult
from bot.store.posts import LiveMessage
from bot.words.language import language

log = logging.getLogger(__name__)


async def _show_as_answer(presenter: Presenter, reply: Reply, live: LiveMessage, message: Message) -> None:
    """Show the message by answering the command, or the press on it, which needs no permission in the channel."""
    if reply.pressed is None:
        posted = await send_with_fallback(partial(reply.post, or_follow_up=False), message)
        if posted is None:
            return
        live.id = posted
        live.posted_at = presenter.now()
        presenter.last_messages.saw(reply.interaction.channel_id or 0, posted)
    elif not reply.from_private and live.id in (None, reply.pressed.id):
        await send_with_fallback(reply.update, message)
        live.id = reply.pressed.id
    else:
        return
    live.digest = digest(message)


async def show(
    presenter: Presenter, progress: Progress, posts: TournamentPosts, reply: Reply | None = None
) -> DeliveryResult:
    """Bring a tournament's message up to date, through `reply` if there is one, and post the podium at the end."""
    tournament = progress.tournament
    _ = language(tournament.options.language)
    message = tournament_message(*progress)
    if reply:
        try:
            await _show_as_answer(presenter, reply, posts.message, message)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not answer with the tournament: %s", failures.describe(error))
    standings = Wanted(tournament.channel, tournament.id, tournament.since, _, message, revive=tournament.open)
    result = await presenter.live.show(posts.message, standings)
    if result is DeliveryResult.DONE and tournament.champion and posts.podium.id is None:
        podium = Wanted(tournament.channel, (tournament.id, "podium"), tournament.since, _, podium_message(tournament))
        result = await presenter.live.show(posts.podium, podium)
    return result
