"""A server's leaderboard, and an admin's say over who is on it."""

from functools import partial

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.handlers.call import Call
from bot.chat.screens.message import Message, button, confirmation, menu, option, pager, rows
from bot.store import guilds, players
from bot.words import people, standing
from bot.words.language import Language

PER_PAGE = 10


async def _page(_: Language, call: Call, page: int) -> tuple[str, dict[int, str], bool]:
    """Its text, the names in it, and whether there is a next page."""
    found = await players.leaders(call.tables.database, call.server, page * PER_PAGE, PER_PAGE + 1)
    known = await call.names_of([row.person for row in found])
    listed = {row.person: known.get(row.person, str(row.person)) for row in found[:PER_PAGE]}
    return standing.leaderboard(_, known, found[:PER_PAGE]), listed, len(found) > PER_PAGE


async def show(call: Call, page: int = 0) -> None:
    _ = call.language
    text, listed, more = await _page(_, call, page)
    items = pager(_, partial(controls.LEADERS.id, 0), page, page + more)
    if listed:
        afresh = button(_("Start afresh"), controls.RESET_RATINGS.id(0, None)) if call.admin else None
        items += rows(button(_("Post it here"), controls.POST_LEADERS.id(0)), afresh)
    if listed and call.admin:
        # A menu of those listed, since a user picker cannot find someone who has left the server.
        items.append(
            menu(_("Take someone off it"), controls.PICK_UNRATED.id(0), (option(n, str(p)) for p, n in listed.items()))
        )
    await call.tell(text, *items, in_place=True)


async def post(call: Call) -> None:
    text, *_rest = await _page(call.room_language(await guilds.settings(call.tables.database, call.server)), call, 0)
    await call.post(Message(text))


async def ask_to_unrate(call: Call) -> None:
    _, person = call.language, int(call.values[0])
    call.require_admin()
    name = people.called(_, await call.names_of([person]), person)
    question = _(
        "Take {person} off the leaderboard? Their rating starts afresh. Their games and wins stay.", person=name
    )
    confirm = button(_("Take them off"), controls.UNRATE.id(0, person), ButtonStyle.danger)
    await call.tell(confirmation(question, confirm, _("Cancel")), in_place=True)


async def unrate(call: Call, person: int | None) -> None:
    await players.unrate(call.tables.database, call.require_admin(), person)
    await show(call)


async def reset(call: Call, asked: int | None) -> None:
    _, count = call.language, await players.count_rated(call.tables.database, call.require_admin())
    if asked == count:
        await unrate(call, None)
        return
    question = _(
        "Delete every rating on this server ({n} in all)? Games and wins stay. That cannot be undone.", n=count
    )
    confirm = button(_("Start afresh"), controls.RESET_RATINGS.id(0, count), ButtonStyle.danger)
    await call.tell(confirmation(question, confirm, _("Cancel")), in_place=True)
