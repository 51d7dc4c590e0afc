"""Ending a game or resigning from it. Each asks first, and asks again if the stakes have changed by the answer."""

from collections.abc import Callable

from bot.chat.controls import Stakes
from bot.chat.handlers.call import Call
from bot.chat.screens import questions
from bot.table import endings, seating
from bot.table.refusals import Why, allowed, require
from bot.table.state import Actor, Table


def confirmed(action: Callable[[Table, Actor], Table], asked: Stakes) -> Callable[[Table, Actor], Table]:
    def checked(table: Table, actor: Actor) -> Table:
        require(endings.as_asked(after := action(table, actor), asked), Why.OLD_BUTTON, table)
        return after

    return checked


async def ask_to_end(call: Call) -> None:
    await call.tell(questions.end(call.language, await call.table_now(), call.actor), in_place=True)


async def end(call: Call, asked: Stakes) -> None:
    action = confirmed(endings.end, asked)
    await (call.act(action) if allowed(action, await call.table_now(), call.actor) else ask_to_end(call))


async def ask_to_resign(call: Call) -> None:
    await call.tell(questions.resign(call.language, await call.table_now(), call.actor), in_place=True)


async def resign(call: Call, asked: Stakes) -> None:
    action = confirmed(seating.resign, asked)
    await (call.act(action) if asked and allowed(action, await call.table_now(), call.actor) else ask_to_resign(call))


async def cancel(call: Call) -> None:
    _ = call.language
    await call.tell(_("Nothing was changed."), in_place=True)
