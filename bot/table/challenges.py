"""A challenge: a lobby with fixed terms, and one seat held for one person."""

from collections.abc import Sequence
from dataclasses import replace

from bot.table import lobby
from bot.table.clock import DAY, HOUR, MINUTE, idle_from
from bot.table.endings import close
from bot.table.refusals import Refusal, Why, require, require_open
from bot.table.state import MAX_SEATS, Actor, Ending, Pace, PingReason, Status, Summons, Table

WINDOW = HOUR  # for which a challenge that was not accepted counts against its challenger
IN_A_WINDOW = 5  # how many such challenges one person may have
PROMPT = 2 * MINUTE  # a challenger who is answered sooner is still watching


def check_limits(opponent: int, unanswered: Sequence[int]) -> None:
    """Refuse a challenge that would pester people.

    `unanswered` is whom the challenger has asked within `WINDOW` without being accepted.
    """
    if opponent in unanswered:
        raise Refusal(Why.CHALLENGED_LATELY)
    if len(unanswered) >= IN_A_WINDOW:
        raise Refusal(Why.MANY_CHALLENGES)


def issue(table: Table, opponent: int) -> Table:
    """Turn a new lobby into a challenge: hold a seat for the opponent, and ping them."""
    summons = Summons(PingReason.CHALLENGED, (opponent,))
    return replace(table, seats=table.seats[: MAX_SEATS - 1], invited=opponent, summons=summons)


def lapses_at(table: Table) -> float:
    """Return when a challenge that nobody answers expires."""
    return idle_from(table) + (DAY if table.options.pace is Pace.SLOW else HOUR)


def _require_invited(table: Table, actor: Actor) -> None:
    require_open(table)
    require(table.status is Status.LOBBY, Why.STARTED, table)
    require(actor.user == table.invited, Why.NOT_INVITED, table)


def accept(table: Table, actor: Actor) -> Table:
    """Seat the invited person and start the game. The challenger is pinged, unless the answer was prompt."""
    _require_invited(table, actor)
    late = actor.now - table.clock.since >= PROMPT
    summons = Summons(PingReason.ACCEPTED, tuple(table.users)) if late else None
    seated = lobby.sit_down(replace(table, invited=None), actor)
    return replace(lobby.start(seated, actor), summons=summons)


def decline(table: Table, actor: Actor) -> Table:
    _require_invited(table, actor)
    return close(table, Ending.DECLINED)


def active_summons(table: Table) -> Summons | None:
    """Return the table's summons while it is still needed, and None after that."""
    summons = table.summons
    if summons is None:
        return None
    if summons.reason in (PingReason.CHALLENGED, PingReason.JOINED):
        return summons if table.status is Status.LOBBY else None
    if summons.reason is PingReason.BOT_BACK:
        return summons if table.open and table.clock.since < table.clock.held_until else None
    summoned = [player for player in table.players if player.person in summons.people]
    yet_to_come = any(not (player.entered or player.out) for player in summoned)
    return summons if table.open and yet_to_come else None
