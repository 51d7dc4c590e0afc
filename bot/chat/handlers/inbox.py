"""The inbox: see and play every waiting game from one private message, in any channel."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from bot.chat.barriers import Barrier, barrier_to
from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.handlers import listing
from bot.chat.routes import Routes
from bot.chat.screens.choices import scope_from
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
from engine.cards import Card

routes = Routes()


def _remark(_: Language, barrier: Barrier) -> str:
    """Say in a list why a game cannot be played from the inbox."""
    return {
        Barrier.ONLY_THERE: _("play it at its table"),
        Barrier.NO_ACCESS: _("you have no access to its channel"),
        Barrier.BARRED: _("you are barred on its server"),
        Barrier.TIMED_OUT: _("you are timed out on its server"),
        Barrier.UNCHECKED: _("Discord could not confirm your access, so play it at its table"),
    }[barrier]


class Inbox:
    """One person's inbox, for the length of one interaction."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._barriers: dict[int, Barrier | None] = {}  # by game, for those that have been checked

    async def barrier(self, table: Table) -> Barrier | None:
        """Return what keeps the person from playing a game from here, if anything does."""
        if table.id not in self._barriers:
            context = self._context
            barred = table.venue.server and await context.is_barred(context.user, table.venue.server)
            self._barriers[table.id] = Barrier.BARRED if barred else await barrier_to(context.interaction, table.venue)
        return self._barriers[table.id]

    async def pressed_game(self) -> StoredGame | None:
        """Return the game that the pressed control was made for, unless it is gone or no longer the person's."""
        context = self._context
        channel = await games.channel_of(context.database, context.game or 0)
        with suppress(Refusal):
            if channel is not None:
                stored = await games.find(context.database, channel, context.game)
                return stored if stored.table.player(context.user) else None
        return None

    async def _own_games(self) -> list[StoredGame]:
        return await games.open_for_person(self._context.database, self._context.user)

    async def _first_playable(
        self, mine: Sequence[StoredGame], after: Table | None, skipping: bool
    ) -> StoredGame | None:
        by_id = {stored.table.id: stored for stored in mine}
        for table in waiting.queue((stored.table for stored in mine), self._context.user, after, skipping=skipping):
            if await self.barrier(table) is None:
                return by_id[table.id]
        return None

    def _known_barrier(self, table: Table) -> Barrier | None:
        """Return what is known to keep the person from a game, without asking Discord."""
        if table.awaited == self._context.user and table.venue.reach is Reach.ANSWERS:
            return Barrier.ONLY_THERE
        return self._barriers.get(table.id)

    def _entries(self, listed: Sequence[StoredGame]) -> list[str]:
        """Describe games for a list. One that is already known to be closed to the person comes last, as a link."""
        context = self._context
        _ = context.language
        entries = []
        hidden = []
        for stored in listing.waiting_first(listed, context.user):
            barrier = self._known_barrier(stored.table)
            if barrier in (Barrier.NO_ACCESS, Barrier.BARRED):
                hidden.append(f"{listing.link(stored, context.user)} · {_remark(_, barrier)}")
            else:
                entries.append(listing.own_entry(context, stored) + (f" · {_remark(_, barrier)}" if barrier else ""))
        return entries + hidden

    async def _send(
        self, mine: Sequence[StoredGame], stored: StoredGame | None, note: str | None, narrowing: Narrowing = ALL_PLAYS
    ) -> None:
        """Answer with one game, if there is one to show, and the lists."""
        context = self._context
        _ = context.language
        others = [other for other in mine if not stored or other.table.id != stored.table.id]
        shown = None
        if stored:
            playable = sum(
                other.table.awaited == context.user and not self._known_barrier(other.table) for other in others
            )
            table = await context.tables.credited(stored)
            shown = Shown(table, listing.link(stored, context.user), playable, narrowing)
        sections = [Section(_("### Your other games") if stored else _("### Your games"), self._entries(others))]
        sections += await listing.feature_sections(context)
        if not (stored or any(section.entries for section in sections)):
            note = names.lines(
                note, names.sentences(_("You are not in any game."), _.advice("Start one with `/sorry new`."))
            )
        if context.venue.server and context.reply.pressed is None:
            sections += await listing.other_games(context)
        await context.tell(inbox_message(_, context.user, note, shown, sections), in_place=True)

    async def show_next(self, after: Table | None = None, note: str | None = None, *, skipping: bool = False) -> None:
        """Show the most urgent game that can be played from here, or the one that follows `after`."""
        _ = self._context.language
        mine = await self._own_games()
        stored = await self._first_playable(mine, after, skipping)
        if mine and not any(each.table.awaited == self._context.user for each in mine):
            note = names.lines(note, _("It is not your turn in any game."))
        await self._send(mine, stored, note)

    async def show(self, stored: StoredGame | None, note: str | None = None, narrowing: Narrowing = ALL_PLAYS) -> None:
        """Show one game as it is now. If the person may not see it from here, go on to the next."""
        if stored is None or await self.barrier(stored.table):
            await self.show_next(note=note)
        else:
            await self._send(await self._own_games(), stored, note, narrowing)

    async def show_after_turn(self, before: Table, after: StoredGame, turn: Turn) -> None:
        """Confirm a turn, and go on to the next game. If it was the end of the last one, show how that came out."""
        context = self._context
        _ = context.language
        played = f"-# ✅ {story.turn_line(_, before.rules, turn)} {listing.link(after, context.user)}"
        if after.table.open:
            await self.show_next(before, played)
            return
        mine = await self._own_games()
        if following := await self._first_playable(mine, before, skipping=False):
            await self._send(mine, following, names.lines(played, f"🏁 {finale.in_brief(_, after.table)}"))
        else:
            await self._send(mine, after, None)

    async def turn_at(self, step: int) -> StoredGame | None:
        """Return the pressed game if the person may take its turn at this step. If not, answer and return None."""
        context = self._context
        _ = context.language
        stored = await self.pressed_game()
        barrier = await self.barrier(stored.table) if stored else None
        if stored and not barrier and stored.table.awaited == context.user and stored.table.step == step:
            return stored
        context.spend(Cost.LOOK)  # it is no play, and yet it asks Discord and draws a board
        if barrier:
            await self.show_next(note=_("⚠️ Nothing was played: {reason}.", reason=_remark(_, barrier)))
        else:
            await self.show_moved_on(stored)
        return None

    async def show_moved_on(self, stored: StoredGame | None) -> None:
        """Say that a press came too late, and show its game as it is now."""
        _ = self._context.language
        await self.show(stored, _("⚠️ That game had moved on, so nothing was played."))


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
        await inbox.show_moved_on(await inbox.pressed_game())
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
async def narrow(
    context: Context, step: int, pawn: int | Literal["all"], preview: bool, other: int | None, card: Card | None
) -> None:
    """Offer one part of the plays."""
    inbox = Inbox(context)
    if stored := await inbox.turn_at(step):
        await inbox.show(stored, narrowing=Narrowing(scope_from(pawn, other, card), preview))


@routes.on(IN_THE_INBOX.preview)
async def preview(context: Context, step: int, _first: int) -> None:
    if stored := await Inbox(context).turn_at(step):
        move = turns.coded(stored.table, context.values[0])
        await context.tell(preview_message(context.language, stored.table, move, IN_THE_INBOX), in_place=True)
