"""Where every interaction comes in: limits first, then its handler, and any error turned into an answer."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import StrEnum
from typing import TypeAlias

import discord

from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.cooldown import OverBudget
from bot.chat.core import Core
from bot.chat.delivery import failures
from bot.chat.delivery.reply import Reply
from bot.chat.handlers.listing import seats_elsewhere
from bot.chat.intake.admission import Admission
from bot.chat.places import has_commands_only, venue_of
from bot.chat.screens.message import Item, Message, button, rows
from bot.chat.screens.public import CONTINUE
from bot.errors import TooBusy
from bot.logs import INTERACTION
from bot.services.roster import Roster
from bot.store import guilds
from bot.store.database import StoreError, UnconfirmedCommit
from bot.store.games import AlreadyApplied
from bot.table.refusals import Refusal, Why
from bot.words import names
from bot.words.reasons import board_not_shown, refusal

# A handler, with its arguments filled in.
BoundHandler: TypeAlias = Callable[[Context], Awaitable[None]]
log = logging.getLogger(__name__)

MAX_REMEMBERED = 2048  # interaction ids, to drop one that is delivered twice


def unless_barred(handler: BoundHandler) -> BoundHandler:
    """Wrap a handler so that it refuses someone who is barred on the server."""

    async def checked(context: Context) -> None:
        if await context.is_barred(context.user):
            raise Refusal(Why.BARRED)
        await handler(context)

    return checked


def _explain(context: Context, error: Exception) -> tuple[str, str]:
    """Return an error's outcome, as the metrics name it, and what to tell the person."""
    _ = context.language
    match error:
        case Refusal(why=Why.OVER) if context.game is None:
            return "refused", names.sentences(
                _("The game here is over."), _.advice("See it with `/sorry board`, or start another with `/sorry new`.")
            )
        case Refusal():
            for feature in context.core.features:
                if text := feature.refusal_text(_, error.why):
                    return "refused", text
            return "refused", refusal(_, error, context.actor)
        case OverBudget(until=until):
            return "refused", _(
                "That is a lot at once. You can do this again {when}.", when=names.relative_time(until + 1)
            )
        case AlreadyApplied():
            return "repeated", names.sentences(
                _("That has already been done."), _.advice("See the game with `/sorry board`.")
            )
        case TooBusy():
            return "busy", _("The bot is very busy, and nothing was changed. Try again in a moment.")
        case UnconfirmedCommit():
            log.warning("%s", error)
            return "no_database", names.sentences(
                _("The database went away while saving."), _.advice("Check `/sorry board` before you retry.")
            )
        case StoreError() if not context.saved:
            log.warning("%s", error)
            return "no_database", _("That was not done: the database cannot be used just now. Try again soon.")
    log.error("the handler failed", exc_info=error)
    if context.saved:
        return "failed", board_not_shown(_)
    return "failed", _("Something went wrong, and nothing was changed. Please try again.")


def _offer_with(context: Context, error: Refusal) -> Item | None:
    """Return the button to go with a refusal, if there is one."""
    needs_the_bot = error.why in (Why.NOT_A_SERVER, Why.NO_THREADS)
    return context.invite_button if needs_the_bot else context.offers.get(error.why)


async def _directions(context: Context, error: Refusal, text: str) -> Message | None:
    """Return the answer to a command that was typed in the wrong place, by someone who is playing elsewhere."""
    _ = context.language
    reasons: dict[StrEnum, str] = {
        Why.NO_GAME: _("There is no game in this channel."),
        Why.OVER: _("The game here is over."),
        Why.NOT_SEATED: text,
        Why.NOT_STARTED: text,
    }
    if context.reply.pressed or error.why not in reasons:
        return None
    elsewhere = await seats_elsewhere(context)
    return elsewhere and Message(reasons[error.why], elsewhere)


class Dispatcher:
    """Serves each interaction once, within the limits on load, and keeps count of those in progress."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._roster = Roster(core.tables, core.features)
        self._seen: dict[int, None] = {}  # recent interaction ids, as an ordered set
        self._admission = Admission()
        self._in_progress = 0
        self._idle = asyncio.Event()
        self._closing = False

    async def _run_handler(self, context: Context, handler: BoundHandler, cost: Cost) -> str:
        """Run a handler, and answer any error that is not Discord's own. Return the outcome's name for the metrics."""
        _ = context.language
        try:
            if self._closing:
                raise TooBusy
            context.spend(cost)
            async with self._admission.place() as give_up_place:
                context.reply.on_first_response = give_up_place
                await context.find_private_game()
                await handler(context)
            return "done"
        except failures.DISCORD_ERRORS:
            raise
        except Exception as error:
            self._core.cooldowns.refund(context.user, context.spent)
            outcome, text = _explain(context, error)
            refused = error if isinstance(error, Refusal) else None
        if refused and (directions := await _directions(context, refused, text)):
            await context.tell(directions)
            return outcome
        offer = _offer_with(context, refused) if refused else None
        await context.reply.clear_menu()
        show_board = button(_("Show the board"), CONTINUE.id(0)) if context.game and not context.has_commands else None
        await context.tell(text, *rows(offer, show_board))
        return outcome

    async def _note_what_was_seen(self, context: Context) -> None:
        """Store people's names as they are now, or that a server without the bot still uses its commands."""
        if context.venue.server:
            await self._roster.note(context.venue.server, context.names)
        elif context.venue.guest_of and has_commands_only(context.interaction):
            with suppress(StoreError):  # the next use will do as well
                await guilds.note_use(context.database, context.venue.guest_of, context.now)

    async def serve(
        self, interaction: discord.Interaction, handler: BoundHandler, cost: Cost = Cost.FREE, game: int | None = None
    ) -> None:
        """Serve an interaction with a handler, unless it is a repeated delivery of one that was already seen."""
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if len(self._seen) > MAX_REMEMBERED:
            del self._seen[next(iter(self._seen))]
        INTERACTION.set(interaction.id)
        began = time.perf_counter()
        outcome = "unanswered"
        reply = Reply(interaction)
        self._in_progress += 1
        self._idle.clear()
        try:
            context = Context(self._core, interaction, reply, game, venue_of(interaction))
            outcome = await self._run_handler(context, handler, cost)
            if outcome in ("done", "refused"):
                await self._note_what_was_seen(context)
        except failures.DISCORD_ERRORS as error:
            log.warning("could not answer: %s", failures.describe(error))
        finally:
            await reply.close()
            self._core.presenter.metrics.interaction_served(outcome, time.perf_counter() - began)
            self._in_progress -= 1
            if not self._in_progress:
                self._idle.set()

    async def close(self) -> None:
        """Refuse new interactions, and wait for those in progress."""
        self._closing = True
        if self._in_progress:
            await self._idle.wait()
