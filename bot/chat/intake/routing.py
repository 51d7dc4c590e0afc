"""Find the handler for a press, from the id of its button or menu."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.chat.context import Context
from bot.chat.controls import PREFIX, Cost
from bot.chat.handlers import (
    afterwards,
    ending,
    inbox,
    looking,
    opening,
    options,
    personal_data,
    playing,
    seats,
    settings,
)
from bot.chat.intake.dispatcher import BoundHandler, unless_barred
from bot.chat.routes import ControlRoute, Routes
from bot.chat.screens.message import button, rows
from bot.chat.screens.public import CONTINUE

GAME_ROUTES = tuple(
    module.routes
    for module in (opening, seats, playing, looking, options, ending, afterwards, inbox, settings, personal_data)
)


class Press(NamedTuple):
    """What a control's id asks for: a handler with its arguments, their cost, and the game."""

    handler: BoundHandler
    cost: Cost = Cost.FREE
    game: int | None = None


async def out_of_date(context: Context) -> None:
    """Answer a button or a command that an earlier version of the bot offered."""
    _ = context.language
    text = _("That is from an earlier version of the bot, and no longer works.")
    await context.tell(text, *rows(button(_("Show the board"), CONTINUE.id(0))))


class Router:
    """The handlers of all buttons and menus, by the verb in their ids."""

    def __init__(self, routes: Iterable[Routes]) -> None:
        self.by_verb: dict[str, ControlRoute] = {}
        for route in (route for each in routes for route in each.controls):
            if route.control.verb in self.by_verb:
                raise ValueError(f"two handlers serve the verb {route.control.verb!r}")
            self.by_verb[route.control.verb] = route

    def read(self, custom_id: str) -> Press:
        """Return what a custom id asks for. One that cannot be read gets the handler `out_of_date`."""
        try:
            prefix, verb, game, *texts = custom_id.split(":")
            control, handler = self.by_verb[verb]
            arguments = control.read(texts)
            press = Press(lambda context: handler(context, *arguments), control.cost, int(game) or None)
        except (ValueError, KeyError):
            return Press(out_of_date)
        if prefix != PREFIX:
            return Press(out_of_date)
        return press if control.for_anyone else press._replace(handler=unless_barred(press.handler))
