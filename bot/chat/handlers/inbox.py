"""The inbox: see and play every waiting game from one private message, in any channel."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from bot.chat.admittance import Bar, bar_to
from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.handlers import listing
from bot.chat.routes import Routes
from bot.chat.screens.inbox import ALL_PLAYS, IN_THE_INBOX, OPEN, SKIP, Narrowing, Section, Shown, inbox_message
from bot.chat.screens.private import preview_message
from bot.store import games
from bot.store.database import StoreError
from bot.store.games import StoredGame
from bot.table import turns, waiting
from bot.table.refusals import Refusal
from bot.table.state import Action, Played, Table, Turn
from bot.table.venue import Reach
from bot.words import finale, names, story
from bot.words.language import Language

routes = Routes()


def _remark(_: Language, bar: Bar) -> str:
    """Say in a list why a game cannot be played from the inbox."""
    return {
        Bar.ONLY_THERE: _("play it at its table"),
        Bar.NO_ACCESS: _("you have no access to its channel"),
        Bar.TIMED_OUT: _("you are timed out on its server"),
        Bar.UNCHECKED: _("Discord could not confirm your access, so play it at its table"),
    }[bar]


class Inbox:
    """One person's inbox, for the length of one interaction."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._bars: dict[int, Bar | None] = {}  # by game, for those that have been checked

    async def bar(self, table: Table) -> Bar | None:
        """Return what keeps the person from playing a game from here, if anything does."""
        if table.id not in self._bars:
            self._bars[table.id] = await bar_to(self._context.interaction, table.venue)
        return self._bars[table.id]

    async def pressed_game(self) -> StoredGame | None:
        """Return the game that the pressed control was made for, unless it is gone or no longer the person's."""
        context = self._context
        channel = await games.channel_of(context.database, context.game or 0)
        with suppress(Refusal):
            if channel is not None:
                stored = await games.find(context.database, channel, context.game)
                return stored if stored.table.player(context.user) else None
        return None

    async def _first_playable(
        self, mine: Sequence[StoredGame], after: Table | None, skipping: bool
    ) -> StoredGame | None:
        by_id = {stored.table.id: stored for stored in mine}
        for table in waiting.queue((stored.table for stored in mine), self._context.user, after, skipping=skipping):
            if await self.bar(table) is None:
                return by_id[table.id]
        return None

    async def _send(
        self, mine: Sequence[StoredGame], stored: StoredGame | None, note: str | None, narrowing: Narrowing = ALL_PLAYS
    ) -> None:
        """Answer with one game, if there is one to show, and the lists."""
        context = self._context
        _ = context.language
        others = [other for other in mine if not stored or other.table.id != stored.table.id]
        waiting_tables = [other.table for other in others if other.table.awaited == context.user]
        bars = {table.id: Bar.ONLY_THERE for table in waiting_tables if table.venue.reach is Reach.ANSWERS}
        bars |= {game: bar for game, bar in self._bars.items() if bar}
        shown = None
        if stored:
            playable = sum(table.id not in bars for table in waiting_tables)
            shown = Shown(
                await context.tables.credited(stored), listing.link(stored, context.user), playable, narrowing
            )
        in_sight = [other for other in others if bars.get(other.table.id) is not Bar.NO_ACCESS]
        entries = listing.own_entries(context, in_sight, {game: _remark(_, bar) for game, bar in bars.items()})
        entries += [
            f"{listing.link(other, context.user)} · {_remark(_, Bar.NO_ACCESS)}"
            for other in others
            if other not in in_sight
        ]
        sections = [Section(_("### Your other games") if stored else _("### Your games"), entries)]
        sections += await listing.feature_sections(context)
        if not (stored or any(section.entries for section in sections)):
            note = names.lines(note, _("You are not in any game. Start one with `/sorry new`."))
        if context.venue.server and context.reply.pressed is None:
            sections += await listing.other_games(context)
        await context.tell(inbox_message(_, context.user, note, shown, sections), in_place=True)

    async def show_next(self, after: Table | None = None, note: str | None = None, *, skipping: bool = False) -> None:
        """Show the most urgent game that can be played from here, or the one that follows `after`."""
        _ = self._context.language
        mine = await games.open_for_person(self._context.database, self._context.user)
        stored = await self._first_playable(mine, after, skipping)
        if mine and not any(each.table.awaited == self._context.user for each in mine):
            note = names.lines(note, _("It is not your turn in any game."))
        await self._send(mine, stored, note)

    async def show(self, stored: StoredGame | None, note: str | None = None, narrowing: Narrowing = ALL_PLAYS) -> None:
        """Show one game as it is now. If the person may not see it from here, go on to the next."""
        if stored is None or await self.bar(stored.table):
            await self.show_next(note=note)
        else:
            await self._send(
                await games.open_for_person(self._context.database, self._context.user), stored, note, narrowing
            )

    async def show_after_turn(self, before: Table, after: StoredGame, turn: Turn) -> None:
        """Confirm a turn, and go on to the next game. If it was the end of the last one, show how that came out."""
        context = self._context
        _ = context.language
        played = f"-# ✅ {story.turn_line(_, before.rules, turn)} {listing.link(after, context.user)}"
        if after.table.open:
            await self.show_next(before, played)
            return
        mine = await games.open_for_person(context.database, context.user)
        if following := await self._first_playable(mine, before, skipping=False):
            await self._send(mine, following, names.lines(played, f"🏁 {finale.in_brief(_, after.table)}"))
        else:
            await self._send(mine, after, None)

    async def turn_at(self, step: int) -> StoredGame | None:
        """Return the pressed game if the person may take its turn at this step. If not, answer and return None."""
        context = self._context
        _ = context.language
        stored = await self.pressed_game()
        bar = await self.bar(stored.table) if stored else None
        if stored and not bar and stored.table.awaited == context.user and stored.table.step == step:
            return stored
        context.spend(Cost.LOOK)  # it is no play, and yet it asks Discord and draws a board
        if bar:
            await self.show_next(note=_("⚠️ Nothing was played: {reason}.", reason=_remark(_, bar)))
        else:
            await self.show_moved_on()
        return None

    async def show_moved_on(self) -> None:
        _ = self._context.language
        await self.show(await self.pressed_game(), _("⚠️ That game had moved on, so nothing was played."))


async def _take_turn(context: Context, step: int, action: Action) -> None:
    """Draw or play in the pressed game, and show what comes next.

    The table is shown by the process that serves its server: at once if that is this one, and else by its loop.
    """
    inbox = Inbox(context)
    stored = await inbox.turn_at(step)
    if stored is None:
        return
    before = stored.table
    channel = before.venue.channel

    def change(table: Table) -> Table | Played:
        return action(replace(table, venue=table.venue.played_from_elsewhere()), context.actor)

    try:
        after = await context.tables.change(channel, before.id, change, by=context.user, leave_to_loop=True)
    except Refusal:
        await inbox.show_moved_on()
        return
    context.saved = True
    if played := await games.turns(context.database, before.id, first=before.history.turns, count=1):
        await inbox.show_after_turn(before, after, played[0])
    else:  # a card was drawn, and leaves a choice
        await inbox.show(after)
    if context.core.shards.serves(before.venue.server):
        with suppress(Refusal, StoreError):  # the loop will show it
            await context.tables.change(channel, before.id)


@routes.command("sorry games", "Play your waiting turns, and list your games", Cost.LOOK)
async def show(context: Context) -> None:
    await Inbox(context).show_next()


@routes.on(OPEN)
async def open_inbox(context: Context) -> None:
    inbox = Inbox(context)
    await inbox.show(await inbox.pressed_game())


@routes.on(SKIP)
async def skip(context: Context) -> None:
    inbox = Inbox(context)
    stored = await inbox.pressed_game()
    await inbox.show_next(stored.table if stored and stored.table.awaited == context.user else None, skipping=True)


@routes.on(IN_THE_INBOX.draw)
async def draw(context: Context, step: int) -> None:
    await _take_turn(context, step, partial(turns.draw, step=step))


@routes.on(IN_THE_INBOX.play)
async def play(context: Context, step: int, code: str) -> None:
    await _take_turn(context, step, partial(turns.play, step=step, code=code))


@routes.on(IN_THE_INBOX.pick)
async def play_picked(context: Context, step: int, _first: int) -> None:
    await play(context, step, context.values[0])


@routes.on(IN_THE_INBOX.menu)
async def narrow(context: Context, step: int, scope: int | Literal["all"], preview: bool) -> None:
    """Offer all the plays, or those of the pawn that `scope` names."""
    inbox = Inbox(context)
    if stored := await inbox.turn_at(step):
        await inbox.show(stored, narrowing=Narrowing(None if scope == "all" else scope, preview))


@routes.on(IN_THE_INBOX.preview)
async def preview(context: Context, step: int, _first: int) -> None:
    if stored := await Inbox(context).turn_at(step):
        move = turns.coded(stored.table, context.values[0])
        await context.tell(preview_message(context.language, stored.table, move, IN_THE_INBOX), in_place=True)
