"""Opening a table: a lobby or a challenge, here or in a thread, in place of a stalled game, or as a rematch."""

from collections.abc import Sequence
from dataclasses import replace

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat import places
from bot.chat.context import Context
from bot.chat.controls import Cost, Opponent, Stakes
from bot.chat.handlers.ending import confirmed
from bot.chat.routes import Routes
from bot.chat.screens import questions
from bot.chat.screens.lobby import JOIN
from bot.chat.screens.message import Item
from bot.chat.screens.panels import table_panel
from bot.chat.screens.public import NEW, NEXT_LEVEL, OTHER_OPTIONS, REMATCH
from bot.chat.screens.questions import REPLACE, SOLO, THREAD
from bot.services.delivery import ThreadWish
from bot.store import challenges as issued
from bot.store import games, preferences, threads
from bot.table import challenges, endings, lobby, seating, solo
from bot.table.lobby import NewGameOptions
from bot.table.refusals import Refusal, Why, allowed, require
from bot.table.server import ServerSettings
from bot.table.state import Pace, Status, Table
from bot.table.venue import Place, Venue, private_channel
from bot.words import names
from bot.words.language import ENGLISH, language
from bot.words.reasons import refusal
from engine.board import COLOURS
from engine.computer.players import Level
from engine.rules import EDITIONS

MAX_HOSTED_THREADS = 5  # open tables that one person may have opened in a channel's threads
REPEAT_SECONDS = 10  # a second request within this time is taken for a repeat of the first

routes = Routes()


async def settings_here(context: Context) -> ServerSettings:
    """Return the server's settings, or raise `Refusal` if they do not allow a game in this channel."""
    settings = context.without_deleted_channels(await context.settings())
    here = {context.channel, getattr(context.interaction.channel, "parent_id", None)}
    if settings.channels and not here & set(settings.channels):
        raise Refusal(Why.NOT_HERE, channels=settings.channels)
    return settings


async def _check_limits(context: Context, opponents: Sequence[int]) -> None:
    """Refuse to ask these people for a game if that would pester them, or if one of them is barred."""
    if any([await context.is_barred(person) for person in opponents]):
        raise Refusal(Why.OPPONENT_BARRED)
    since = context.now - challenges.WINDOW
    challenges.check_limits(*await issued.unanswered(context.database, context.user, opponents, since))


async def _build_table(
    context: Context, settings: ServerSettings, requested: NewGameOptions, opponent: Opponent
) -> Table:
    """Build a new table, without storing it. A challenge is checked here, since every challenge comes through."""
    defaults = settings.options(context.public_language(settings).code)
    database = context.database
    table = lobby.open_table(context.interaction.id, context.venue, context.actor, defaults, requested)
    if opponent is None:
        return table
    if opponent == context.bot_user:
        return lobby.start(table, context.actor)
    require(opponent != context.user, Why.OWN_CHALLENGE, table)
    require(not context.venue.solitary, Why.NOBODY_HERE, table)
    require(await preferences.ACCEPTS_CHALLENGES.get(database, opponent), Why.NO_CHALLENGES, table)
    await _check_limits(context, [opponent])
    return challenges.issue(table, opponent)


async def _create(context: Context, table: Table, requested: NewGameOptions) -> None:
    """Store and show a new table. If Discord made the answer private, undo that and offer a game against computers.

    Discord reveals that it forces answers to be private only once it has done so.
    """
    await context.create(table)
    if context.reply.forced_private and not context.venue.solitary:
        async with context.tables.lock(context.channel):
            await games.delete(context.database, table.id)
        await context.reply.take_back()
        await context.tell(questions.only_in_private(context.language, requested))


async def _open_here(context: Context, table: Table, requested: NewGameOptions) -> None:
    """Open a table in this channel. Then privately report any unseen last result, and any missing permissions."""
    _ = context.language
    last = await games.last_ended(context.database, context.channel)
    await _create(context, table, requested)
    if last and last.posts.behind and context.venue.member:  # `/sorry board` now shows the lobby instead
        await context.tell(
            _("The bot had no way to show how the last game ended:"),
            context.presenter.message_of(replace(last.table, options=replace(last.table.options, language=_.code))),
        )
    if missing := context.missing_permissions:
        warning = _(
            "The bot lacks these permissions here: **{permissions}**. You can play, but there will be no clock "
            "and no pings, and computers’ turns may wait for your next command. An admin can grant them.",
            permissions=names.together(_, missing),
        )
        await context.tell(warning)
    await context.offer_invite()


def _thread_name(table: Table) -> str:
    """Name a thread after its table's host, and after the opponent of a challenge if their name is known."""
    _ = language(table.options.language)
    known = dict(table.names)
    host = known.get(table.users[0], "…")
    opponents = [known[person] for person in table.invited if person in known]
    if opponents:
        return _("Sorry! · {host} v {opponent}", host=host, opponent=opponents[0])
    return _("Sorry! with {host}", host=host)


@routes.on(THREAD)
async def in_a_thread(context: Context, requested: NewGameOptions, opponent: Opponent) -> None:
    """Open a table in a thread, or link to one that the person already hosts.

    A person has one lobby waiting at a time in a channel's threads, so a second press opens nothing.
    """
    _ = context.language
    parent = context.thread_parent()
    settings = await settings_here(context)

    def is_repeated(table: Table) -> bool:
        if table.status is Status.LOBBY:
            return table.invited == ([opponent] if opponent else [])
        return not table.history.turns and context.now - table.clock.since < REPEAT_SECONDS

    async with context.core.threads.parent_locks[parent]:
        here = [stored.table for stored in await games.open_with(context.database, context.user)]
        here = [table for table in here if table.listed_in == parent]
        repeated = [table for table in here if table.host == context.user and is_repeated(table)]
        opened = await threads.held_by(context.database, context.user, parent)
        if repeated:
            link = f"<#{repeated[0].venue.channel}>"
            text = _("You already have a table in {link}, so no other was opened. Play there, or leave it.", link=link)
        elif len(opened) >= MAX_HOSTED_THREADS:
            text = _(
                "You have opened as many tables here as one person may: {links}. One that everyone has left closes "
                "after ten minutes.",
                links=" ".join(f"<#{thread}>" for thread in opened),
            )
        else:
            table = await _build_table(context, settings, requested, opponent)
            table = table.with_names(await context.names_of(table.people))
            wish = ThreadWish(context.server, parent, context.user, _thread_name(table))
            thread = await context.core.threads.obtain(wish)
            await context.tables.open(
                replace(table, venue=Venue(Place.THREAD, thread, context.server), listed_in=parent)
            )
            text = _("Your table is ready in {link}", link=f"<#{thread}>")
    await context.tell(text, in_place=True)


def _another_table_button(context: Context, requested: NewGameOptions, opponent: Opponent = None) -> Item | None:
    """Return the button that opens another table in a thread, if this kind of channel has threads.

    It is offered even without the permissions, since a press then names those that are missing.
    """
    if not places.text_channel(context.interaction):
        return None
    return questions.another_table(context.language, requested, opponent)


async def _must_leave_it(context: Context, stalled: Table) -> bool:
    """Return whether a stalled game may yet go on, and the person could open a table in a thread instead."""
    if not (endings.may_yet_go_on(stalled, context.actor) and context.can_make_thread()):
        return False
    return len(await threads.held_by(context.database, context.user, context.thread_parent())) < MAX_HOSTED_THREADS


async def new(context: Context, requested: NewGameOptions, opponent: Opponent = None) -> None:
    """Open a table here, or in a thread if the server prefers. If a game here has stalled, offer to replace it."""
    settings = await settings_here(context)
    thread_error = None
    if settings.threads and context.venue.place is Place.CHANNEL and places.text_channel(context.interaction):
        try:
            await in_a_thread(context, requested, opponent)
            return
        except Refusal as error:
            if error.why not in (Why.THREAD_REFUSED, Why.ONE_CHANNEL):
                raise
            thread_error = refusal(context.language, error, context.actor)
    table = await _build_table(context, settings, requested, opponent)
    elsewhere = _another_table_button(context, requested, opponent)
    context.offers = {Why.GAME_OPEN: elsewhere}
    if other := await games.open_in(context.database, context.channel):
        stalled = await context.tables.credited(other)
        if await _must_leave_it(context, stalled):
            raise Refusal(Why.GAME_OPEN, stalled)
        await context.tell(
            questions.replace(context.language, stalled, context.actor, requested, opponent, elsewhere), in_place=True
        )
    else:
        await _open_here(context, table, requested)
    if thread_error:
        await context.tell(thread_error)


async def _new_against(
    context: Context, requested: NewGameOptions, opponent: discord.User | discord.Member | None
) -> None:
    """Open a table, after checking that the opponent, if one is named, could play here."""
    if opponent and opponent.bot and opponent.id != context.bot_user:
        raise Refusal(Why.OTHER_BOT)
    held = opponent.resolved_permissions if isinstance(opponent, discord.Member) and not opponent.bot else None
    if held is not None and not (held.view_channel or held.administrator):
        raise Refusal(Why.CANNOT_SEE)
    if context.venue.place is Place.PRIVATE and not await games.open_in(context.database, context.channel):
        context.venue = places.venue_of(context.interaction)  # the server may allow public answers by now
    await new(context, requested, opponent.id if opponent else None)


@routes.on(SOLO)
async def alone(context: Context, requested: NewGameOptions) -> None:
    """Start a game against computers, in a server that forces the bot's answers to be private."""
    if context.venue.place is Place.GUEST:
        context.venue = replace(
            context.venue, place=Place.PRIVATE, channel=private_channel(context.channel, context.user)
        )
    await new(context, requested._replace(computers=requested.computers or 1), context.bot_user)


@routes.on(JOIN)
@routes.command("sorry join", "Take a seat, or come back to yours", Cost.POST)
async def join(context: Context) -> None:
    context.offers = dict.fromkeys(
        [Why.FULL, Why.NO_FREE_SEAT, Why.RESERVED], _another_table_button(context, NewGameOptions())
    )
    await context.act(seating.join)


@routes.on(REPLACE)
async def replace_stalled(context: Context, requested: NewGameOptions, asked: Stakes, opponent: Opponent) -> None:
    """Replace a stalled game with a new table. If things have changed since the question, begin again."""
    end_for_new_game = confirmed(endings.end_for_new_game, asked)
    settings = await settings_here(context)
    old = await context.table_now()
    if not (old.open and allowed(end_for_new_game, old, context.actor)) or await _must_leave_it(context, old):
        await new(context, requested, opponent)
        return
    table = await _build_table(context, settings, requested, opponent)
    await context.tables.change(
        context.channel, old.id, lambda old: end_for_new_game(old, context.actor), by=context.user
    )
    await _open_here(context, table, requested)


async def _ask_for_rematch(context: Context, old: Table) -> None:
    """Open the rematch of a game, and ping those of its other players who take challenges."""
    database = context.database
    unpinged = [person for person in old.users if not await preferences.ACCEPTS_CHALLENGES.get(database, person)]
    table = challenges.rematch(old, context.actor, context.interaction.id, unpinged)
    if table.invited:
        await _check_limits(context, table.invited)
    if context.venue.server:
        table = table.with_names(await context.names_of(table.people))
    await _create(context, table, NewGameOptions())


@routes.on(REMATCH)
async def rematch(context: Context) -> None:
    """Ask the other players for a rematch, or accept one that they have asked for."""
    old = await context.table()
    await settings_here(context)
    require(not await games.played_since(context.database, context.channel, old.id), Why.REMATCH_PLAYED, old)
    try:
        if other := await games.open_in(context.database, context.channel):
            raise Refusal(Why.GAME_OPEN, other.table)
        await _ask_for_rematch(context, old)
    except Refusal as error:  # which also comes when two people press at the same moment
        offer = error.table if error.why is Why.GAME_OPEN else None
        if not (offer and offer.is_rematch and context.user in offer.invited):
            raise
        context.game = offer.id
        await context.act(challenges.accept)


@routes.on(NEXT_LEVEL)
async def play_the_next_level(context: Context, level: Level) -> None:
    await settings_here(context)
    table = solo.lobby_like(await context.table(), context.actor, context.interaction.id, level)
    await _create(context, lobby.start(table, context.actor), NewGameOptions(level=level))


@routes.on(OTHER_OPTIONS)
async def play_with_other_options(context: Context) -> None:
    """Open a lobby like the game that has ended, and show its options."""
    await settings_here(context)
    table = solo.lobby_like(await context.table(), context.actor, context.interaction.id)
    await _create(context, table, NewGameOptions())
    await context.tell(table_panel(context.language, context.actor, table))


@routes.command("sorry new", "Open a lobby for a new game", Cost.POST)
@app_commands.describe(
    rules="Which edition to play",
    colour="Your colour",
    computers="How many computer players to seat",
    level="How well the computers play",
    first="Who goes first",
    pace="How long a turn may take",
    opponent="Someone to challenge",
)
@app_commands.choices(
    rules=[Choice(name=names.edition(ENGLISH, name), value=name) for name in EDITIONS],
    colour=[Choice(name=names.colour(ENGLISH, colour), value=colour.text) for colour in COLOURS],
    level=[Choice(name=names.level(ENGLISH, level), value=level.value) for level in Level],
    pace=[Choice(name=names.pace(ENGLISH, pace), value=pace.value) for pace in Pace],
)
async def new_by_command(
    context: Context,
    rules: str | None = None,
    colour: str | None = None,
    computers: app_commands.Range[int, 0, 3] | None = None,
    level: str | None = None,
    first: discord.User | None = None,
    pace: str | None = None,
    opponent: discord.User | None = None,
) -> None:
    requested = NewGameOptions(
        edition=rules,
        colour=colour,
        computers=computers,
        level=Level(level) if level else None,
        pace=Pace(pace) if pace else None,
        first=first.id if first else None,
    )
    await _new_against(context, requested, opponent)


@routes.person_menu("Challenge to Sorry!", Cost.POST)
async def challenge(context: Context, person: discord.User) -> None:
    await _new_against(context, NewGameOptions(), person)


@routes.on(NEW)
async def new_by_button(context: Context) -> None:
    await new(context, NewGameOptions())
