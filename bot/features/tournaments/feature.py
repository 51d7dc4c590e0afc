"""Wire tournaments into the bot."""

from collections.abc import Collection
from contextlib import suppress
from enum import StrEnum
from functools import partial

from discord import ButtonStyle

from bot.chat.controls import Stakes
from bot.chat.core import Core
from bot.chat.feature import Feature
from bot.chat.screens.inbox import Section
from bot.chat.screens.message import Item, button
from bot.features.tournaments import delivery, games, handlers, lifecycle, managing, opening, requests, store, words
from bot.features.tournaments.refusals import TournamentWhy, refusal_text
from bot.features.tournaments.screens import RESIGN_AND_WITHDRAW
from bot.features.tournaments.seasons import handlers as season_handlers
from bot.features.tournaments.seasons import store as season_store
from bot.features.tournaments.seasons.screens import season_button
from bot.features.tournaments.service import Tournaments
from bot.features.tournaments.state import Tournament
from bot.store import guilds
from bot.store.database import Sql
from bot.table.refusals import Refusal, Why
from bot.table.state import Table
from bot.words import names
from bot.words.language import Language


async def _note_game(sql: Sql, table: Table, now: float) -> Tournament | None:
    """Tell a game's tournament, if it has one, that the game has opened or ended. Return that tournament."""
    if slot := table.tournament_slot:
        with suppress(Refusal):  # a game goes on even if its tournament is damaged or gone
            stored = await store.amend(sql, slot.tournament, partial(lifecycle.note_game, table=table, now=now), now)
            return stored.tournament
    return None


class _ServerRules:
    """The server's bars and allowed channels, for a tournament that runs with no interaction to ask."""

    def __init__(self, core: Core) -> None:
        self._core = core

    async def barred(self, server: int, people: Collection[int]) -> set[int]:
        return {person for person in people if await self._core.is_barred(server, person)}

    async def allows_games_in(self, server: int, channel: int) -> bool:
        listed = (await guilds.settings(self._core.database, server)).channels
        return channel in listed or not any(map(self._core.presenter.client.get_channel, listed))


class TournamentsFeature(Feature):
    """Tournaments, as the rest of the bot sees them."""

    tables = (*store.TABLES, *requests.TABLES, *season_store.TABLES)
    routes = (opening.routes, handlers.routes, managing.routes, season_handlers.routes)

    def __init__(self, core: Core) -> None:
        super().__init__(core)
        self._tournaments = Tournaments(
            core.tables, core.shards, core.threads, _ServerRules(core), partial(delivery.show, core.presenter)
        )
        self.services = [self._tournaments]
        self.jobs = [self._tournaments.jobs]

    async def game_opened(self, sql: Sql, table: Table, now: float) -> None:
        tournament = await _note_game(sql, table, now)
        if tournament and not table.people <= tournament.people:
            raise Refusal(Why.OLD_BUTTON)  # someone was forgotten while the table was being made, so it is made again

    async def game_ending(self, sql: Sql, table: Table) -> Table:
        if slot := table.tournament_slot:
            with suppress(Refusal):  # the tournament is damaged or gone
                tournament = (await store.lock(sql, slot.tournament)).tournament
                return games.with_champion_named(games.with_sitters_out_called(table, tournament), tournament)
        return table

    async def game_ended(self, sql: Sql, table: Table, now: float) -> None:
        await _note_game(sql, table, now)

    async def name_seen(self, server: int, person: int, name: str) -> None:
        for tournament in await store.open_for_person(self.core.database, person):
            if tournament.server == server and dict(tournament.names).get(person) != name:
                with suppress(Refusal):
                    await self._tournaments.change(tournament.id, lambda current: current.with_names({person: name}))

    async def person_barred(self, server: int, person: int) -> None:
        for tournament in await store.open_for_person(self.core.database, person):
            if tournament.server == server:
                with suppress(Refusal):
                    await self._tournaments.change(tournament.id, partial(lifecycle.without_barred, person=person))

    def leaderboard_buttons(self, _: Language) -> list[Item]:
        return [season_button(_)]

    def resign_buttons(self, _: Language, table: Table, stakes: Stakes) -> list[Item]:
        if table.tournament_slot is None or table.tournament_slot.final:
            return []
        return [
            button(_("Resign and leave the tournament"), RESIGN_AND_WITHDRAW.id(table.id, stakes), ButtonStyle.danger)
        ]

    def refusal_text(self, _: Language, why: StrEnum) -> str | None:
        return refusal_text(_, why) if isinstance(why, TournamentWhy) else None

    async def stats_lines(self, _: Language, server: int, person: int) -> list[str]:
        titles = await store.titles(self.core.database, server, person)
        return [_("🏆 Tournament champion (×{n})", n=titles)] if titles else []

    async def inbox_section(self, _: Language, person: int) -> Section:
        entries = [
            f"{names.link(tournament.server, tournament.channel)} · {words.own_entry(_, tournament, person)}"
            for tournament in await store.open_for_person(self.core.database, person)
            if not tournament.has_removed(person)
        ]
        return Section(_("### Your tournaments"), entries)

    async def access_changed(self, server: int) -> None:
        await self._tournaments.try_again(server)
