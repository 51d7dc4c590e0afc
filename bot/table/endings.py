"""The ways in which a game ends with nobody Home, and whose loss each one is."""

from collections.abc import Iterable
from dataclasses import replace
from zlib import crc32

from bot.table import clock
from bot.table.refusals import Why, allowed, require, require_host, require_open, require_own_game, require_present
from bot.table.results import sides_playing, winners, with_absences
from bot.table.state import Actor, Ending, Player, Status, Table, Votes


def _last_side_in(table: Table) -> Player | None:
    """A player of the only side that has people in it, if someone has dropped out against them."""
    playing = sides_playing(table)
    beaten = any((p.dropped or p.resigned) and table.side(p.colour) not in playing for p in table.players)
    standing = len(playing) == 1 and beaten and table.history.turns
    return next(player for player in table.players if not player.out) if standing else None


def close(table: Table, ending: Ending, blamed: Iterable[Player] = ()) -> Table:
    """However it ends, those who are out have lost. If that leaves one side with people in it, they have won."""
    for player in blamed:
        table = table.with_player(replace(player, resigned=True))
    table = with_absences(replace(table, ending=ending, votes=Votes()))
    if winner := _last_side_in(table):
        return replace(table, status=Status.FINISHED, conceded_to=winner.colour)
    return replace(table, status=Status.ABANDONED)


def won_on_time(table: Table) -> bool:
    return table.conceded_to is not None and not _last_side_in(table)


def conceders(table: Table) -> list[Player]:
    """Who gave up a game that was won with nobody Home."""
    if table.conceded_to is None or won_on_time(table):
        return []
    return [
        p for p in table.players if (p.dropped or p.resigned) and p.colour not in table.rules.side(table.conceded_to)
    ]


def claim(table: Table, actor: Actor) -> Table:
    """Take the win instead of playing on against the computer."""
    require(require_present(table, actor).entered and _last_side_in(table), Why.NO_CLAIM, table)
    return close(table, Ending.CLAIMED)


def _holding_up(table: Table, now: float) -> list[Player]:
    return [player for player in table.players if player.person == table.awaited and clock.overdue(table, now)]


def _to_blame(table: Table, actor: Actor) -> list[Player]:
    """Whoever the game has waited out. Failing that, a rated player who cuts it short concedes, if alone."""
    own = table.player(actor.user)
    if (late := _holding_up(table, actor.now)) or not (table.rated and own and own.ratable and own.entered):
        return late
    waiting_for = table.clock.paused_by if table.clock.paused else table.awaited
    if clock.stalled(table, actor.now) and waiting_for != actor.user:
        return []
    side, still_in = table.side(own.colour), [p for p in table.players if p.ratable and p.entered and not p.out]
    if all(table.side(player.colour) is side for player in still_in):
        return []
    blamed = [player for player in still_in if table.side(player.colour) is side]
    require(blamed in ([], [own]), Why.NEEDS_CONSENT, table)  # their partner would lose too
    return blamed


def end(table: Table, actor: Actor) -> Table:
    """For the host or a manager; and for any player once the game has stalled, or is theirs to claim."""
    require_open(table)
    own, seated = table.player(actor.user), actor.user in table.users
    if own or not actor.manager:
        require_own_game(table)
    if not (actor.manager or (own and seated and clock.stalled(table, actor.now)) or allowed(claim, table, actor)):
        at_stake = own and own.ratable and own.entered and actor.user == table.host
        require(at_stake or not (table.rated and seated), Why.NEEDS_CONSENT, table)
        require_host(table, actor)
    return close(table, Ending.ENDED, _to_blame(table, actor))


def give_way(table: Table, actor: Actor) -> Table:
    """Make room for a new game."""
    require_open(table)
    require(clock.stalled(table, actor.now) and not table.tournament_slot, Why.GAME_OPEN, table)
    return close(table, Ending.REPLACED, _to_blame(table, actor))


def expire(table: Table, now: float) -> Table:
    return close(table, Ending.EXPIRED, _holding_up(table, now))


def time_up(table: Table) -> Table:
    """Of those who stayed, the nearest to Home wins. Two may share that; more are no result."""
    if not table.open:
        return table
    table = close(table, Ending.TIME_UP)
    if table.status is Status.FINISHED or not any(player.entered and not player.out for player in table.players):
        return table
    nearest = winners(finished := replace(table, status=Status.FINISHED))
    return replace(finished, conceded_to=nearest[0]) if len(nearest) <= 2 and table.history.turns else table


def channel_gone(table: Table) -> Table:
    table = replace(table, venue=replace(table.venue, permitted=False))
    return close(table, Ending.CHANNEL_GONE) if table.open else table


def stakes(after: Table) -> str:
    """A short name for what an action would bring about. A confirmation carries it, and holds for nothing else."""
    losers = [player.person for player in with_absences(after).players if player.dropped]
    return f"{crc32(repr((after.game is None, after.open, after.rated, losers, after.conceded_to)).encode()) >> 8:x}"
