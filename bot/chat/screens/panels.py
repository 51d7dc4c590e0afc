"""Private panels of settings: a table's, and a server's."""

from functools import partial

import discord
from discord import ui

from bot.chat import controls
from bot.chat.screens.lobby import colour_menu, ways_menu
from bot.chat.screens.message import Item, Message, Part, button, menu, option, rows, switch
from bot.table import clock, endings, lobby, seating, votes
from bot.table.refusals import allowed
from bot.table.server import ServerSettings
from bot.table.state import Actor, Pace, Status, Table
from bot.words import names, people, status
from bot.words.language import Language, languages
from engine.computer.players import Level
from engine.rules import EDITIONS

FOLLOW_DISCORD = "auto"
_PLACES = [discord.ChannelType.text, discord.ChannelType.forum, discord.ChannelType.voice, discord.ChannelType.news]


def _pace_menu(_: Language, custom_id: controls.ControlId, current: Pace) -> Item:
    return menu(_("Pace"), custom_id, (option(names.pace(_, pace), pace, pace is current) for pace in Pace))


def _language_options(current: str | None) -> list[discord.SelectOption]:
    return [option(names.language_name(each), code, code == current) for code, each in languages().items()][:24]


def _host_controls(_: Language, actor: Actor, table: Table) -> list[Item]:
    game, options, in_lobby = table.id, table.options, table.status is Status.LOBBY
    items = [ways_menu(_, table)] if in_lobby else []
    items += [menu(_("Language"), controls.LANGUAGE.id(game), _language_options(options.language))]
    named = dict(table.names)
    if movable := [
        seat.user for seat in table.seats if seat.user and seat.user != actor.user and (in_lobby or seat.away)
    ]:
        prompt = _("Remove someone from the lobby") if in_lobby else _("Free the seat of a player who is away")
        listed = (option(named.get(person, str(person)), str(person)) for person in movable)
        items.append(menu(prompt, controls.UNSEAT.id(game), listed))
    if in_lobby:
        levels = (option(_("Add computers as: {level}", level=names.level(_, x)), x, x is options.level) for x in Level)
        chosen = [discord.Object(options.first, type=discord.User)] if options.first else []
        first: Item = ui.UserSelect(
            custom_id=controls.FIRST.id(game), placeholder=_("Who goes first"), min_values=0, default_values=chosen
        )
        items += [menu(_("Level"), controls.LEVEL.id(game), levels), ui.ActionRow(first)]
    return items + rows(
        None
        if table.may_be_rated
        else switch(_, _("Hints"), options.hints, controls.HINTS.id(game, not options.hints)),
        switch(_, _("Rated"), options.rated, controls.RATED.id(game, not options.rated))
        if in_lobby and table.venue.server
        else None,
    )


def table_panel(_: Language, actor: Actor, table: Table) -> Message:
    game = table.id
    parts: list[Part] = [_("### Options"), f"{names.ways(_, table.rules)} · {status.pace(_, table)}"]
    seat = table.seat_of(actor.user)
    if table.status is Status.LOBBY:
        parts.append(colour_menu(_, table))
    if allowed(partial(votes.set_pace, pace=table.options.pace), table, actor):
        parts.append(_pace_menu(_, controls.PACE.id(game), table.options.pace))
    if table.may_be_rated and not table.tournament_slot:
        parts.append(
            _(
                "-# In a rated game the pace changes once everyone agrees, and each player has {n} pauses.",
                n=clock.PAUSES,
            )
        )
    if table.tournament_slot:
        parts.append(_("-# This game is part of the tournament in {link}", link=f"<#{table.tournament_slot.channel}>"))
    elif actor.manager or actor.user == table.host:
        parts += _host_controls(_, actor, table)
    elif table.host:
        parts.append(_("-# The host, {host}, can change the rest.", host=people.at(_, table, table.host)))
    buttons = [button(_("Rules"), controls.RULES.id(game))]
    if seat and not table.rules.points:
        auto = seat.preferences.auto_draw
        buttons.append(switch(_, _("Always draw for me"), auto, controls.AUTO_DRAW.id(game, not auto)))
    if allowed(lobby.remove_computer, table, actor):
        buttons.append(button(_("Remove computer"), controls.REMOVE.id(game)))
    if table.status is Status.PLAYING:
        buttons.append(button(_("Board as text"), controls.TEXT.id(game)))
        parts.append(f"-# {status.fingerprint(_, table)}")
    actions = [(clock.pause, _("Pause"), controls.PAUSE.id(game))]
    if not table.venue.member:  # where most people have no commands
        buttons += [button(_("Help"), controls.HELP.id(game)), button(_("Show the board"), controls.CONTINUE.id(game))]
        actions += [(seating.leave, _("Leave"), controls.LEAVE.id(game))]
        actions += [(endings.end, _("End the game"), controls.END.id(game, "ask"))]
    actions += [(seating.resign, _("Resign"), controls.RESIGN.id(game, None))]
    buttons += [button(label, control) for action, label, control in actions if allowed(action, table, actor)]
    return Message(*parts, *rows(*buttons))


def server_panel(_: Language, settings: ServerSettings, daily: int | None) -> Message:
    flip = controls.SERVER_SWITCH.id
    editions = (option(names.edition(_, name), name, name == settings.edition) for name in EDITIONS)
    automatic = option(_("The server’s language"), FOLLOW_DISCORD, settings.language is None)
    channels: Item = ui.ChannelSelect(
        custom_id=controls.SERVER_MENU.id(0, "channels"),
        placeholder=_("Games are allowed in every channel"),
        channel_types=_PLACES,
        min_values=0,
        max_values=25,
        default_values=[discord.Object(channel, type=discord.abc.GuildChannel) for channel in settings.channels],
    )
    puzzle: Item = ui.ChannelSelect(
        custom_id=controls.DAILY.id(0),
        placeholder=_("No daily post"),
        channel_types=[discord.ChannelType.text, discord.ChannelType.news],
        min_values=0,
        default_values=[discord.Object(daily, type=discord.abc.GuildChannel)] if daily else [],
    )
    return Message(
        _("### Server settings\nThe defaults for new games. Each change is saved at once."),
        menu(_("Rules"), controls.SERVER_MENU.id(0, "edition"), editions),
        _pace_menu(_, controls.SERVER_MENU.id(0, "pace"), settings.pace),
        menu(_("Language"), controls.SERVER_MENU.id(0, "language"), [automatic, *_language_options(settings.language)]),
        *rows(
            switch(_, _("Hints"), settings.hints, flip(0, "hints", not settings.hints)),
            switch(_, _("Rated"), settings.rated, flip(0, "rated", not settings.rated)),
            switch(_, _("Keep every board"), settings.keep_boards, flip(0, "keep_boards", not settings.keep_boards)),
            switch(_, _("A thread for each game"), settings.threads, flip(0, "threads", not settings.threads)),
        ),
        _("Allow games only in these channels and their threads:"),
        ui.ActionRow(channels),
        _("Post the daily puzzle in this channel:"),
        ui.ActionRow(puzzle),
    )
