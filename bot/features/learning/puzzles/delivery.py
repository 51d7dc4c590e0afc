"""Post a server's daily invitation to the puzzle."""

from bot.chat.delivery.live import Wanted
from bot.chat.delivery.presenter import Presenter
from bot.features.learning.puzzles import words
from bot.features.learning.puzzles.screens import puzzle_invitation
from bot.features.learning.puzzles.service import DailyPost
from bot.services.delivery import DeliveryResult
from bot.store.posts import LiveMessage
from bot.table.clock import DAY
from bot.words.language import language


async def send(presenter: Presenter, post: DailyPost, live: LiveMessage) -> DeliveryResult:
    _ = language(post.language)
    message = puzzle_invitation(_, words.post(_, post.day, post.yesterday, post.streak))
    return await presenter.live.show(
        live, Wanted(post.channel, (post.channel, post.owed_for), post.owed_for * DAY, _, message)
    )
