"""What an organiser can do: hold a round, remove an entrant, end early, and skip or stop a weekly tournament."""

from functools import partial

from bot.chat.context import Context
from bot.chat.controls import Control
from bot.chat.routes import Routes
from bot.chat.screens.message import Message, button, confirmation, page_of, people_menu, rows, switch
from bot.features.tournaments import lifecycle, words
from bot.features.tournaments.calendar import weekly
from bot.features.tournaments.handlers import act, act_and_show, actor_of, pressed_tournament
from bot.features.tournaments.screens import CALL_OFF, MANAGE
from bot.features.tournaments.state import Tournament
from bot.words import names
from bot.words.language import Language

HOLD = Control[int, bool]("hold")  # the round, and whether it is to wait
PICK_ENTRANT = Control[()]("pickentrant")
REMOVE_ENTRANT = Control[int]("dismiss")  # the person
SKIP_WEEK = Control[bool]("skipweek")  # whether it has been confirmed
STOP_REPEATING = Control[bool]("stopweekly")

routes = Routes()


def _panel(_: Language, tournament: Tournament, page: int = 0, news: str | None = None) -> Message:
    """Return the organiser's private panel."""
    buttons = []
    if 0 < tournament.round < tournament.rounds:
        flip = HOLD.id(tournament.id, tournament.round + 1, not tournament.held)
        buttons.append(switch(_, _("Hold the next round"), tournament.held, flip))
    if tournament.weekly and tournament.awaits_its_time:
        buttons.append(button(_("Skip this week"), SKIP_WEEK.id(tournament.id, False)))
    if tournament.weekly:
        buttons.append(button(_("Stop repeating"), STOP_REPEATING.id(tournament.id, False)))
    listed, page_buttons = page_of(_, lifecycle.removable(tournament), page, partial(MANAGE.id, tournament.id))
    return Message(
        news,
        f"### {words.title(_, tournament)}",
        None if buttons or listed else _("There is nothing to manage just now."),
        *rows(*buttons),
        people_menu(_("Remove an entrant"), PICK_ENTRANT.id(tournament.id), listed, dict(tournament.names)),
        *page_buttons,
    )


@routes.on(MANAGE)
async def manage(context: Context, page: int) -> None:
    tournament = await pressed_tournament(context)
    lifecycle.require_organiser(tournament, actor_of(context))
    await context.tell(_panel(context.language, tournament, page), in_place=True)
    await act(context, lambda same, _actor: same)  # which notes that the organiser is there


@routes.on(HOLD)
async def hold(context: Context, number: int, held: bool) -> None:
    _ = context.language
    tournament = await act(context, partial(lifecycle.hold, number=number, held=held))
    waits = _(
        "Round {n} will wait until you press Next round now, or for {time} at most.",
        n=number,
        time=names.duration(_, tournament.interval, threshold=1.01),
    )
    await context.tell(_panel(_, tournament, news=waits if held else None), in_place=True)


@routes.on(PICK_ENTRANT)
async def ask_to_remove(context: Context) -> None:
    _ = context.language
    tournament = await pressed_tournament(context)
    person = int(context.values[0])
    lifecycle.remove(tournament, actor_of(context), person)  # so that a refusal comes before the question
    question = _(
        "Remove {person} from this tournament? They cannot join it again. They keep any points, and finish any game "
        "that they are in.",
        person=words.called(_, tournament, person),
    )
    await context.tell(
        confirmation(_, question, _("Remove them"), REMOVE_ENTRANT.id(tournament.id, person)), in_place=True
    )


@routes.on(REMOVE_ENTRANT)
async def remove(context: Context, person: int) -> None:
    _ = context.language
    tournament = await act(context, partial(lifecycle.remove, person=person))
    removed = _("{person} has been removed.", person=words.called(_, tournament, person))
    await context.tell(_panel(_, tournament, news=removed), in_place=True)


@routes.on(SKIP_WEEK)
async def skip(context: Context, confirmed: bool) -> None:
    _ = context.language
    if confirmed:
        await act_and_show(context, weekly.skip)
        return
    tournament = await pressed_tournament(context)
    weekly.skip(tournament, actor_of(context))  # so that a refusal comes before the question
    question = _(
        "Skip the tournament of {time}? The next one’s sign-up opens at once, and starts empty.",
        time=names.full_time(tournament.deadline),
    )
    await context.tell(confirmation(_, question, _("Skip this week"), SKIP_WEEK.id(tournament.id, True)), in_place=True)


@routes.on(STOP_REPEATING)
async def stop(context: Context, confirmed: bool) -> None:
    _ = context.language
    if confirmed:
        await act(context, weekly.stop)
        await context.tell(_("This tournament is the last. To call it off too, press End early."), in_place=True)
        return
    tournament = await pressed_tournament(context)
    weekly.stop(tournament, actor_of(context))  # so that a refusal comes before the question
    question = _("Stop the weekly tournament? This one goes ahead, and none follows it.")
    await context.tell(
        confirmation(_, question, _("Stop repeating"), STOP_REPEATING.id(tournament.id, True)), in_place=True
    )


@routes.on(CALL_OFF)
async def end(context: Context, asked_in: int | None) -> None:
    """End the tournament if the organiser has confirmed that in this round, and otherwise ask them."""
    _ = context.language
    tournament = await pressed_tournament(context)
    lifecycle.end(tournament, actor_of(context))  # so that a refusal comes before the question
    if asked_in == tournament.round:
        await act_and_show(context, lifecycle.end)
        return
    question = names.sentences(
        _("End the tournament?"),
        _("Unless its final has been played out, it has no champion and gives no season points."),
        _("Any open games go on, but no longer count in it.") if tournament.unfinished else None,
        _("Next week’s sign-up then opens.") if tournament.weekly else None,
    )
    await context.tell(
        confirmation(_, question, _("End the tournament"), CALL_OFF.id(tournament.id, tournament.round)), in_place=True
    )
