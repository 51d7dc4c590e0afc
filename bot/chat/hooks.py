"""The places where a feature can add to the game's own screens, and the events that it can hear of."""

from enum import StrEnum

import discord

from bot.chat.controls import Stakes
from bot.chat.screens.inbox import Section
from bot.chat.screens.message import Item, Message
from bot.services.commits import GameHooks
from bot.table.state import Table
from bot.words.language import Language


class Hooks(GameHooks):
    """The methods that the game calls on every feature. Each does nothing until a feature overrides it."""

    def result_buttons(self, _: Language, table: Table) -> list[Item]:
        """Return buttons for a finished game's message."""
        return []

    def resign_buttons(self, _: Language, table: Table, stakes: Stakes) -> list[Item]:
        """Return further buttons for the question that is asked before resigning."""
        return []

    def refusal_text(self, _: Language, why: StrEnum) -> str | None:
        """Return the words for one of this feature's own reasons to refuse."""
        return None

    async def settings_section(self, _: Language, guild: discord.Guild) -> Message | None:
        """Return a part of a server's settings panel."""
        return None

    async def stats_lines(self, _: Language, server: int, person: int) -> list[str]:
        """Return lines of a person's stats that anyone on the server may see."""
        return []

    async def own_stats_section(self, _: Language, server: int | None, person: int) -> Message | None:
        """Return a part of a person's stats that only they see."""
        return None

    def leaderboard_buttons(self, _: Language) -> list[Item]:
        """Return further buttons for a server's leaderboard."""
        return []

    async def unlisted_on(self, server: int) -> set[int]:
        """Return the people who are left out of a server's season."""
        return set()

    async def is_barred(self, server: int, person: int) -> bool:
        """Return whether a person may not play on a server. Every interaction asks, so this has to be quick."""
        return False

    async def person_barred(self, server: int, person: int) -> None:
        """Take someone who has just been barred out of all that they have a part in on a server."""

    async def inbox_section(self, _: Language, person: int) -> Section | None:
        """Return a list of what a person has a part in, to go under their games."""
        return None

    async def access_changed(self, server: int) -> None:
        """React to a change that may have given the bot back its access to a server's channels."""

    async def time_zone_changed(self, server: int) -> None:
        """Move whatever goes by a server's clock."""
