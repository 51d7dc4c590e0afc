"""What follows from every change to a table, so that no action has to remember it."""

from dataclasses import replace

from bot.table import clock, results, seat_preferences, turns, votes
from bot.table.state import Change, Played, Status, Table


def _with_a_host(table: Table) -> Table:
    """Give an open table a new host if its own has no seat, preferring someone who is not away."""
    if not table.open or table.host in table.users:
        return table
    candidates = sorted((seat for seat in table.seats if seat.user), key=lambda seat: seat.away)
    return replace(table, host=candidates[0].user if candidates else None)


def advance(table: Table, change: Change, now: float) -> Played:
    """Apply a change, and then all that follows from it: absences, votes, automatic turns, tips and the clock."""
    played = Played(table).then(change)
    if not table.open:
        return played
    for step in (results.with_absences, _with_a_host, votes.recount, turns.run_on):
        played = played.then(step)
    if played.table.status is Status.FINISHED:
        return played.then(votes.recount).then(results.with_series)  # a card that played itself may have ended it
    played = played.then(lambda after: clock.with_shut_out_noted(table, after, now))
    return seat_preferences.with_tips(played).then(lambda after: clock.after_change(table, after, now))
