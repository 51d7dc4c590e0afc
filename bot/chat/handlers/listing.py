"""A person's own games, and those on their server that they could join or watch."""

from bot.chat import places
from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.routes import Routes
from bot.store import games
from bot.store.games import StoredGame
from bot.table import clock, seating
from bot.table.refusals import allowed
from bot.table.state import MAX_SEATS, Need, Status, Table
from bot.table.venue import Place, private_channel
from bot.words import names
from bot.words.language import Language

OWN_LISTED = 16
OTHERS_LISTED = 5  # in each section
MAX_READ = 60  # how many of a server's open games are read to fill the sections

routes = Routes()


def _link(stored: StoredGame, reader: int) -> str:
    """Return a link to a game's board, or to its channel if the game is private or has no board."""
    venue = stored.table.venue
    path = [venue.server or venue.guest_of or "@me"]
    if venue.place is Place.PRIVATE:
        path.append(private_channel(venue.channel, reader))  # which turns the stand-in id back into the real one
    else:
        path.append(venue.channel)
        if stored.posts.board:
            path.append(stored.posts.board.id)
    return "https://discord.com/channels/" + "/".join(map(str, path))


def _state(_: Language, table: Table, user: int) -> str:
    """Describe what one of a person's own games is waiting for."""
    if table.need is Need.START:
        return _("**a challenge to you**") if user in table.invited else _("in the lobby")
    if table.awaited == user:
        deadline = clock.deadline(table)
        return _("**your turn**") + ("" if deadline is None else f" · ⏳ {names.relative_time(deadline)}")
    if table.need is Need.RESUME:
        return _("paused")
    return _("waiting for {colour}", colour=names.marked(_, table.started.turn))


def _summary(_: Language, table: Table) -> str:
    """Describe someone else's game: its rules, and its progress or its free seats."""
    if table.status is Status.PLAYING:
        return _("{ways} · card {n}", ways=names.ways(_, table.rules), n=table.history.turns + 1)
    free = _.plural("{n} seat is free.", "{n} seats are free.", MAX_SEATS - len(table.users))
    return f"{names.ways(_, table.rules)} · {free}"


async def _other_games(context: Context) -> str:
    """List the lobbies that the person could join and the games that they could watch, in channels that they see."""
    _ = context.language
    lobbies: list[str] = []
    live: list[str] = []
    for stored in await games.open_on(context.database, context.server, MAX_READ):
        table = stored.table
        is_own = context.user in (*table.users, *table.invited)
        if is_own or not places.can_see(context.interaction, table.venue.channel):
            continue
        entry = f"- {_link(stored, context.user)} · {_summary(_, table)}"
        if table.status is Status.LOBBY:
            if allowed(seating.join, table, context.actor):
                lobbies.append(entry)
        elif table.need is not Need.RESUME and context.now - table.clock.since < clock.HOUR:
            live.append(entry)
    sections = {_("### Lobbies to join"): lobbies, _("### Games to watch"): live}
    return names.lines(*(names.lines(title, *found[:OTHERS_LISTED]) for title, found in sections.items() if found))


@routes.command("sorry games", "List your games, and others to join or watch", Cost.LOOK)
async def show(context: Context) -> None:
    """List the person's games, with those that wait for them first, and then others on the server."""
    _ = context.language
    mine = await games.open_for_person(context.database, context.user)
    mine.sort(key=lambda stored: (stored.table.awaited != context.user, stored.table.clock.since))
    listed = [
        f"- {_link(stored, context.user)} · {_state(_, stored.table, context.user)}" for stored in mine[:OWN_LISTED]
    ]
    more = _("…and {n} more.", n=len(mine) - OWN_LISTED) if len(mine) > OWN_LISTED else None
    own = names.lines(_("### Your games"), *listed, more)
    await context.tell(
        own if mine else _("You are not in any game. Start one with `/sorry new`."),
        await _other_games(context) if context.venue.server else None,
    )
