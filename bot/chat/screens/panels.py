"""The private panel of a table's options."""

from collections.abc import Mapping
from functools import partial

import discord
from discord import ui

from bot.chat.controls import Control, ControlId
from bot.chat.screens.lobby import LEAVE, colour_menu, ways_menu
from bot.chat.screens.message import Item, Message, Part, button, menu, option, rows, switch
from bot.chat.screens.public import AUTO_DRAW, CONTINUE
from bot.table import clock, endings, holdups, lobby, seating, turns, votes
from bot.table.refusals import allowed
from bot.table.state import Actor, Pace, Status, Table
from bot.words import manual, names, people, status
from bot.words.language import Language, languages
from engine.computer.players import Level

REMOVE = Control[()]("remove")
PAUSE = Control[()]("pause")
ASK_TO_END = Control[()]("askend")
ASK_TO_RESIGN = Control[()]("askresign")
UNSEAT = Control[()]("unseat")
RULES = Control[()]("rules")
TEXT = Control[()]("text")
HELP = Control[()]("help")
COMMANDS = Control[()]("commands")
FINGERPRINT = Control[()]("fingerprint")
PACE = Control[()]("pace")
LANGUAGE = Control[()]("language")
LEVEL = Control[()]("level")
FIRST = Control[()]("first")
HINTS = Control[bool]("hints")
RATED = Control[bool]("rated")


def pace_menu(_: Language, custom_id: ControlId, current: Pace) -> Item:
    return menu(_("Pace"), custom_id, (option(names.pace(_, pace), pace, pace is current) for pace in Pace))


def _table_pace_menu(_: Language, table: Table) -> Item:
    """Return the menu of the paces that differ where a table is, each named by what it does there."""
    current = table.options.pace
    if not table.venue.clockless:
        return pace_menu(_, PACE.id(table.id), current)
    options = []
    for pace in (Pace.FAST, Pace.NONE if current is Pace.NONE else Pace.LIVE, Pace.SLOW):
        note = _("The others can play for you after {time}", time=names.duration(_, holdups.patience(pace)))
        name = status.pace_here(_, table, pace)
        options.append(option(name, pace, pace is current, None if table.venue.solitary else note))
    return menu(_("Pace"), PACE.id(table.id), options)


def language_options(current: str | None) -> list[discord.SelectOption]:
    """Return a menu option for each language, leaving room for one more within Discord's limit of 25."""
    return [option(each.name, code, code == current) for code, each in languages().items()][:24]


def _host_controls(_: Language, actor: Actor, table: Table) -> list[Item]:
    """Return the menus and switches that only the host, or someone who manages the channel, may use."""
    game = table.id
    options = table.options
    in_lobby = table.status is Status.LOBBY
    items = [ways_menu(_, table)] if in_lobby else []
    items += [menu(_("Language"), LANGUAGE.id(game), language_options(options.language))]
    named = dict(table.names)
    movable = [seat.user for seat in table.seats if seat.user and seat.user != actor.user and (in_lobby or seat.away)]
    if movable:
        prompt = _("Remove someone from the lobby") if in_lobby else _("Free the seat of a player who is away")
        listed = (option(named.get(person, str(person)), str(person)) for person in movable)
        items.append(menu(prompt, UNSEAT.id(game), listed))
    if in_lobby:
        levels = (
            option(_("Add computers as: {level}", level=names.level(_, level)), level, level is options.level)
            for level in Level
        )
        chosen = [discord.Object(options.first, type=discord.User)] if options.first else []
        first: Item = ui.UserSelect(
            custom_id=FIRST.id(game), placeholder=_("Who goes first"), min_values=0, default_values=chosen
        )
        items += [menu(_("Level"), LEVEL.id(game), levels), ui.ActionRow(first)]
    switches = []
    if not table.may_be_rated:
        switches.append(switch(_, _("Hints"), options.hints, HINTS.id(game, not options.hints)))
    if in_lobby and table.venue.server:
        switches.append(switch(_, _("Rated"), options.rated, RATED.id(game, not options.rated)))
    return items + rows(*switches)


def table_panel(_: Language, actor: Actor, table: Table) -> Message:
    """Return a table's options panel, with only the controls that this person may use."""
    game = table.id
    parts: list[Part] = [_("### Options"), f"{names.ways(_, table.rules)} · {status.pace(_, table)}"]
    seat = table.seat_of(actor.user)
    if table.status is Status.LOBBY:
        parts.append(colour_menu(_, table))
    if allowed(partial(votes.set_pace, pace=table.options.pace), table, actor):
        parts.append(_table_pace_menu(_, table))
    if table.may_be_rated and not table.tournament_slot:
        parts.append(
            _.plural(
                "-# In a rated game the pace changes once everyone agrees, and each player has {n} pause.",
                "-# In a rated game the pace changes once everyone agrees, and each player has {n} pauses.",
                clock.PAUSES,
            )
        )
    if table.tournament_slot:
        parts.append(_("-# This game is part of the tournament in {link}", link=f"<#{table.tournament_slot.channel}>"))
    elif actor.manager or actor.user == table.host:
        parts += _host_controls(_, actor, table)
    elif table.host:
        parts.append(_("-# The host, {host}, can change the rest.", host=people.at(_, table, table.host)))
    buttons = [button(_("Rules"), RULES.id(game))]
    if seat and not table.rules.points and table.options.pace not in turns.DRAWN_FOR_ALL:
        auto = seat.preferences.auto_draw
        buttons.append(switch(_, _("Always draw for me"), auto, AUTO_DRAW.id(game, not auto)))
    if allowed(lobby.remove_computer, table, actor):
        buttons.append(button(_("Remove computer"), REMOVE.id(game)))
    if table.status is Status.PLAYING:
        buttons += [button(_("Board as text"), TEXT.id(game)), button(_("Fair shuffle"), FINGERPRINT.id(game))]
    actions = [(clock.pause, _("Pause"), PAUSE.id(game))]
    if not table.venue.member:  # the bot is a guest here, so most people have no slash commands
        buttons += [button(_("Help"), HELP.id(game)), button(_("Show the board"), CONTINUE.id(game))]
        actions += [(seating.leave, _("Leave"), LEAVE.id(game))]
        actions += [(endings.end, _("End the game"), ASK_TO_END.id(game))]
    actions += [(seating.resign, _("Resign"), ASK_TO_RESIGN.id(game))]
    buttons += [button(label, control) for action, label, control in actions if allowed(action, table, actor)]
    return Message(*parts, *rows(*buttons))


def help_message(_: Language, command_ids: Mapping[str, int | None]) -> Message:
    """Return the help, which fits one phone screen, with the buttons that lead to the rest."""
    more = rows(button(_("Rules"), RULES.id(0)), button(_("All commands"), COMMANDS.id(0)))
    return Message(manual.help_text(_, command_ids), *more)
