"""Wire reviews and the daily puzzle into the bot."""

from dataclasses import replace
from enum import StrEnum
from functools import partial

import discord
from discord import ButtonStyle

from bot.chat.core import Core
from bot.chat.feature import Feature
from bot.chat.places import chosen_locale
from bot.chat.screens.message import Item, Message, button
from bot.features.learning.puzzles import delivery, post_store, words
from bot.features.learning.puzzles import handlers as puzzle_handlers
from bot.features.learning.puzzles import store as puzzle_store
from bot.features.learning.puzzles.screens import daily_post_setting
from bot.features.learning.puzzles.service import Puzzles
from bot.features.learning.refusals import LearningWhy, refusal_text
from bot.features.learning.reviews import handlers as review_handlers
from bot.features.learning.reviews import store as review_store
from bot.features.learning.reviews.screens import REVIEW
from bot.features.learning.reviews.service import Reviews
from bot.store import guilds
from bot.store.database import Sql, apply
from bot.table.results import result_of
from bot.table.state import Table
from bot.words.language import Language


class LearningFeature(Feature):
    """Reviews and the daily puzzle, as the rest of the bot sees them."""

    tables = (*review_store.TABLES, *puzzle_store.TABLES, *post_store.TABLES)
    routes = (review_handlers.routes, puzzle_handlers.routes)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._puzzles = Puzzles(
            core.database,
            core.now,
            core.uptime,
            partial(delivery.send, core.presenter),
            lambda server: chosen_locale(core.presenter.client.get_guild(server)),
        )
        self._reviews = Reviews(core.database, core.presenter.judge)
        self.services = [self._puzzles, self._reviews]
        self.jobs = [self._puzzles.jobs]

    async def game_ended(self, sql: Sql, table: Table, now: float) -> None:
        people = [placing.player.person for placing in result_of(table).counted] if table.game else []
        await apply(sql, [review_store.note_finished(person, table.id, now) for person in people])

    def result_buttons(self, _: Language, table: Table) -> list[Item]:
        return [] if table.rules.points else [button(_("Review"), REVIEW.id(table.id, None), ButtonStyle.primary)]

    def refusal_text(self, _: Language, why: StrEnum) -> str | None:
        return refusal_text(_, why) if isinstance(why, LearningWhy) else None

    async def settings_section(self, _: Language, guild: discord.Guild) -> Message:
        daily = await post_store.find(self.core.database, guild.id)
        deleted = daily.channel and not guild.get_channel(daily.channel)
        has_a_zone = (await guilds.settings(self.core.database, guild.id)).time_zone is not None
        daily = replace(daily, channel=None) if deleted else daily
        return daily_post_setting(_, daily, self.core.now(), has_a_zone=has_a_zone)

    async def own_stats_section(self, _: Language, server: int | None, person: int) -> Message:
        days = await self._puzzles.streak(person, server)
        recent = await review_handlers.progress(_, self.core.database, self._reviews, person)
        return Message(words.streak(_, days) if days else None, recent)

    async def access_changed(self, server: int) -> None:
        await self._puzzles.try_again(server)

    async def time_zone_changed(self, server: int) -> None:
        await self._puzzles.plan_again(server)
