"""Show a server's leaderboard, and let an admin take people off it."""

from functools import partial
from typing import NamedTuple

from bot.chat.context import Context
from bot.chat.controls import Control, Cost
from bot.chat.routes import Routes
from bot.chat.screens.message import Message, button, confirmation, page_of, pager, people_menu, rows
from bot.features.standings import store, words
from bot.words import people
from bot.words.language import Language

PER_PAGE = 10

LEADERS = Control[int]("leaders", Cost.LOOK)  # the page
POST_LEADERS = Control[()]("podium", Cost.POST)
PICK_TO_UNLIST = Control[()]("unrank")
UNLIST = Control[int]("unrate")  # the person
UNLISTED = Control[int]("unlisted")  # the page
RELIST = Control[()]("relist")
RESET_RATINGS = Control[int | None]("afresh")  # how many ratings the admin agreed to delete, or None to ask first

routes = Routes()


class _Page(NamedTuple):
    """One page of the leaderboard."""

    text: str
    people: list[int]
    known: dict[int, str]  # their names
    has_a_next: bool


async def _page(_: Language, context: Context, page: int) -> _Page:
    found = await store.leaders(context.database, context.server, page * PER_PAGE, PER_PAGE + 1)
    known = await context.names_of([row.person for row in found])
    shown = found[:PER_PAGE]
    return _Page(words.leaderboard(_, known, shown), [row.person for row in shown], known, len(found) > PER_PAGE)


@routes.on(LEADERS)
async def show(context: Context, page: int) -> None:
    """Show a page of the leaderboard, with an admin's controls for an admin."""
    _ = context.language
    text, listed, known, more = await _page(_, context, page)
    last_page = page + 1 if more else page
    page_buttons = pager(_, partial(LEADERS.id, 0), page, last_page)
    buttons = [button for feature in context.core.features for button in feature.leaderboard_buttons(_)]
    if listed:
        buttons.append(button(_("Post it here"), POST_LEADERS.id(0)))
    if listed and context.admin:
        buttons.append(button(_("Start afresh"), RESET_RATINGS.id(0, None)))
    if context.admin and await store.unlisted_on(context.database, context.server):
        buttons.append(button(_("Put someone back"), UNLISTED.id(0, 0)))
    take_off = people_menu(_("Take someone off it"), PICK_TO_UNLIST.id(0), listed, known)
    await context.tell(text, *page_buttons, *rows(*buttons), take_off if context.admin else None, in_place=True)


@routes.on(POST_LEADERS)
async def post(context: Context) -> None:
    """Post the first page for the whole channel to see."""
    _ = context.public_language(await context.settings())
    await context.post(Message((await _page(_, context, 0)).text))


@routes.on(PICK_TO_UNLIST)
async def ask_to_unlist(context: Context) -> None:
    """Ask an admin to confirm taking the person they picked off the leaderboard."""
    _ = context.language
    person = int(context.values[0])
    context.require_admin()
    name = people.called(_, await context.names_of([person]), person)
    question = _(
        "Take {person} off the leaderboard and the season’s table, until someone puts them back? Their rating starts "
        "afresh. Their games and wins stay.",
        person=name,
    )
    await context.tell(confirmation(_, question, _("Take them off"), UNLIST.id(0, person)), in_place=True)


@routes.on(UNLIST)
async def unlist(context: Context, person: int) -> None:
    await store.unlist(context.database, context.require_admin(), person)
    await show(context, 0)


@routes.on(UNLISTED)
async def show_unlisted(context: Context, page: int) -> None:
    """Offer an admin the people who have been taken off the leaderboard, to put one back."""
    _ = context.language
    everyone = sorted(await store.unlisted_on(context.database, context.require_admin()))
    listed, page_buttons = page_of(_, everyone, page, partial(UNLISTED.id, 0))
    known = await context.names_of(listed)
    await context.tell(
        _("### Off the leaderboard\nWhoever you put back is listed again once they have a rating or season points."),
        ", ".join(people.called(_, known, person) for person in listed),
        people_menu(_("Put someone back"), RELIST.id(0), listed, known),
        *page_buttons,
        in_place=True,
    )


@routes.on(RELIST)
async def relist(context: Context) -> None:
    await store.relist(context.database, context.require_admin(), int(context.values[0]))
    await show(context, 0)


@routes.on(RESET_RATINGS)
async def reset(context: Context, asked: int | None) -> None:
    """Delete every rating if the admin has confirmed it for as many as there are now, and otherwise ask them."""
    _ = context.language
    count = await store.count_rated(context.database, context.require_admin())
    if asked == count:
        await store.delete_ratings(context.database, context.server)
        await show(context, 0)
        return
    question = _.plural(
        "Delete every rating on this server ({n} in all)? Games and wins stay. That cannot be undone.",
        "Delete every rating on this server ({n} in all)? Games and wins stay. That cannot be undone.",
        count,
    )
    await context.tell(confirmation(_, question, _("Start afresh"), RESET_RATINGS.id(0, count)), in_place=True)


@routes.command("sorry leaderboard", "See this server’s best players", Cost.LOOK)
async def show_first_page(context: Context) -> None:
    await show(context, 0)
