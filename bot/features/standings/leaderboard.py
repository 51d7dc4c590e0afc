"""Show a server's leaderboard, and let an admin take people off it."""

from functools import partial

from discord import ButtonStyle

from bot.chat.context import Context
from bot.chat.controls import Control, Cost
from bot.chat.routes import Routes
from bot.chat.screens.message import Message, button, confirmation, menu, option, pager, rows
from bot.features.standings import store, words
from bot.words import people
from bot.words.language import Language

PER_PAGE = 10

LEADERS = Control[int]("leaders", Cost.LOOK)  # the page
POST_LEADERS = Control[()]("podium", Cost.POST)
PICK_UNRATED = Control[()]("unrank")
UNRATE = Control[int]("unrate")  # the person
RESET_RATINGS = Control[int | None]("afresh")  # how many ratings the admin agreed to delete, or None to ask first

routes = Routes()


async def _page(_: Language, context: Context, page: int) -> tuple[str, dict[int, str], bool]:
    """Return a page's text, the names of the people on it, and whether there is a next page."""
    found = await store.leaders(context.database, context.server, page * PER_PAGE, PER_PAGE + 1)
    known = await context.names_of([row.person for row in found])
    listed = {row.person: known.get(row.person, str(row.person)) for row in found[:PER_PAGE]}
    return words.leaderboard(_, known, found[:PER_PAGE]), listed, len(found) > PER_PAGE


@routes.on(LEADERS)
async def show(context: Context, page: int) -> None:
    """Show a page of the leaderboard, with an admin's controls for an admin."""
    _ = context.language
    text, listed, more = await _page(_, context, page)
    last_page = page + 1 if more else page
    items = pager(_, partial(LEADERS.id, 0), page, last_page)
    if listed:
        afresh = button(_("Start afresh"), RESET_RATINGS.id(0, None)) if context.admin else None
        items += rows(button(_("Post it here"), POST_LEADERS.id(0)), afresh)
    if listed and context.admin:
        # A menu of those listed, since a user picker cannot find someone who has left the server.
        options = [option(name, str(person)) for person, name in listed.items()]
        items.append(menu(_("Take someone off it"), PICK_UNRATED.id(0), options))
    await context.tell(text, *items, in_place=True)


@routes.on(POST_LEADERS)
async def post(context: Context) -> None:
    """Post the first page for the whole channel to see."""
    _ = context.public_language(await context.settings())
    text, _listed, _more = await _page(_, context, 0)
    await context.post(Message(text))


@routes.on(PICK_UNRATED)
async def ask_to_unrate(context: Context) -> None:
    """Ask an admin to confirm taking the person they picked off the leaderboard."""
    _ = context.language
    person = int(context.values[0])
    context.require_admin()
    name = people.called(_, await context.names_of([person]), person)
    question = _(
        "Take {person} off the leaderboard? Their rating starts afresh. Their games and wins stay.", person=name
    )
    confirm = button(_("Take them off"), UNRATE.id(0, person), ButtonStyle.danger)
    await context.tell(confirmation(question, confirm, _("Cancel")), in_place=True)


@routes.on(UNRATE)
async def unrate(context: Context, person: int) -> None:
    await _unrate(context, person)


async def _unrate(context: Context, person: int | None) -> None:
    """Delete one person's rating, or everyone's for None, and show the leaderboard again."""
    await store.unrate(context.database, context.require_admin(), person)
    await show(context, 0)


@routes.on(RESET_RATINGS)
async def reset(context: Context, asked: int | None) -> None:
    """Delete every rating if the admin has confirmed it for as many as there are now, and otherwise ask them."""
    _ = context.language
    count = await store.count_rated(context.database, context.require_admin())
    if asked == count:
        await _unrate(context, None)
        return
    question = _(
        "Delete every rating on this server ({n} in all)? Games and wins stay. That cannot be undone.", n=count
    )
    confirm = button(_("Start afresh"), RESET_RATINGS.id(0, count), ButtonStyle.danger)
    await context.tell(confirmation(question, confirm, _("Cancel")), in_place=True)


@routes.command("sorry leaderboard", "See this server’s best players", Cost.LOOK)
async def show_first_page(context: Context) -> None:
    await show(context, 0)
