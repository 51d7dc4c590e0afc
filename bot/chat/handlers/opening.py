"""Opening a table: a new lobby, one that replaces a stalled game, and a rematch."""

from bot.chat.controls import Stakes
from bot.chat.handlers.call import Call
from bot.chat.handlers.ending import confirmed
from bot.chat.screens import questions
from bot.chat.screens.public import public_message
from bot.store import games, guilds
from bot.table import endings, lobby
from bot.table.lobby import Wishes
from bot.table.refusals import Refusal, Why, allowed, require
from bot.table.server import ServerSettings
from bot.words import names


async def _settings_here(call: Call) -> ServerSettings:
    """The server's settings, if they allow a game in this channel."""
    settings = call.without_deleted_channels(await guilds.settings(call.tables.database, call.venue.server))
    here = {call.channel, getattr(call.interaction.channel, "parent_id", None)}
    if settings.channels and not here & set(settings.channels):
        raise Refusal(Why.NOT_HERE, channels=settings.channels)
    return settings


async def _open(call: Call, settings: ServerSettings, wishes: Wishes) -> None:
    _, usual = call.language, settings.options(call.room_language(settings).code)
    last = await games.last_ended(call.tables.database, call.channel)
    await call.create(lobby.open_table(call.interaction.id, call.venue, call.actor, usual, wishes))
    if last and last.posts.behind:  # `/sorry board` now shows the lobby instead
        await call.tell(_("The bot had no way to show how the last game ended:"), public_message(last.table))
    if missing := call.missing_permissions:
        warning = _(
            "The bot lacks these permissions here: **{permissions}**. You can play, but there will be no clock "
            "and no pings, and computers’ turns may wait for your next command. An admin can grant them.",
            permissions=names.together(_, missing),
        )
        await call.tell(warning)


async def new(call: Call, wishes: Wishes) -> None:
    settings = await _settings_here(call)
    if (other := await games.open_in(call.tables.database, call.channel)) is None:
        await _open(call, settings, wishes)
    else:
        table = await call.tables.uptime.credited(other.table, call.tables.now())
        await call.tell(questions.replace(call.language, table, call.actor, wishes), in_place=True)


async def replace_stalled(call: Call, wishes: Wishes, asked: Stakes) -> None:
    give_way, settings, table = confirmed(endings.give_way, asked), await _settings_here(call), await call.table_now()
    if not (table.open and allowed(give_way, table, call.actor)):
        await new(call, wishes)
        return
    await call.tables.change(call.channel, call.game, lambda table: give_way(table, call.actor))
    await _open(call, settings, wishes)


async def rematch(call: Call) -> None:
    old = await call.table()
    await _settings_here(call)
    require(not await games.played_since(call.tables.database, call.channel, old.id), Why.REMATCH_PLAYED, old)
    await call.create(lobby.rematch(old, call.actor, call.interaction.id))
