"""What someone gave `/sorry tournament`, kept while the bot asks them a question. It would not fit in a button's id."""

from bot.features.tournaments.refusals import TournamentWhy, require
from bot.store import guilds
from bot.store.codec import Form
from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, Expiry, OnForget
from bot.table.clock import HOUR
from bot.table.state import Pace


class Request(Form):
    """The options of `/sorry tournament`, and the answers so far."""

    rounds: int
    edition: str | None
    pace: Pace
    typed_start: str | None
    weekly: bool
    name: str | None
    replacing: int | None = None  # the sign-up that the person has agreed to replace


TABLES = (
    DeclaredTable(
        "tournament_requests",
        "Tournament requests",
        people={"person": OnForget.DELETE_ROW},
        server="guild",
        expiry=Expiry("made", HOUR),
        forms={"request": Request},
    ),
)


async def keep(database: Database, request_id: int, guild: int, person: int, request: Request, now: float) -> None:
    row = (request_id, guild, person, Request.write(request), now)
    insert = Write("INSERT INTO tournament_requests VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING", row)
    await database.commit([guilds.mark_present(guild), insert])


async def find(database: Database, request_id: int, person: int) -> Request:
    """Return a person's request, or raise a `Refusal` if it is no longer kept."""
    query = "SELECT request FROM tournament_requests WHERE id = ? AND person = ?"
    rows = await database.fetch(query, request_id, person)
    require(rows, TournamentWhy.REQUEST_LAPSED)
    return Request.read(rows[0][0])
