"""The buttons under a list that has several pages."""

from bot.chat.screens.message import Item, button, control_id, rows
from bot.words.language import Language

LAST_PAGE = "last"


def pager(_: Language, verb: str, game: int, page: int, last: int) -> list[Item]:
    if not last:
        return []
    return rows(
        button(_("First"), control_id(verb, game, 0, "first"), off=page == 0),
        button(_("Previous"), control_id(verb, game, page - 1), off=page == 0),
        button(_("Next"), control_id(verb, game, page + 1), off=page >= last),
    )
