"""The leaderboard's Season: looking at one, posting it, and closing it."""

from bot.chat.context import Context
from bot.chat.routes import Routes
from bot.chat.screens.message import Message, confirmation
from bot.features.tournaments.podium import STEPS
from bot.features.tournaments.seasons import service
from bot.features.tournaments.seasons.screens import (
    CLOSE_SEASON,
    PER_PAGE,
    POST_SEASON,
    SEASON,
    people_on,
    season_message,
    season_picture,
    season_podium,
    season_text,
)

routes = Routes()


async def _unlisted(context: Context) -> set[int]:
    return {person for feature in context.core.features for person in await feature.unlisted_on(context.server)}


@routes.on(SEASON)
async def show(context: Context, number: int | None, page: int) -> None:
    season = await service.season_of(context.database, context.server, number, await _unlisted(context))
    known = await context.names_of(people_on(season, page))
    await context.tell(season_message(context.language, season, page, known, admin=context.admin), in_place=True)


@routes.on(POST_SEASON)
async def post(context: Context, number: int) -> None:
    """Post a season's first page for the whole channel to see, with its podium if it has been closed."""
    _ = context.public_language(await context.settings())
    season = await service.season_of(context.database, context.server, number, await _unlisted(context))
    known = await context.names_of(people_on(season, 0))
    picture = None if season.open else season_picture(_, season.number, season.table)
    await context.post(Message(picture, season_text(_, season, season.table[:PER_PAGE], known)))


@routes.on(CLOSE_SEASON)
async def close(context: Context, number: int, confirmed: bool) -> None:
    """Close a season and post its podium if the admin has confirmed that, and otherwise ask them."""
    _ = context.language
    server = context.require_admin()
    if not confirmed:
        question = _(
            "Close season {n}? Its podium is posted here and its table is kept. The next season starts with no "
            "points, and any tournament under way counts in that one. Ratings do not change. "
            "Anyone who is barred or off the leaderboard is left out of it for good.",
            n=number,
        )
        await context.tell(
            confirmation(_, question, _("Close the season"), CLOSE_SEASON.id(0, number, True)), in_place=True
        )
        return
    table = await service.close(context.database, server, number, await _unlisted(context), context.now)
    known = await context.names_of([row.person for row in table[:STEPS]])
    await context.post(season_podium(context.public_language(await context.settings()), number, table, known))
