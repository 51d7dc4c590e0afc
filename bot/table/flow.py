"""What follows from every change to a table, so that no action has to remember it."""

from dataclasses import replace

from bot.table import clock, results, seat_preferences, turns, votes, waking
from bot.table.state import Change, Pace, PingReason, Played, Status, Summons, Table


def _with_a_host(table: Table) -> Table:
    """Give an open table a new host if its own has no seat, preferring someone who is not away."""
    if not table.open or table.host in table.users:
        return table
    candidates = sorted((seat for seat in table.seats if seat.user), key=lambda seat: seat.away)
    return replace(table, host=candidates[0].user if candidates else None)


def _to_be_told_the_result(table: Table) -> list[int]:
    """Return the players who may not be looking when a game ends.

    Where the bot is a guest, that is also anyone who went away, since the ping that asked them back cannot be deleted.
    """
    players = [player for player in table.players if player.person and not player.resigned]
    if table.options.pace is Pace.SLOW:
        return [player.person for player in players]
    return [player.person for player in players if player.timed_out and not table.venue.member]


def _with_who_knows(played: Played, by: int | None) -> Table:
    """Spare the person who acted a ping for a turn that they brought on, and tell the others of a game's end."""
    table = played.table
    if played.turns and by and table.awaited == by:
        return replace(table, clock=replace(table.clock, watched=True))
    if not table.open and (untold := tuple(person for person in _to_be_told_the_result(table) if person != by)):
        return replace(table, summons=Summons(PingReason.ENDED, untold))
    return table


def advance(table: Table, change: Change, now: float, by: int | None = None) -> Played:
    """Apply a change, and then all that follows from it: absences, votes, automatic turns, tips, the clock and pings.

    `by` is the person who made the change, if anyone did.
    """
    played = Played(table).then(change)
    if not table.open:
        return played
    played = played.then(lambda after: waking.with_the_away_back(table, after))
    for step in (results.with_absences, _with_a_host, votes.recount, turns.run_on):
        played = played.then(step)
    if played.table.status is Status.FINISHED:
        played = played.then(votes.recount).then(results.with_series)  # a card that played itself may have ended it
    else:
        played = played.then(lambda after: clock.with_shut_out_noted(table, after, now))
        played = seat_preferences.with_tips(played).then(lambda after: clock.after_change(table, after, now))
        played = played.then(lambda after: waking.with_others_called(table, after, now, by))
    return played._replace(table=_with_who_knows(played, by))
