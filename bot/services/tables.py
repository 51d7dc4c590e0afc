"""The one path that changes a game: lock it, load it, apply a change, commit it, and only then show it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, TypeAlias
from weakref import WeakValueDictionary

from bot.logs import GAME
from bot.services import commits
from bot.services.schedule import Due, back_off
from bot.services.uptime import Uptime
from bot.store import games, players
from bot.store.database import Conflict, Database, Shards, StoreError
from bot.store.games import Stored
from bot.store.posts import Posts, Token
from bot.table import alarms, clock, endings, habits
from bot.table.flow import advance
from bot.table.refusals import Refusal
from bot.table.state import Change, Played, Status, Table, Turn
from bot.table.venue import Venue

log = logging.getLogger(__name__)

OFFLINE_RETRY, BROKEN_RETRY = 15.0, 60.0
TRIES = 4
UNASKED_TRIES = 5  # at a channel that refuses the bot; after those, it tries only when something happens there


class Fate(Enum):
    """What became of an attempt to show a game."""

    DONE = auto()
    FAILED = auto()  # and may work later
    REFUSED = auto()  # the bot may not post there
    RESTORED = auto()  # it was refused before, and now it may
    GONE = auto()  # the channel


# Shows a game, given its log if it is finished. It never changes the game.
Show: TypeAlias = Callable[[Stored, Sequence[Turn]], Awaitable[tuple[Posts, Fate]]]


class Answer(NamedTuple):
    """The interaction that asks for a change, and how to show the result to it."""

    token: Token
    show: Show


class Tables:
    def __init__(self, database: Database, now: Callable[[], float], computer_pause: float, show: Show) -> None:
        self.database, self.now, self._computer_pause, self._unasked = database, now, computer_pause, show
        self.uptime = Uptime(database)
        self.on_due: Callable[[float], None] = lambda due: None
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, channel: int) -> asyncio.Lock:
        """Held from loading a game until it is shown, so that a channel sees its boards in order."""
        return self._locks.setdefault(channel, asyncio.Lock())

    async def open(self, table: Table, answer: Answer | None = None) -> Stored:
        GAME.set(table.id)
        async with self.lock(table.venue.channel):
            last = await games.last_ended(self.database, table.venue.channel)
            if last and not last.settled:  # or else its result would come later, and bury the new board
                await self._show(last)
            known = await players.habits(self.database, table.users)
            played = advance(table, partial(habits.with_known, known=known), self.now())
            stored = await commits.create(self.database, played, self.now(), answer and answer.token)
            return await self._show(stored, answer)

    async def change(
        self,
        channel: int,
        game: int | None,
        change: Change = lambda table: table,
        answer: Answer | None = None,
        *,
        only_if: Callable[[Stored], bool] = lambda stored: True,
        show_again: bool = False,  # even if the board is the same
        leave_to_loop: bool = False,  # which shows it from whichever process serves its channel
    ) -> Stored:
        """Change the game that is named, or else the channel's latest."""
        async with self.lock(channel):
            stored = await games.find(self.database, channel, game)
            GAME.set(stored.table.id)
            if not leave_to_loop and not stored.settled:  # a crash or a fault cut that short
                stored = await self._show(stored)
            if not only_if(stored):
                return stored
            stored = await self._commit(stored, change, answer and answer.token, show_again)
            return stored if leave_to_loop else await self._show(stored, answer)

    async def _advance(self, table: Table, change: Change, now: float) -> Played:
        """A seat has a copy of its person's habits. That is checked when someone sits down, or it seems to change."""
        played = advance(table, change, now)
        if played.table.open and not habits.of(played.table).items() <= habits.of(table).items():
            known = partial(habits.with_known, known=await players.habits(self.database, played.table.users))
            played = advance(table, lambda table: Played(table).then(change).then(known), now)
        return played

    async def _commit(self, stored: Stored, change: Change, token: Token | None = None, again: bool = False) -> Stored:
        """If another process got there first, decide again from its result."""
        for _ in range(TRIES):
            before, now = stored.table, self.now()
            played = await self._advance(await self.uptime.credited(before, now), change, now)
            if played.table == before and not again:
                return stored
            # A reminder has a message of its own, and the final board is never touched again.
            seen = again or (before.open and played.table != replace(before, clock=replace(before.clock, nudged=True)))
            try:
                stored = await commits.update(self.database, stored, played, now, token, seen)
            except Conflict:
                stored = await games.find(self.database, before.venue.channel, before.id)
            else:
                log.debug("saved at version %d", stored.version)
                return stored
        raise StoreError(f"game {stored.table.id} keeps changing")

    async def _show(self, stored: Stored, answer: Answer | None = None) -> Stored:
        """Show a game, and act on how that went. No failure here undoes the change that is being shown."""
        table, late = stored.table, stored.posts.failures and not stored.shown and not answer
        try:
            turns = await games.turns(self.database, table.id) if table.status is Status.FINISHED else ()
            posts, fate = await (answer.show if answer else self._unasked)(stored, turns)
            stored = stored._replace(posts=posts)
            if fate is Fate.GONE:
                stored = await self._commit(stored, endings.channel_gone)
            elif fate in (Fate.REFUSED, Fate.RESTORED):
                learn = partial(Venue.refused, now=self.now()) if fate is Fate.REFUSED else Venue.restored
                stored = await self._commit(stored, lambda table: replace(table, venue=learn(table.venue)))
            elif late and stored.shown and clock.runs(table):  # a turn's clock runs from when it can be seen
                stored = await self._commit(stored, partial(clock.from_now, now=self.now()))
            await games.set_posts(self.database, stored, due := self._next_due(stored))
            if due is not None:
                self.on_due(due)
        except StoreError as error:
            if not answer:
                raise
            log.warning("could not note what was shown: %s", error)
        return stored

    def _alarm(self, table: Table) -> alarms.Alarm | None:
        """Only turns that play themselves go on while the players cannot reach the bot."""
        alarm = alarms.next_alarm(table, self._computer_pause)
        if (
            alarm
            and alarm.event not in (alarms.Event.COMPUTER, alarms.Event.FORCED)
            and not self.uptime.serves(table.venue.server)
        ):
            return alarm._replace(at=max(alarm.at, self.now() + OFFLINE_RETRY))
        return alarm

    def _next_due(self, stored: Stored) -> float | None:
        times = [alarm.at] if (alarm := self._alarm(stored.table)) else []
        if failures := stored.posts.failures:
            retry = self.now() + back_off(failures)
            return min([retry, *times]) if stored.settled else retry  # play waits for its board
        venue, unfinished = stored.table.venue, stored.table.open or stored.posts.behind or stored.posts.trash
        if unfinished and venue.next_try is not None and venue.refusals <= UNASKED_TRIES:
            times.append(venue.next_try)
        return min(times, default=None) if stored.shown else self.now()

    def _ring(self, table: Table) -> Table | Played:
        alarm = self._alarm(table)
        return alarms.ring(table, alarm.event, self.now()) if alarm and alarm.at <= self.now() else table

    async def _serve(self, game: int, channel: int) -> None:
        try:
            await self.change(channel, game, self._ring, only_if=lambda stored: stored.settled)
        except Refusal:
            pass  # it has been deleted, or set aside
        except StoreError:
            raise
        except Exception:
            log.exception("the game failed, and will be tried again")
            await games.postpone(self.database, game, self.now() + BROKEN_RETRY)

    async def due(self, shards: Shards, by: float, limit: int) -> list[Due]:
        rows = await games.due_by(self.database, by, shards, limit)
        return [Due(at, f"game {game}", partial(self._serve, game, channel)) for game, channel, at in rows]
