"""A challenge: a lobby with fixed terms, and one seat held for one person."""

from collections.abc import Sequence
from dataclasses import replace

from bot.table import lobby
from bot.table.clock import DAY, HOUR, MINUTE, idle_from
from bot.table.endings import close
from bot.table.refusals import Refusal, Why, require, require_open
from bot.table.state import MAX_SEATS, Actor, Ending, Pace, PingReason, Status, Summons, Table

WINDOW, IN_A_WINDOW = HOUR, 5  # challenges by one person that were not accepted
PROMPT = 2 * MINUTE  # a challenger who is answered sooner is still watching


def check_limits(opponent: int, unanswered: Sequence[int]) -> None:
    """`unanswered` is whom the challenger has asked in vain within the window."""
    if opponent in unanswered:
        raise Refusal(Why.CHALLENGED_LATELY)
    if len(unanswered) >= IN_A_WINDOW:
        raise Refusal(Why.MANY_CHALLENGES)


def issue(table: Table, opponent: int) -> Table:
    summons = Summons(PingReason.CHALLENGED, (opponent,))
    return replace(table, seats=table.seats[: MAX_SEATS - 1], invited=opponent, summons=summons)


def lapses_at(table: Table) -> float:
    return idle_from(table) + (DAY if table.options.pace is Pace.SLOW else HOUR)


def _require_invited(table: Table, actor: Actor) -> None:
    require_open(table)
    require(table.status is Status.LOBBY, Why.STARTED, table)
    require(actor.user == table.invited, Why.NOT_INVITED, table)


def accept(table: Table, actor: Actor) -> Table:
    _require_invited(table, actor)
    late = actor.now - table.clock.since >= PROMPT
    summons = Summons(PingReason.ACCEPTED, tuple(table.users)) if late else None
    return replace(lobby.start(lobby.sit_down(replace(table, invited=None), actor), actor), summons=summons)


def decline(table: Table, actor: Actor) -> Table:
    _require_invited(table, actor)
    return close(table, Ending.DECLINED)


def calling(table: Table) -> Summons | None:
    """The table's summons, until it has served."""
    if table.summons is None or table.summons.reason in (PingReason.CHALLENGED, PingReason.JOINED):
        return table.summons if table.status is Status.LOBBY else None
    if table.summons.reason is PingReason.BOT_BACK:
        return table.summons if table.open and table.clock.since < table.clock.held_until else None
    absent = any(not (p.entered or p.out) for p in table.players if p.person in table.summons.people)
    return table.summons if table.open and absent else None
