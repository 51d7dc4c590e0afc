"""The one path that changes a game: load it, apply an action, and save it before anyone is told."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from weakref import WeakValueDictionary

from bot.store import games, guilds
from bot.store.database import Conflict, Database, StoreError, Write, apply
from bot.table import clock
from bot.table.refusals import Refusal, Why
from bot.table.results import settle
from bot.table.state import Status, Table, Turn
from bot.table.stored import Screen, Stored, read_row, read_turn, write_row, write_screen, write_turn
from bot.table.uptime import Uptime

log = logging.getLogger(__name__)

SHOW_WITHIN = 2.0  # a saved change that nobody has shown by then is shown by the loop
FIRST_RETRY, LAST_RETRY = 2.0, 900.0
OFFLINE_RETRY = 15.0
TRIES = 4

Receipt = tuple[int, str]  # an interaction's id and token


def _parts(table: Table, members: set[int]) -> list[Write]:
    """What goes with a table's row: its new turns, and its people if they are no longer these members."""
    turns = games.add_turns(table.id, table.turns - len(table.unsaved), [write_turn(turn) for turn in table.unsaved])
    people = table.people
    return turns if people == members else turns + games.set_members(table.id, people)


class Tables:
    def __init__(self, database: Database, now: Callable[[], float], computer_pause: float) -> None:
        self.database, self.now, self.computer_pause = database, now, computer_pause
        self.uptime = Uptime(database)
        self.on_due: Callable[[float], None] = lambda due: None
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def lock(self, channel: int) -> asyncio.Lock:
        """Held from loading a game until it is shown, so that a channel sees its boards in order."""
        return self._locks.setdefault(channel, asyncio.Lock())

    async def _read(self, rows: list[games.GameRow]) -> Stored | None:
        if not rows:
            return None
        try:
            return read_row(rows[0])
        except ValueError as error:
            log.error("game %d cannot be read, and is set aside: %s", rows[0].id, error)
            await games.set_aside(self.database, rows[0].id)
            raise Refusal(Why.DAMAGED) from error

    async def open_in(self, channel: int) -> Stored | None:
        return await self._read(await games.open_in(self.database, channel))

    async def by_id(self, game: int) -> Stored | None:
        return await self._read(await games.by_id(self.database, game))

    async def find(self, channel: int, game: int | None = None) -> Stored:
        """A channel's open game, or the one that a button names."""
        stored = await (self.open_in(channel) if game is None else self.by_id(game))
        if stored is None or stored.table.channel != channel:
            raise Refusal(Why.NO_GAME)
        return stored

    async def last_finished(self, channel: int) -> Table:
        stored = await self._read(await games.last_in(self.database, channel, Status.FINISHED.value))
        if stored is None:
            raise Refusal(Why.NO_FINISHED_GAME)
        return stored.table

    async def seating(self, person: int) -> list[Stored]:
        """The open games in which someone has a seat."""
        found = []
        for row in await games.of_person(self.database, person, only_open=True):
            with suppress(Refusal):
                found.append(await self._read([row]))
        return [stored for stored in found if stored and person in stored.table.users]

    async def log(self, table: Table, first: int = 0, count: int | None = None) -> list[Turn]:
        count = table.turns - first if count is None else count
        return [read_turn(text) for text in await games.turns(self.database, table.id, first, count)]

    def _receipts(self, receipt: Receipt | None) -> list[Write]:
        return [games.add_receipt(receipt[0], self.now())] if receipt else []

    async def create(self, table: Table, receipt: Receipt | None = None) -> Stored:
        screen = Screen(pending=receipt)
        row = write_row(table, screen, self.now() + SHOW_WITHIN)
        server = [guilds.mark_present(table.guild)] if table.guild else []
        try:
            await self.database.commit([*self._receipts(receipt), games.insert(row), *_parts(table, set()), *server])
        except Conflict:
            other = await self.open_in(table.channel)
            raise Refusal(Why.GAME_OPEN, other and other.table) from None
        return Stored(replace(table, unsaved=()), screen)

    async def _save(self, stored: Stored, table: Table, receipt: Receipt | None) -> Stored:
        before, version = stored.table, stored.table.version + 1
        # A reminder has a message of its own, and the final board is never touched again.
        unseen = not before.open or (table.nudged and not before.nudged and replace(before, nudged=True) == table)
        screen = replace(stored.screen, pending=receipt) if receipt else stored.screen

        def writes(table: Table) -> list[Write]:
            row = write_row(table, screen if receipt else None, self.now() + SHOW_WITHIN)
            return [games.update(row), *_parts(table, before.people)]

        table = replace(table, version=version, face=before.face if unseen else version)
        if before.open and not table.open:
            async with self.database.transaction() as sql:
                await apply(sql, self._receipts(receipt))
                table = await settle(sql, table)
                await apply(sql, writes(table))
        else:
            await self.database.commit(self._receipts(receipt) + writes(table))
        log.debug("game %d saved at version %d", table.id, version)
        return Stored(replace(table, unsaved=()) if table.unsaved else table, screen)

    async def change(self, stored: Stored, change: Callable[[Table], Table], receipt: Receipt | None = None) -> Stored:
        """Apply a change and commit it. If another process got there first, decide again from its result."""
        for _ in range(TRIES):
            table = change(stored.table)
            if table is stored.table:
                return stored
            try:
                return await self._save(stored, table, receipt)
            except Conflict:
                stored = await self.find(table.channel, table.id)
        raise StoreError(f"game {stored.table.id} keeps changing")

    async def with_downtime(self, table: Table) -> Table:
        downtime = await self.uptime.downtime(table, self.now())
        return replace(table, downtime=downtime) if downtime > table.downtime + 1 else table

    async def ring_alarm(self, stored: Stored) -> Stored:
        """Do the one thing that is due, if any. A deadline first moves on by the bot's downtime."""
        table, now = stored.table, self.now()
        alarm = clock.next_alarm(table, self.computer_pause)
        if alarm is None or alarm.at > now:
            return stored
        if alarm.event is not clock.Event.COMPUTER:
            if not self.uptime.serves(table.guild):
                return stored
            table = await self.with_downtime(table)
        if table is stored.table:
            table = clock.ring(table, alarm.event, now)
        return await self.change(stored, lambda current: table if current is stored.table else current)

    def _due(self, stored: Stored) -> float | None:
        (table, screen), now = stored, self.now()
        alarm = clock.next_alarm(table, self.computer_pause)
        times = [] if alarm is None else [alarm.at]
        if alarm and alarm.event is not clock.Event.COMPUTER and not self.uptime.serves(table.guild):
            times = [max(alarm.at, now + OFFLINE_RETRY)]
        if screen.failures:
            retry = now + min(FIRST_RETRY * 2 ** min(screen.failures - 1, 16), LAST_RETRY)
            return min([retry, *times]) if stored.shown else retry  # play waits for its board
        return min(times, default=None) if stored.shown else now

    async def save_screen(self, stored: Stored) -> None:
        """Note what the channel now shows, and when the game next needs the loop."""
        table, due = stored.table, self._due(stored)
        await games.set_screen(self.database, table.id, table.version, write_screen(stored.screen), due)
        if due is not None:
            self.on_due(due)
