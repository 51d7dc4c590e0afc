"""A server's leaderboard, and an admin's say over who is on it."""

from functools import partial

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.context import Context
from bot.chat.screens.message import Message, button, confirmation, menu, option, pager, rows
from bot.store import guilds, players
from bot.words import people, standing
from bot.words.language import Language

PER_PAGE = 10


async def _page(_: Language, context: Context, page: int) -> tuple[str, dict[int, str], bool]:
    """Its text, the names in it, and whether there is a next page."""
    found = await players.leaders(context.tables.database, context.server, page * PER_PAGE, PER_PAGE + 1)
    known = await context.names_of([row.person for row in found])
    listed = {row.person: known.get(row.person, str(row.person)) for row in found[:PER_PAGE]}
    return standing.leaderboard(_, known, found[:PER_PAGE]), listed, len(found) > PER_PAGE


async def show(context: Context, page: int = 0) -> None:
    _ = context.language
    text, listed, more = await _page(_, context, page)
    items = pager(_, partial(controls.LEADERS.id, 0), page, page + more)
    if listed:
        afresh = button(_("Start afresh"), controls.RESET_RATINGS.id(0, None)) if context.admin else None
        items += rows(button(_("Post it here"), controls.POST_LEADERS.id(0)), afresh)
    if listed and context.admin:
        # A menu of those listed, since a user picker cannot find someone who has left the server.
        items.append(
            menu(_("Take someone off it"), controls.PICK_UNRATED.id(0), (option(n, str(p)) for p, n in listed.items()))
        )
    await context.tell(text, *items, in_place=True)


async def post(context: Context) -> None:
    text, *_rest = await _page(
        context.room_language(await guilds.settings(context.tables.database, context.server)), context, 0
    )
    await context.post(Message(text))


async def ask_to_unrate(context: Context) -> None:
    _, person = context.language, int(context.values[0])
    context.require_admin()
    name = people.called(_, await context.names_of([person]), person)
    question = _(
        "Take {person} off the leaderboard? Their rating starts afresh. Their games and wins stay.", person=name
    )
    confirm = button(_("Take them off"), controls.UNRATE.id(0, person), ButtonStyle.danger)
    await context.tell(confirmation(question, confirm, _("Cancel")), in_place=True)


async def unrate(context: Context, person: int | None) -> None:
    await players.unrate(context.tables.database, context.require_admin(), person)
    await show(context)


async def reset(context: Context, asked: int | None) -> None:
    _, count = context.language, await players.count_rated(context.tables.database, context.require_admin())
    if asked == count:
        await unrate(context, None)
        return
    question = _(
        "Delete every rating on this server ({n} in all)? Games and wins stay. That cannot be undone.", n=count
    )
    confirm = button(_("Start afresh"), controls.RESET_RATINGS.id(0, count), ButtonStyle.danger)
    await context.tell(confirmation(question, confirm, _("Cancel")), in_place=True)
