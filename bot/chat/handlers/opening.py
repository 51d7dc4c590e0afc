"""Opening a table: a new lobby, one that replaces a stalled game, and a rematch."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.handlers.call import Call
from bot.chat.screens.message import Message, button, control_id, rows
from bot.store import games
from bot.table import clock, lobby, seating
from bot.table.refusals import Refusal, Why, require
from bot.table.servers import ServerSettings, load_settings
from bot.table.state import Pace, Table
from bot.words import names
from bot.words.language import language
from bot.words.refusals import Refused
from engine.computer.players import Level
from engine.notation import COLOUR_BY_TEXT
from engine.rules import EDITIONS


async def _settings_here(call: Call) -> ServerSettings:
    """The server's settings, if they allow a game in this channel."""
    _, settings = call.language, await load_settings(call.tables.database, call.guild)
    here = {call.channel, getattr(call.interaction.channel, "parent_id", None)}
    if settings.channels and not here & set(settings.channels):
        channels = names.either(_, [f"<#{channel}>" for channel in settings.channels])
        raise Refused(_("This server keeps its games in {channels}. Start yours there.", channels=channels))
    return settings


async def _open(call: Call, settings: ServerSettings, *wishes: str) -> None:
    """The wishes are the options of `/sorry new` as text, each empty if it was not given."""
    edition, colour, computers, level, pace, first = wishes
    _, locale = call.language, call.interaction.guild_locale or call.interaction.locale
    options = settings.options(language(locale.value).code)
    options = replace(
        options,
        rules=EDITIONS.get(edition, options.rules),
        pace=Pace(pace or options.pace),
        level=Level(level or options.level),
        first=int(first) if first else None,
    )
    count = int(computers) if computers else int(bool(level) or not call.guild)
    place = (call.interaction.id, call.channel, call.guild)
    await call.create(lobby.open_table(*place, call.actor, options, COLOUR_BY_TEXT.get(colour), count))
    if missing := call.missing_permissions:
        warning = _(
            "The bot lacks these permissions here: **{permissions}**. You can play, but there will be no clock "
            "and no pings, and computers’ turns may wait for your next command. An admin can grant them.",
            permissions=", ".join(missing),
        )
        await call.reply.tell(warning)


async def new(call: Call, *wishes: str) -> None:
    _, settings, other = call.language, await _settings_here(call), await call.tables.open_in(call.channel)
    if other is None:
        await _open(call, settings, *wishes)
        return
    table = await call.tables.with_downtime(other.table)
    require(clock.stalled(table, call.tables.now()), Why.GAME_OPEN, table)
    offer = _("The game here has stood still since {when}. Replace it?", when=names.relative_time(table.since))
    loss = _("It is rated, so this counts as your loss.") if seating.must_consent(table, call.user) else None
    confirm = button(_("Replace it"), control_id("replace", table.id, *wishes), ButtonStyle.danger)
    await call.reply.tell(Message.of(offer, loss, *rows(confirm, button(_("Keep it"), control_id("cancel", 0)))))


async def replace_stalled(call: Call, *wishes: str) -> None:
    settings, tables = await _settings_here(call), call.tables

    def give_way(table: Table) -> Table:
        require(not table.open or clock.stalled(table, tables.now()), Why.GAME_OPEN, table)
        return seating.give_way(table, call.actor) if table.open else table

    async with tables.lock(call.channel):
        old = await call.presenter.recover(await tables.find(call.channel, call.game))
        await call.presenter.show(await tables.change(old, give_way))
    await _open(call, settings, *wishes)


async def rematch(call: Call) -> None:
    old = await call.table()
    await _settings_here(call)
    if await games.played_since(call.tables.database, call.channel, old.id):
        raise Refusal(Why.REMATCH_PLAYED)
    await call.create(lobby.rematch(old, call.actor, call.interaction.id))
