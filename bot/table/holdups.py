"""Where the bot is a guest there is no clock, so the other players can move a turn along themselves."""

from dataclasses import replace

from bot.table import clock, turns
from bot.table.clock import DAY, MINUTE
from bot.table.refusals import Why, require, require_present
from bot.table.state import Actor, NoticeKind, Pace, Played, Table


def patience(pace: Pace) -> float:
    """Return how many seconds a turn must stand before someone else may have it played."""
    return DAY if pace is Pace.SLOW else 10 * MINUTE


def playable_from(table: Table) -> float | None:
    """Return when the others may have the computer play this turn, or None if this is no such turn."""
    others_playing = len(table.present) > 1
    if table.venue.member or not (table.awaited and others_playing):
        return None
    return clock.idle_from(table) + patience(table.clock.pace) - table.clock.used


def _require_kept_waiting(table: Table, actor: Actor, step: int) -> None:
    """Refuse unless the actor is waiting for someone else's turn at this step."""
    require_present(table, actor)
    require(not table.clock.paused, Why.PAUSED, table)
    require(step == table.step and playable_from(table) is not None, Why.OLD_BUTTON, table)
    require(table.awaited != actor.user, Why.OWN_TURN, table)


def play_for_them(table: Table, actor: Actor, step: int) -> Played:
    """Have the computer play a turn that has stood for too long. It counts as a missed turn."""
    _require_kept_waiting(table, actor, step)
    require(actor.now >= (playable_from(table) or 0), Why.TOO_SOON, table)
    return turns.miss_turn(table).then(lambda after: after.telling(NoticeKind.PLAYED_FOR, actor.user))


def ping_them(table: Table, actor: Actor, step: int) -> Table:
    """Make the reminder of the player to move due. A turn has one."""
    _require_kept_waiting(table, actor, step)
    require(not table.clock.nudged, Why.ALREADY_PINGED, table)
    return replace(table, clock=replace(table.clock, nudged=True))
