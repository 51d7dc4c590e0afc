"""The ways in which a game ends with nobody Home, and whose loss each one is."""

from collections.abc import Sequence
from dataclasses import replace
from zlib import crc32

from bot.table import clock
from bot.table.refusals import Why, allowed, require, require_host, require_open, require_own_game, require_present
from bot.table.results import is_deserted, result_of, sides_playing, winners, with_absences
from bot.table.state import MISSES_ALLOWED, Actor, Ending, Player, Status, Table, Votes
from engine.board import Colour
from engine.scoring import side_to_go


def _last_side_in(table: Table) -> Player | None:
    """Return a player of the only side that still has people in it, if an opponent has played and dropped out."""
    playing = sides_playing(table)
    opponent_dropped_out = any(player.dropped and table.side(player.colour) not in playing for player in table.players)
    if len(playing) == 1 and opponent_dropped_out and table.history.turns:
        return next(player for player in table.players if not player.out)
    return None


def _leading_computer(table: Table) -> Colour | None:
    """Return the colour nearest to Home among the sides that computers have played throughout, if there are any."""
    game = table.started
    with_people = {table.side(player.colour) for player in table.players if table.tournament_slot or not player.no_show}
    colours = [colour for colour in game.colours if table.side(colour) not in with_people]
    return min(colours, key=lambda colour: side_to_go(game.rules, game.board, colour), default=None)


def _with_no_shows_away(table: Table) -> Table:
    """Count as away whoever has missed a turn and never played. A league's round can end before their second miss."""
    unseen = {player.person for player in table.players if not player.entered}
    seats = (
        replace(seat, missed=MISSES_ALLOWED) if seat.missed and seat.user in unseen else seat for seat in table.seats
    )
    return replace(table, seats=tuple(seats))


def close(table: Table, ending: Ending, blamed: Sequence[Player] = ()) -> Table:
    """End a game with nobody Home, counting the `blamed` players as resigned.

    If that leaves one side with people in it, that side has won. If the last person has resigned, a computer has.
    """
    for player in blamed:
        table = table.with_player(replace(player, resigned=True))
    if table.tournament_slot:
        table = _with_no_shows_away(table)
    table = with_absences(replace(table, ending=ending, votes=Votes(), removed=()))
    if is_deserted(table):
        return replace(table, status=Status.ABANDONED, deserted=True)
    winner = None
    if last_in := _last_side_in(table):
        winner = last_in.colour
    elif any(player.entered for player in blamed) and table.history.turns and not sides_playing(table):
        winner = _leading_computer(table) if ending is Ending.RESIGNED else None
    return replace(table, status=Status.ABANDONED if winner is None else Status.FINISHED, conceded_to=winner)


def claim(table: Table, actor: Actor) -> Table:
    """Take the win instead of playing on against the computer."""
    require(require_present(table, actor).entered and _last_side_in(table), Why.NO_CLAIM, table)
    return close(table, Ending.CLAIMED)


def _overdue_players(table: Table, now: float) -> list[Player]:
    """Return the player to move if they are overdue, as a list of one or none."""
    return [player for player in table.players if player.person == table.awaited and clock.overdue(table, now)]


def _to_blame(table: Table, actor: Actor) -> list[Player]:
    """Return the players who lose when the actor ends a game early.

    That is the player to move, if they are overdue. Otherwise a rated player who cuts the game short concedes, unless
    it has stalled on someone else or no opponent is left. They are refused if their partner would lose too.
    """
    if late := _overdue_players(table, actor.now):
        return late
    own = table.player(actor.user)
    if not (table.rated and own and own.ratable and own.entered):
        return []
    waiting_for = table.clock.paused_by if table.clock.paused else table.awaited
    if clock.stalled(table, actor.now) and waiting_for != actor.user:
        return []
    side = table.side(own.colour)
    still_in = [player for player in table.players if player.ratable and player.entered and not player.out]
    if all(table.side(player.colour) is side for player in still_in):
        return []
    blamed = [player for player in still_in if table.side(player.colour) is side]
    require(blamed in ([], [own]), Why.NEEDS_CONSENT, table)  # their partner would lose too
    return blamed


def end(table: Table, actor: Actor) -> Table:
    """End a game early.

    The host or a manager may; so may any player once the game has stalled, or is theirs to claim.
    """
    require_open(table)
    own = table.player(actor.user)
    seated = actor.user in table.users
    if own or not actor.manager:
        require_own_game(table)
    player_of_stalled_game = own and seated and clock.stalled(table, actor.now)
    if not (actor.manager or player_of_stalled_game or allowed(claim, table, actor)):
        host_risks_rating = own and own.ratable and own.entered and actor.user == table.host
        require(host_risks_rating or not (table.rated and seated), Why.NEEDS_CONSENT, table)
        require_host(table, actor)
    return close(table, Ending.ENDED, _to_blame(table, actor))


def is_own_lobby(table: Table, actor: Actor) -> bool:
    """Return whether the actor is the only person in a lobby."""
    return table.status is Status.LOBBY and table.users == [actor.user] and not table.invited


def may_yet_go_on(table: Table, actor: Actor) -> bool:
    """Return whether a game is other people's, and has stood still for less than a day."""
    is_theirs = table.status is Status.PLAYING and table.users and actor.user not in table.users and not actor.manager
    return bool(is_theirs) and actor.now - clock.idle_from(table) < clock.DAY


def end_for_new_game(table: Table, actor: Actor) -> Table:
    """End a stalled game, or the actor's own empty lobby, to make room for a new one in its channel."""
    require_open(table)
    may_go = clock.stalled(table, actor.now) or is_own_lobby(table, actor)
    require(may_go and not table.tournament_slot, Why.GAME_OPEN, table)
    return close(table, Ending.REPLACED, _to_blame(table, actor))


def expire(table: Table, now: float) -> Table:
    """End a lobby or a game that has been idle for too long. A player who is overdue loses it."""
    return close(table, Ending.EXPIRED, _overdue_players(table, now))


def time_up(table: Table) -> Table:
    """End a game whose tournament round has run out of time.

    Of those who stayed, the nearest to Home wins. Two colours may share the win; if more are level, there is no result.
    """
    if not table.open:
        return table
    table = close(table, Ending.TIME_UP)
    if table.status is Status.FINISHED or not any(player.entered and not player.out for player in table.players):
        return table
    finished = replace(table, status=Status.FINISHED)
    nearest = winners(finished)
    if len(nearest) <= 2 and table.history.turns:
        return replace(finished, conceded_to=nearest[0])
    return table


def channel_gone(table: Table) -> Table:
    """Note that a game's channel has been deleted, and end the game if it is open."""
    table = replace(table, venue=replace(table.venue, permitted=False))
    return close(table, Ending.CHANNEL_GONE) if table.open else table


def stakes(after: Table) -> str:
    """Return a short hash of what an action would bring about, given the table after it.

    A confirmation button carries the hash, so that it cannot confirm any other outcome.
    """
    outcome: list[object] = [after.game is None, after.open, after.rated]
    if after.game:
        settled = [placing for placing in result_of(after).placings if placing.player.out or not after.open]
        outcome += [(each.player.person, each.outcome, each.player.out and each.place) for each in settled]
    checksum = crc32(repr(outcome).encode())
    return f"{checksum >> 8:x}"
