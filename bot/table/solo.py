"""One person against computers: when they have earned the next level, and their next table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.table import attribution, results
from bot.table.refusals import Refusal, Why
from bot.table.state import Actor, Clock, Player, Seat, Table, Turn
from engine.computer.judge import Grade, grade, mean_loss
from engine.computer.players import Level

WINS_NEEDED = 3  # against a level, before the next is offered


def lone_player(table: Table) -> Player | None:
    """Return the only person who has played at a table, if there was only one and it is no tournament's."""
    is_alone = len(table.players) == 1 and table.players[0].person and not table.tournament_slot
    return table.players[0] if is_alone else None


def has_outgrown(table: Table, games: int, wins: int) -> bool:
    """Return whether a record against a level has enough wins, and at least a fair share for a table of this size."""
    return wins >= WINS_NEEDED and wins * results.result_of(table).sides >= games


def level_earned(table: Table, losses: Mapping[int, float], turns: Sequence[Turn]) -> Level | None:
    """Return the level to offer after a game: the next, if the person's record or a masterly game has earned it."""
    player = lone_player(table)
    faced = player and results.computer_faced(table, player.person)
    if not (player and faced) or faced is Level.EXPERT:
        return None
    own = attribution.by_player(table, turns, losses)[player]
    mean = mean_loss(sum(own.values()), len(own))
    earned = table.outgrown or (mean is not None and grade(mean) is Grade.MASTERLY)
    levels = list(Level)
    return levels[levels.index(faced) + 1] if earned else None


def lobby_like(old: Table, actor: Actor, game: int, level: Level | None = None) -> Table:
    """Return a lobby with the seats and options of a person's game against computers, which are now at `level`.

    A single computer is left for Start to seat, so that its level can still be changed.
    """
    player = lone_player(old)
    if player is None or player.person != actor.user:
        raise Refusal(Why.NOT_SEATED, old)
    computers = [Seat(level=level or seat.level) for seat in old.seats if seat.colour is not player.colour]
    options = replace(old.options, level=computers[0].level, first=None)
    seats = (Seat(actor.user, player.colour), *(computers if len(computers) > 1 else ()))
    return Table(game, old.venue, actor.user, seats, options, Clock(actor.now))
