"""Taking and leaving seats, starting, pausing and hurrying a turn: each is one action on the table."""

from functools import partial

from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.routes import Routes
from bot.chat.screens.lobby import ACCEPT, ADD, DECLINE, LEAVE, START
from bot.chat.screens.message import button
from bot.chat.screens.panels import PAUSE
from bot.chat.screens.public import BACK, PING_THEM, PLAY_FOR_THEM, RESUME
from bot.table import challenges, clock, holdups, lobby, seating
from bot.table.refusals import Why, allowed

routes = Routes()


@routes.on(LEAVE)
@routes.command("sorry leave", "Give up your seat")
async def leave(context: Context) -> None:
    await context.act(seating.leave)


@routes.on(BACK)
async def come_back(context: Context) -> None:
    await context.act(seating.come_back)


@routes.on(ADD)
async def add_computer(context: Context) -> None:
    await context.act(lobby.add_computer)


@routes.on(START)
@routes.command("sorry start", "Start the game")
async def start(context: Context) -> None:
    await context.act(lobby.start)


@routes.on(ACCEPT)
async def accept(context: Context) -> None:
    await context.act(challenges.accept)


@routes.on(DECLINE)
async def decline(context: Context) -> None:
    await context.act(challenges.decline)


@routes.on(PAUSE)
@routes.command("sorry pause", "Pause the game", Cost.POST)
async def pause(context: Context) -> None:
    await context.act(clock.pause)


@routes.on(RESUME)
@routes.command("sorry resume", "Go on with a paused game")
async def resume(context: Context) -> None:
    await context.act(seating.resume)


@routes.on(PLAY_FOR_THEM)
async def play_for_them(context: Context, step: int) -> None:
    """Have the computer play a turn that has stood too long. Before that, offer to ping its player."""
    _ = context.language
    table = await context.table()
    if allowed(partial(holdups.ping_them, step=step), table, context.actor):
        context.offers = {Why.TOO_SOON: button(_("Ping them"), PING_THEM.id(table.id, step), emoji="🔔")}
    await context.act(partial(holdups.play_for_them, step=step))


@routes.on(PING_THEM)
async def ping_them(context: Context, step: int) -> None:
    await context.act(partial(holdups.ping_them, step=step))
