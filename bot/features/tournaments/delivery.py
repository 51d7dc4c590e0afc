"""Keep a tournament's message current, and make its other posts: the reminder, a league's news and the podium."""

from functools import partial

from bot.chat.delivery import permissions
from bot.chat.delivery.live import Wanted, digest
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.reply import Reply
from bot.chat.screens.message import Message
from bot.features.tournaments.calendar import timing
from bot.features.tournaments.screens import news_message, podium_message, reminder_message, tournament_message
from bot.features.tournaments.service import Progress
from bot.features.tournaments.state import Stage, Tournament
from bot.features.tournaments.store import TournamentPosts
from bot.services.delivery import DeliveryResult
from bot.store.posts import LiveMessage
from bot.table.backoff import Backoff
from bot.table.clock import DAY, MINUTE
from bot.words.language import language

MOVE_EVERY = 2 * MINUTE  # at most, within one stage
MOVE_A_LEAGUES_EVERY = DAY


def _should_move_down(presenter: Presenter, tournament: Tournament, live: LiveMessage) -> bool:
    """Return whether to post the message anew because chat has buried it.

    A sign-up moves only when it is about to start, or to say why it did not.
    """
    may_not_post = live.backoff.refusals or permissions.known_to_lack(presenter.client.get_channel(tournament.channel))
    if live.id is None or may_not_post:  # an edit needs no permission
        return False
    is_buried = partial(presenter.last_messages.is_buried, tournament.channel, live.id)
    buried = is_buried()  # always asked, so that the counting begins
    new_stage = live.posted_at < tournament.since
    if tournament.closure:
        return new_stage and live.digest != digest(tournament_message(tournament, {})) and is_buried(under=1)
    if tournament.stage is Stage.SIGN_UP:
        return buried and tournament.imminent and live.posted_at < timing.reminder_time(tournament)
    rested = presenter.now() - live.posted_at >= (MOVE_A_LEAGUES_EVERY if tournament.is_league else MOVE_EVERY)
    return buried and tournament.open and (new_stage or rested)


async def _post_once(
    presenter: Presenter, tournament: Tournament, live: LiveMessage, what: str, message: Message
) -> DeliveryResult:
    """Post a message that is never edited, unless it has been posted."""
    if live.id is not None:
        return DeliveryResult.DONE
    _ = language(tournament.options.language)
    return await presenter.live.show(
        live, Wanted(tournament.channel, (tournament.id, what), tournament.since, _, message)
    )


async def _remind(presenter: Presenter, tournament: Tournament, posts: TournamentPosts) -> None:
    """Ping the entrants once, when the start is near. After the start, that is no longer tried."""
    if posts.reminder_done or not tournament.imminent:
        return
    if timing.needs_a_reminder(tournament):
        result = await _post_once(presenter, tournament, posts.reminder, "reminder", reminder_message(tournament))
        if result is not DeliveryResult.DONE:
            return
    posts.reminder_done = True
    posts.reminder.backoff = Backoff()


async def _tell_the_news(presenter: Presenter, tournament: Tournament, posts: TournamentPosts) -> None:
    """Post any line about the stage that it has reached. One that is out of date by then is never posted."""
    stage = f"{tournament.stage} {tournament.round}"
    if posts.news_of != stage:
        posts.news_of = stage
        posts.news = LiveMessage()
    if news := news_message(tournament):
        await _post_once(presenter, tournament, posts.news, stage, news)
    else:
        posts.news.backoff = Backoff()


async def show(
    presenter: Presenter, progress: Progress, posts: TournamentPosts, reply: Reply | None = None
) -> DeliveryResult:
    """Bring a tournament's message up to date, through `reply` if there is one, and then make any other post."""
    tournament = progress.tournament
    _ = language(tournament.options.language)
    identity = (tournament.id, "standings")  # a game may have the same id
    wanted = Wanted(tournament.channel, identity, tournament.since, _, tournament_message(*progress), tournament.open)
    if reply:
        await presenter.live.show_as_answer(posts.message, wanted, reply)
    move_down = _should_move_down(presenter, tournament, posts.message)
    result = await presenter.live.show(posts.message, wanted._replace(move_down=move_down))
    if result is not DeliveryResult.DONE:
        return result
    await _remind(presenter, tournament, posts)
    await _tell_the_news(presenter, tournament, posts)
    if tournament.champion and not tournament.open:
        return await _post_once(presenter, tournament, posts.podium, "podium", podium_message(tournament))
    return result
