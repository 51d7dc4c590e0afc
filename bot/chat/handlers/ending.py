"""Ending a game or resigning from it. Each asks first, and asks again if the outcome has changed meanwhile."""

from collections.abc import Callable

from bot.chat.context import Context
from bot.chat.controls import Stakes
from bot.chat.routes import Routes
from bot.chat.screens import questions
from bot.chat.screens.message import CANCEL
from bot.chat.screens.panels import ASK_TO_END, ASK_TO_RESIGN
from bot.chat.screens.public import AGREE, CLAIM
from bot.chat.screens.questions import END, RESIGN
from bot.table import endings, seating, votes
from bot.table.refusals import Why, allowed, require
from bot.table.state import Actor, Table

routes = Routes()


def confirmed(action: Callable[[Table, Actor], Table], asked: Stakes) -> Callable[[Table, Actor], Table]:
    """Wrap an action so that it is refused unless its outcome is the one that the person confirmed."""

    def checked(table: Table, actor: Actor) -> Table:
        after = action(table, actor)
        require(endings.stakes(after) == asked, Why.OLD_BUTTON, table)
        return after

    return checked


@routes.on(ASK_TO_END)
@routes.command("sorry end", "End the game for everyone")
async def ask_to_end(context: Context) -> None:
    await context.tell(questions.end(context.language, await context.table_now(), context.actor), in_place=True)


@routes.on(END)
async def end(context: Context, asked: Stakes) -> None:
    action = confirmed(endings.end, asked)
    if allowed(action, await context.table_now(), context.actor):
        await context.act(action)
    else:
        await ask_to_end(context)


@routes.on(ASK_TO_RESIGN)
@routes.command("sorry resign", "Give up the game for good")
async def ask_to_resign(context: Context) -> None:
    _ = context.language
    table = await context.table_now()
    stakes = endings.stakes(seating.resign(table, context.actor))
    offers = [button for feature in context.core.features for button in feature.resign_buttons(_, table, stakes)]
    await context.tell(questions.resign(_, table, context.actor, offers), in_place=True)


@routes.on(RESIGN)
async def resign(context: Context, asked: Stakes) -> None:
    action = confirmed(seating.resign, asked)
    if allowed(action, await context.table_now(), context.actor):
        await context.act(action)
    else:
        await ask_to_resign(context)


@routes.on(CANCEL)
async def cancel(context: Context) -> None:
    _ = context.language
    await context.tell(_("Nothing was changed."), in_place=True)


@routes.on(CLAIM)
async def claim(context: Context) -> None:
    await context.act(endings.claim)


@routes.on(AGREE)
async def agree_to_end(context: Context) -> None:
    await context.act(votes.vote_to_end)
