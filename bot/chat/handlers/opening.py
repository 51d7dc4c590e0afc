"""Opening a table: a new lobby, one that replaces a stalled game, and a rematch."""

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.handlers.call import Call
from bot.chat.screens.message import button, confirmation
from bot.chat.screens.public import public_message
from bot.store import games, guilds
from bot.table import clock, lobby, seating
from bot.table.lobby import Wishes
from bot.table.refusals import Refusal, Why, require
from bot.table.server import ServerSettings
from bot.table.state import Table
from bot.words import names
from bot.words.language import language


async def _settings_here(call: Call) -> ServerSettings:
    """The server's settings, if they allow a game in this channel."""
    settings = call.without_deleted_channels(await guilds.settings(call.tables.database, call.venue.server))
    here = {call.channel, getattr(call.interaction.channel, "parent_id", None)}
    if settings.channels and not here & set(settings.channels):
        raise Refusal(Why.NOT_HERE, channels=settings.channels)
    return settings


async def _open(call: Call, settings: ServerSettings, wishes: Wishes) -> None:
    _, locale = call.language, call.interaction.guild_locale or call.interaction.locale
    usual = settings.options(language(locale.value).code)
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
    _, settings, now = call.language, await _settings_here(call), call.tables.now()
    if (other := await games.open_in(call.tables.database, call.channel)) is None:
        await _open(call, settings, wishes)
        return
    table = await call.tables.uptime.credited(other.table, now)
    require(clock.stalled(table, now), Why.GAME_OPEN, table)
    offer = _("The game here has stood still since {when}. Replace it?", when=names.relative_time(table.clock.since))
    loss = _("It is rated, so this counts as your loss.") if seating.must_consent(table, call.user) else None
    confirm = button(_("Replace it"), controls.REPLACE.id(table.id, wishes), ButtonStyle.danger)
    await call.tell(confirmation(names.lines(offer, loss), confirm, _("Keep it")))


async def replace_stalled(call: Call, wishes: Wishes) -> None:
    def give_way(table: Table) -> Table:
        require(not table.open or clock.stalled(table, call.tables.now()), Why.GAME_OPEN, table)
        return seating.give_way(table, call.actor) if table.open else table

    settings = await _settings_here(call)
    await call.tables.change(call.channel, call.game, give_way)
    await _open(call, settings, wishes)


async def rematch(call: Call) -> None:
    old = await call.table()
    await _settings_here(call)
    require(not await games.played_since(call.tables.database, call.channel, old.id), Why.REMATCH_PLAYED, old)
    await call.create(lobby.rematch(old, call.actor, call.interaction.id))
