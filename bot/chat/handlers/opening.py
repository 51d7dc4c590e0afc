"""Opening a table: a lobby or a challenge, here or in a thread, in place of a stalled game, or as a rematch."""

from dataclasses import replace

import discord

from bot.chat.controls import Opponent, Stakes
from bot.chat.handlers import places
from bot.chat.handlers.call import Call
from bot.chat.handlers.ending import confirmed
from bot.chat.screens import questions
from bot.chat.screens.message import Item
from bot.chat.screens.public import public_message
from bot.store import challenges as issued
from bot.store import games, guilds, preferences
from bot.table import challenges, endings, lobby, seating
from bot.table.lobby import Wishes
from bot.table.refusals import Refusal, Why, allowed, require
from bot.table.server import ServerSettings
from bot.table.state import Status, Table
from bot.table.venue import Place, Venue, private_channel
from bot.words import names
from bot.words.reasons import refusal

MOST_THREADS = 5  # with one host, in one channel
JUST_NOW = 10  # seconds, within which a second request is the first one repeated


async def settings_here(call: Call) -> ServerSettings:
    """The server's settings, if they allow a game in this channel."""
    settings = call.without_deleted_channels(await guilds.settings(call.tables.database, call.venue.server))
    here = {call.channel, getattr(call.interaction.channel, "parent_id", None)}
    if settings.channels and not here & set(settings.channels):
        raise Refusal(Why.NOT_HERE, channels=settings.channels)
    return settings


async def _set_table(call: Call, settings: ServerSettings, wishes: Wishes, opponent: Opponent) -> Table:
    """Not yet stored. A challenge is checked here, since every way to issue one comes through."""
    usual, database = settings.options(call.room_language(settings).code), call.tables.database
    table = lobby.open_table(call.interaction.id, call.venue, call.actor, usual, wishes)
    if opponent is None:
        return table
    if opponent == call.bot_user:
        return lobby.start(table, call.actor)
    require(opponent != call.user, Why.OWN_CHALLENGE, table)
    require(not call.venue.solitary, Why.NOBODY_HERE, table)
    require(await preferences.ACCEPTS_CHALLENGES.get(database, opponent), Why.NO_CHALLENGES, table)
    since = call.actor.now - challenges.WINDOW
    challenges.check_limits(opponent, await issued.unanswered(database, call.user, opponent, since))
    return challenges.issue(table, opponent)


async def _create(call: Call, table: Table, wishes: Wishes) -> None:
    """Discord says that it forces answers private only once it has done so."""
    await call.create(table)
    if call.reply.forced_private and not call.venue.solitary:
        async with call.tables.lock(call.channel):
            await games.delete(call.tables.database, table.id)
        await call.reply.take_back()
        await call.tell(questions.only_in_private(call.language, wishes))


async def _open_here(call: Call, table: Table, wishes: Wishes) -> None:
    _, last = call.language, await games.last_ended(call.tables.database, call.channel)
    await _create(call, table, wishes)
    if last and last.posts.behind and call.venue.member:  # `/sorry board` now shows the lobby instead
        await call.tell(_("The bot had no way to show how the last game ended:"), public_message(last.table))
    if missing := call.missing_permissions:
        warning = _(
            "The bot lacks these permissions here: **{permissions}**. You can play, but there will be no clock "
            "and no pings, and computers’ turns may wait for your next command. An admin can grant them.",
            permissions=names.together(_, missing),
        )
        await call.tell(warning)


async def in_a_thread(call: Call, wishes: Wishes, opponent: Opponent) -> None:
    """A person has one lobby waiting at a time in a channel's threads, so a second press opens nothing."""
    _, parent, settings = call.language, call.thread_parent(), await settings_here(call)

    def repeats(table: Table) -> bool:
        if table.status is Status.LOBBY:
            return table.invited == opponent
        return not table.history.turns and call.actor.now - table.clock.since < JUST_NOW

    async with call.threads.parent_locks[parent]:
        seated = (stored.table for stored in await games.seating(call.tables.database, call.user))
        own = [table for table in seated if (table.listed_in, table.host) == (parent, call.user)]
        if waiting := [*filter(repeats, own), *own[MOST_THREADS - 1 :]]:
            link = f"<#{waiting[0].venue.channel}>"
            said = _("You already have a table in {link}, so no other was opened. Play there, or leave it.", link=link)
        else:
            table = (await _set_table(call, settings, wishes, opponent)).with_names(call.names)
            thread = await call.threads.obtain(table.options.language, call.server, parent)
            await call.tables.open(replace(table, venue=Venue(Place.THREAD, thread, call.server), listed_in=parent))
            said = _("Your table is ready in {link}", link=f"<#{thread}>")
    await call.tell(said, in_place=True)


def _elsewhere(call: Call, wishes: Wishes, opponent: Opponent = None) -> Item | None:
    return questions.another_table(call.language, wishes, opponent) if places.text_channel(call.interaction) else None


async def new(call: Call, wishes: Wishes, opponent: Opponent = None) -> None:
    settings, hitch = await settings_here(call), None
    if settings.threads and call.venue.place is Place.CHANNEL and places.text_channel(call.interaction):
        try:
            await in_a_thread(call, wishes, opponent)
            return
        except Refusal as error:
            if error.why not in (Why.THREAD_REFUSED, Why.ONE_CHANNEL):
                raise
            hitch = refusal(call.language, error, call.actor)
    table, elsewhere = await _set_table(call, settings, wishes, opponent), _elsewhere(call, wishes, opponent)
    call.offers = {Why.GAME_OPEN: elsewhere}
    if other := await games.open_in(call.tables.database, call.channel):
        stalled = await call.tables.credited(other)
        await call.tell(
            questions.replace(call.language, stalled, call.actor, wishes, opponent, elsewhere), in_place=True
        )
    else:
        await _open_here(call, table, wishes)
    if hitch:
        await call.tell(hitch)


async def new_by_command(call: Call, wishes: Wishes, opponent: discord.User | discord.Member | None) -> None:
    if opponent and opponent.bot and opponent.id != call.bot_user:
        raise Refusal(Why.OTHER_BOT)
    held = opponent.resolved_permissions if isinstance(opponent, discord.Member) and not opponent.bot else None
    if held is not None and not (held.view_channel or held.administrator):
        raise Refusal(Why.CANNOT_SEE)
    if call.venue.place is Place.PRIVATE and not await games.open_in(call.tables.database, call.channel):
        call.venue = places.venue_of(call.interaction)  # the server may allow public answers by now
    await new(call, wishes, opponent.id if opponent else None)


async def alone(call: Call, wishes: Wishes) -> None:
    """A game against computers, where answers are forced private."""
    if call.venue.place is Place.GUEST:
        call.venue = replace(call.venue, place=Place.PRIVATE, channel=private_channel(call.channel, call.user))
    await new(call, wishes._replace(computers=wishes.computers or 1), call.bot_user)


async def join(call: Call) -> None:
    call.offers = dict.fromkeys([Why.FULL, Why.NO_FREE_SEAT, Why.RESERVED], _elsewhere(call, Wishes()))
    await call.act(seating.join)


async def replace_stalled(call: Call, wishes: Wishes, asked: Stakes, opponent: Opponent) -> None:
    give_way, settings, old = confirmed(endings.give_way, asked), await settings_here(call), await call.table_now()
    if not (old.open and allowed(give_way, old, call.actor)):
        await new(call, wishes, opponent)
        return
    table = await _set_table(call, settings, wishes, opponent)
    await call.tables.change(call.channel, old.id, lambda old: give_way(old, call.actor))
    await _open_here(call, table, wishes)


async def rematch(call: Call) -> None:
    old = await call.table()
    await settings_here(call)
    require(not await games.played_since(call.tables.database, call.channel, old.id), Why.REMATCH_PLAYED, old)
    await _create(call, lobby.rematch(old, call.actor, call.interaction.id), Wishes())
