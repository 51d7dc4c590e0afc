"""What follows from every change to a table, so that no action has to remember it."""

from dataclasses import replace

from bot.table import clock, results, seat_preferences, turns, votes
from bot.table.state import Change, Played, Status, Table


def _with_a_host(table: Table) -> Table:
    if not table.open or table.host in table.users:
        return table
    heirs = sorted((seat for seat in table.seats if seat.user), key=lambda seat: seat.away)
    return replace(table, host=heirs[0].user if heirs else None)


def advance(table: Table, change: Change, now: float) -> Played:
    played = Played(table).then(change)
    if not table.open:
        return played
    for step in (results.with_absences, _with_a_host, votes.recount, turns.run_on):
        played = played.then(step)
    if played.table.status is Status.FINISHED:
        return played.then(votes.recount).then(results.with_series)  # a card that played itself may have ended it
    return seat_preferences.with_tips(played).then(lambda after: clock.kept(table, after, now))
