"""The one path that changes a game: lock it, load it, apply a change, commit it, and only then show it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeAlias

from bot.logs import GAME
from bot.services import commits
from bot.services.delivery import DeliveryResult
from bot.services.locks import Locks
from bot.services.schedule import JobKind
from bot.services.uptime import Uptime
from bot.store import games, preferences
from bot.store.codec import Unreadable
from bot.store.database import Conflict, Database, StoreError
from bot.store.games import StoredGame
from bot.store.posts import Posts, Token
from bot.table import alarms, clock, endings, seat_preferences
from bot.table.backoff import FIRST_RETRY, LONGEST_RETRY, UNASKED_TRIES, wait_after_failures
from bot.table.clock import DAY, MINUTE
from bot.table.flow import advance
from bot.table.refusals import Refusal
from bot.table.state import Change, Ending, Pace, Played, Status, Table, Turn
from bot.table.venue import Reach, Venue

log = logging.getLogger(__name__)

OFFLINE_RETRY = 15.0  # seconds between looks at a deadline that is waiting for the bot to be back
TRIES = 4  # how often a change is tried when another process keeps changing the game first
LONGEST_LIVE_RETRY = 2 * MINUTE  # for a board that people are sitting and waiting for
GAMES_AT_ONCE = 32

# Shows a game, given its log if it is finished. It never changes the game.
Show: TypeAlias = Callable[[StoredGame, Sequence[Turn]], Awaitable[tuple[Posts, DeliveryResult]]]


class Responder(NamedTuple):
    """The interaction that asks for a change, and how to show the result to it."""

    token: Token
    show: Show


class Tables:
    """The service that opens and changes games, and serves their timed events."""

    def __init__(
        self,
        database: Database,
        now: Callable[[], float],
        uptime: Uptime,
        computer_pause: float,
        show: Show,
        hooks: Sequence[commits.GameHooks],
    ) -> None:
        self.database = database
        self.now = now
        self.uptime = uptime
        self._computer_pause = computer_pause
        self._show_unasked = show
        self._hooks = hooks
        self._channel_locks = Locks()
        self.on_due: Callable[[float], None] = lambda due: None
        self.jobs = JobKind(games.PLAYING, self._serve, slots=GAMES_AT_ONCE, prompt=True)

    def lock(self, channel: int) -> asyncio.Lock:
        """Return the lock that is held from loading a game until it is shown, so that its boards come in order."""
        return self._channel_locks[channel]

    async def credited(self, stored: StoredGame, *, for_a_person: bool = True) -> Table:
        """Return a game's table as an action would find it: with the time in which nobody could play off its clock.

        A gap that is not over counts only `for_a_person`, who may be acting from elsewhere while it lasts.
        """
        table = stored.table
        server = table.venue.server
        now = self.now()
        if not table.open:
            return table
        reachable = self.uptime.serves(server)
        gaps = await self.uptime.gaps(server, table.clock.since, now) if reachable or for_a_person else []
        table = clock.credited(table, [*gaps, *stored.posts.outages.past] if reachable else [], now)
        return clock.put_back(table, [*gaps, *stored.posts.outages.until(now)]) if for_a_person else table

    async def open(self, table: Table, responder: Responder | None = None) -> StoredGame:
        """Store a new table and show it. Refuse if its channel has an open game."""
        GAME.set(table.id)
        async with self.lock(table.venue.channel):
            last = await games.last_ended(self.database, table.venue.channel)
            if last and not last.settled:  # or else its result would come later, and bury the new board
                await self._show(last)
            known = await preferences.for_seats(self.database, table.users)
            played = advance(table, partial(seat_preferences.with_known, known=known), self.now())
            stored = await commits.create(self.database, self._hooks, played, self.now(), responder and responder.token)
            return await self._show(stored, responder)

    async def change(
        self,
        channel: int,
        game: int | None,
        change: Change = lambda table: table,
        responder: Responder | None = None,
        *,
        by: int | None = None,
        only_if: Callable[[StoredGame], bool] = lambda stored: True,
        show_again: bool = False,
        leave_to_loop: bool = False,
    ) -> StoredGame:
        """Apply a change to a game, commit it and show it. With no `game`, that is the channel's latest.

        `by` is the person who asks for it. Nothing is changed unless `only_if` holds for the stored game. `show_again`
        shows the board even if it is the same. `leave_to_loop` shows nothing now: the job loop does, in whichever
        process serves the channel.
        """
        async with self.lock(channel):
            stored = await games.find(self.database, channel, game)
            GAME.set(stored.table.id)
            if not leave_to_loop and not stored.settled:  # a crash or a fault interrupted the last showing
                stored = await self._show(stored)
            if not only_if(stored):
                return stored
            stored = await self._commit(stored, change, responder and responder.token, show_again, by)
            return stored if leave_to_loop else await self._show(stored, responder)

    async def access_changed(self, channel: int, *, permitted: bool) -> None:
        """Tell a channel's game that the bot may have been let back in, or is known to be shut out."""
        async with self.lock(channel):
            stored = await games.find(self.database, channel)
            line = stored.posts.line
            if permitted and line.backoff.troubled:
                line.backoff = line.backoff.woken()
                await games.set_posts(self.database, stored, self.now())
        change = Venue.worth_a_try if permitted else Venue.forbidden
        await self.change(
            channel,
            stored.table.id,
            lambda table: replace(table, venue=change(table.venue)),
            only_if=lambda latest: (latest.table.venue.reach is Reach.ANSWERS) if permitted else latest.table.open,
        )

    async def _advance(self, table: Table, change: Change, now: float, by: int | None) -> Played:
        """Apply a change, with all that follows from it.

        A seat has a copy of its person's preferences. If someone sits down or a copy changes, the change is applied
        again with the stored preferences.
        """
        played = advance(table, change, now, by)
        same_preferences = seat_preferences.of(played.table).items() <= seat_preferences.of(table).items()
        if same_preferences or not played.table.open:
            return played
        known = await preferences.for_seats(self.database, played.table.users)
        copy_to_seats = partial(seat_preferences.with_known, known=known)
        return advance(table, lambda table: Played(table).then(change).then(copy_to_seats), now, by)

    async def _commit(
        self, stored: StoredGame, change: Change, token: Token | None = None, again: bool = False, by: int | None = None
    ) -> StoredGame:
        """Apply a change and store the result. If another process changed the game first, reload it and try again.

        With `again`, the game gets a new board even if nothing has changed.
        """
        for _ in range(TRIES):
            before = stored.table
            now = self.now()
            credited = await self.credited(stored, for_a_person=by is not None)
            played = await self._advance(credited, change, now, by)
            if played.table == before and not again:
                return stored
            # A reminder has a message of its own, and the final board is never touched again.
            reminded = replace(before.clock, nudged=True, warned=played.table.clock.warned)
            only_reminded = played.table == replace(before, clock=reminded)
            new_board = again or (before.open and not only_reminded)
            try:
                stored = await commits.update(self.database, self._hooks, stored, played, now, token, new_board)
            except Conflict:
                stored = await games.find(self.database, before.venue.channel, before.id)
            else:
                log.debug("saved at version %d", stored.version)
                return stored
        raise StoreError(f"game {stored.table.id} keeps changing")

    async def _show(self, stored: StoredGame, responder: Responder | None = None) -> StoredGame:
        """Show a game, and act on how that went. No failure here undoes the change that is being shown."""
        table = stored.table
        try:
            turns = await self._turns_for_recap(table)
            overtaken = not responder and await self._overtaken(stored)
            if overtaken:
                stored = stored._replace(posts=stored.posts.model_copy(update={"behind": True}))
            board_before = stored.posts.board
            began = self.now()
            show = responder.show if responder else self._show_unasked
            posts, result = await show(stored, turns)
            stored = await self._follow_up(stored._replace(posts=posts), result, began)
            due = self._next_due(stored)
            await games.set_posts(self.database, stored, due)
            if due is not None:
                self.on_due(due)
            if overtaken and posts.board and (board_before is None or posts.board.id != board_before.id):
                await self._move_board_down(table.venue.channel)
        except StoreError as error:
            if not responder:
                raise
            log.warning("could not note what was shown: %s", error)
        return stored

    async def _turns_for_recap(self, table: Table) -> Sequence[Turn]:
        """Return a finished game's log. A result is shown without its recap if that is damaged."""
        try:
            return await games.turns(self.database, table.id) if table.status is Status.FINISHED else ()
        except Unreadable as error:
            log.error("the log of game %d cannot be read: %s", table.id, error)
            return ()

    async def _overtaken(self, stored: StoredGame) -> bool:
        """Return whether a game's result has yet to be shown, while the channel has gone on to another game."""
        table = stored.table
        if table.open or (stored.shown and not stored.posts.behind):
            return False
        return await games.has_a_later_one(self.database, table.venue.channel, table.id)

    async def _move_board_down(self, channel: int) -> None:
        """Show a channel's open game again, after a late result has had to be posted below its board."""
        with suppress(Refusal):
            if newer := await games.open_in(self.database, channel):
                await self._show(await self._commit(newer, lambda table: table, again=True))

    async def _follow_up(self, stored: StoredGame, result: DeliveryResult, began: float) -> StoredGame:
        """Make the change that follows from an attempt to show a game, which `began` at that time."""
        posts = stored.posts
        was_hidden = posts.outages.since is not None
        posts.outages = posts.outages.recovered(began) if stored.shown else posts.outages.failing(began)
        if result is DeliveryResult.GONE:
            return await self._commit(stored, endings.channel_gone)
        if result in (DeliveryResult.REFUSED, DeliveryResult.RESTORED):
            update_venue = (
                partial(Venue.refused, now=self.now()) if result is DeliveryResult.REFUSED else Venue.restored
            )
            return await self._commit(stored, lambda table: replace(table, venue=update_venue(table.venue)))
        if was_hidden and stored.shown:
            return await self._commit(stored, lambda table: table)  # which credits the clock
        return stored

    def _alarm(self, table: Table) -> alarms.Alarm | None:
        """Return a table's next alarm.

        While the players cannot reach the bot, it is put off, unless it is for a turn that plays itself.
        """
        alarm = alarms.next_alarm(table, self._computer_pause)
        if alarm is None or alarm.event in (alarms.Event.COMPUTER, alarms.Event.FORCED):
            return alarm
        if self.uptime.serves(table.venue.server):
            return alarm
        wait = DAY if self.uptime.is_removed(table.venue.server) else OFFLINE_RETRY  # its return wakes the game
        return alarm._replace(at=max(alarm.at, self.now() + wait))

    def _next_due(self, stored: StoredGame) -> float | None:
        """Return when the job loop should next serve a game, for an alarm or a retry, or None if it need not."""
        posts = stored.posts
        alarm = self._alarm(stored.table)
        times = [alarm.at] if alarm else []
        if posts.failures:
            watched = stored.table.open and stored.table.options.pace in (Pace.FAST, Pace.LIVE)
            retry = self.now() + wait_after_failures(posts.failures, LONGEST_LIVE_RETRY if watched else LONGEST_RETRY)
            return min([retry, *times]) if stored.settled else retry  # play waits for its board
        venue = stored.table.venue
        unfinished = stored.table.open or posts.behind or posts.trash
        if unfinished and venue.next_try is not None and venue.refusals <= UNASKED_TRIES:
            times.append(venue.next_try)
        elif posts.behind and venue.shut_out and stored.table.ending is not Ending.CHANNEL_GONE:
            times.append(self.now() + alarms.GAME_LIFE)  # so that it is found if access is given back
        if posts.recap_tries:
            times.append(self.now() + wait_after_failures(posts.recap_tries))
        if posts.more_to_delete:
            times.append(self.now() + FIRST_RETRY)
        if posts.line.backoff.next_try is not None and not posts.line_done:
            times.append(posts.line.backoff.next_try)
        return min(times, default=None) if stored.shown else self.now()

    def _apply_due_alarm(self, table: Table) -> Table | Played:
        """Apply a table's next alarm, if it is due."""
        alarm = self._alarm(table)
        return alarms.ring(table, alarm.event, self.now()) if alarm and alarm.at <= self.now() else table

    async def _serve(self, game: int) -> None:
        """Serve a game that has come due: show anything that is outstanding, and then apply its alarm."""
        channel = await games.channel_of(self.database, game)
        if channel is not None:
            with suppress(Refusal):  # it has been deleted, or set aside
                await self.change(channel, game, self._apply_due_alarm, only_if=lambda stored: stored.settled)
