"""Wire bars into the bot."""

import discord

from bot.chat.core import Core
from bot.chat.feature import Feature
from bot.chat.screens.message import Message, button, rows
from bot.features.moderation import handlers, store
from bot.features.moderation.service import Bars
from bot.words.language import Language


class ModerationFeature(Feature):
    """Bars, as the rest of the bot sees them."""

    tables = store.TABLES
    routes = (handlers.routes,)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._bars = Bars(core.tables, core.features)
        self.services = [self._bars]

    async def is_barred(self, server: int, person: int) -> bool:
        if self.core.shards.serves(server):
            return person in await self._bars.barred_on(server)
        return person in await store.barred_on(self.core.database, server)

    async def unlisted_on(self, server: int) -> set[int]:
        return set(await self._bars.barred_on(server))

    async def settings_section(self, _: Language, guild: discord.Guild) -> Message:
        count = len(await self._bars.barred_on(guild.id))
        return Message(*rows(button(_("Barred people ({n})", n=count), handlers.BARS.id(0, 0))))

    async def access_changed(self, server: int) -> None:
        self._bars.drop_cache()  # the bot may have been away for so long that the server's bars were purged
