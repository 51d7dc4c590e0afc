"""The one path that changes a game, with no Discord to show it in."""

from bot.features.standings.settlement import settle
from bot.services import commits
from bot.services.delivery import DeliveryResult
from bot.services.tables import Responder, Tables
from bot.services.uptime import Uptime
from bot.store.posts import Token
from bot.table.state import Played


async def _as_if_shown(stored, turns):
    return stored.posts.model_copy(update={"board_version": stored.board_version, "pending": ()}), DeliveryResult.DONE


def asked_by(interaction):
    return Responder(Token(secret="token", issued=0, interaction=interaction), _as_if_shown)


class _Settling(commits.GameHooks):
    game_ending = staticmethod(settle)


HOOKS = [_Settling()]


class Backstage(Tables):
    def __init__(self, database):
        super().__init__(database, lambda: 0, Uptime(database), 1, _as_if_shown, HOOKS)

    async def create(self, table, interaction=None):
        return await commits.create(self.database, HOOKS, Played(table), 0, interaction and asked_by(interaction).token)

    async def apply(self, stored, change, interaction=None):
        table = stored.table
        return await self.change(table.venue.channel, table.id, change, interaction and asked_by(interaction))
