"""The private panel in which someone with Manage Server bars a person, or lifts a bar."""

from functools import partial

from discord import ui

from bot.chat.context import Context
from bot.chat.controls import Control
from bot.chat.routes import Routes
from bot.chat.screens.message import Item, confirmation, page_of, people_menu
from bot.features.moderation.service import Bars
from bot.words import people

# An admin who has been barred can still lift it.
BARS = Control[int]("bars", for_anyone=True)  # the page
LIFT = Control[()]("unbar", for_anyone=True)
PICK_TO_BAR = Control[()]("pickbar")
BAR = Control[int]("bar")  # the person

routes = Routes()


@routes.on(BARS)
async def show(context: Context, page: int) -> None:
    await _show(context, page)


async def _show(context: Context, page: int, news: str | None = None) -> None:
    """Show who is barred, with a menu to bar someone and one to lift a bar."""
    _ = context.language
    barred = sorted(await context.use(Bars).barred_on(context.require_admin()))
    listed, page_buttons = page_of(_, barred, page, partial(BARS.id, 0))
    known = await context.names_of(listed)
    anyone: Item = ui.UserSelect(custom_id=PICK_TO_BAR.id(0), placeholder=_("Bar someone"))
    await context.tell(
        news,
        _("### Barred people\nThey cannot play here, enter a tournament or use the bot’s buttons."),
        ", ".join(people.called(_, known, person) for person in listed) or _("Nobody is barred."),
        ui.ActionRow(anyone),
        people_menu(_("Lift a bar"), LIFT.id(0), listed, known),
        *page_buttons,
        in_place=True,
    )


async def _name(context: Context, person: int) -> str:
    return people.called(context.language, await context.names_of([person]), person)


@routes.on(PICK_TO_BAR)
async def ask_to_bar(context: Context) -> None:
    _ = context.language
    context.require_admin()
    person = int(context.values[0])
    if person in (context.user, context.bot_user):
        await _show(context, 0, _("Pick someone other than yourself or this bot."))
        return
    question = _(
        "Bar {person} from Sorry! on this server? They leave their open games and tournaments here at once, which "
        "can count as a loss. They are off the season’s table until it is lifted.",
        person=await _name(context, person),
    )
    await context.tell(confirmation(_, question, _("Bar them"), BAR.id(0, person)), in_place=True)


@routes.on(BAR)
async def bar(context: Context, person: int) -> None:
    _ = context.language
    await context.use(Bars).bar(context.require_admin(), person)
    await _show(context, 0, _("{person} is barred.", person=await _name(context, person)))


@routes.on(LIFT)
async def lift(context: Context) -> None:
    _ = context.language
    person = int(context.values[0])
    await context.use(Bars).lift(context.require_admin(), person)
    await _show(context, 0, _("{person} may play here again.", person=await _name(context, person)))
