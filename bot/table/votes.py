"""What a rated game needs everyone's consent for: ending it, and changing its pace."""

from dataclasses import replace

from bot.table.endings import close
from bot.table.refusals import Why, require, require_host, require_open, require_own_game, require_present
from bot.table.state import Actor, Ending, NoticeKind, Pace, Status, Table

PACE_ROUNDS = 2  # how many rounds a proposed pace stays open for


def vote_to_end(table: Table, actor: Actor) -> Table:
    """Add a player's vote to end the game. `recount` ends it once everyone who is needed agrees."""
    require_present(table, actor)
    require_own_game(table)
    require(table.may_be_rated or table.votes.to_end, Why.OLD_BUTTON, table)
    require(actor.user not in table.votes.to_end, Why.ALREADY_VOTED, table)
    return replace(table, votes=replace(table.votes, to_end=(*table.votes.to_end, actor.user)))


def _with_pace(table: Table, pace: Pace, by: int) -> Table:
    """Return the table at this pace, with any proposal cleared, and a notice if the pace is new."""
    changed = replace(table, options=replace(table.options, pace=pace), votes=replace(table.votes, for_pace=()))
    return changed if pace is table.options.pace else changed.telling(NoticeKind.PACE, by)


def set_pace(table: Table, actor: Actor, pace: Pace) -> Table:
    """Change the pace or, in a rated game, propose it or agree to it.

    In a lobby only the host or a manager may. In a game any player may, so that a host cannot stall it.
    """
    require_open(table)
    require_own_game(table)
    require(not table.invited, Why.RESERVED, table)
    if table.status is Status.LOBBY or not (actor.user in table.users or table.may_be_rated):
        require_host(table, actor)
    else:
        require_present(table, actor)
    if not table.may_be_rated or pace is table.options.pace:  # choosing the present pace declines a proposal
        return _with_pace(table, pace, actor.user)
    votes = table.votes
    if not votes.for_pace or votes.pace is not pace:
        votes = replace(votes, for_pace=(), pace=pace, asked=table.history.turns)
    require(actor.user not in votes.for_pace, Why.ALREADY_VOTED, table)
    return replace(table, votes=replace(votes, for_pace=(*votes.for_pace, actor.user)))


def recount(table: Table) -> Table:
    """Drop the votes that no longer count, and carry out any that is unanimous.

    Only those who are still playing have a vote, and only those of them who can be rated are needed.
    """
    votes = table.votes
    if not (votes.to_end or votes.for_pace):
        return table
    playing = {player.person for player in table.players if not player.out and table.open}
    needed = {player.person for player in table.players if player.ratable} & playing
    lapsed = table.history.turns >= votes.asked + PACE_ROUNDS * len(table.seats)
    to_end = tuple(person for person in votes.to_end if person in playing)
    for_pace = tuple(person for person in votes.for_pace if person in playing and not lapsed)
    table = replace(table, votes=replace(votes, to_end=to_end, for_pace=for_pace))
    if to_end and needed <= set(to_end):
        return close(table, Ending.AGREED)
    if for_pace and needed <= set(for_pace):
        return _with_pace(table, votes.pace, for_pace[0])
    return table
