"""Ending a game or resigning from it. Each asks first, and asks again if the stakes have changed by the answer."""

from collections.abc import Callable

from bot.chat.context import Context
from bot.chat.controls import Stakes
from bot.chat.screens import questions
from bot.table import endings, seating
from bot.table.refusals import Why, allowed, require
from bot.table.state import Actor, Table


def confirmed(action: Callable[[Table, Actor], Table], asked: Stakes) -> Callable[[Table, Actor], Table]:
    def checked(table: Table, actor: Actor) -> Table:
        require(endings.as_asked(after := action(table, actor), asked), Why.OLD_BUTTON, table)
        return after

    return checked


async def ask_to_end(context: Context) -> None:
    await context.tell(questions.end(context.language, await context.table_now(), context.actor), in_place=True)


async def end(context: Context, asked: Stakes) -> None:
    action = confirmed(endings.end, asked)
    await (context.act(action) if allowed(action, await context.table_now(), context.actor) else ask_to_end(context))


async def ask_to_resign(context: Context) -> None:
    await context.tell(questions.resign(context.language, await context.table_now(), context.actor), in_place=True)


async def resign(context: Context, asked: Stakes) -> None:
    action = confirmed(seating.resign, asked)
    await (
        context.act(action)
        if asked and allowed(action, await context.table_now(), context.actor)
        else ask_to_resign(context)
    )


async def cancel(context: Context) -> None:
    _ = context.language
    await context.tell(_("Nothing was changed."), in_place=True)
