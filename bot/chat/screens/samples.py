"""One of each kind of message, from a game that is made up on the spot."""

from dataclasses import replace

from bot.chat.screens.message import Message, Upload
from bot.chat.screens.panels import table_panel
from bot.chat.screens.private import hand_message
from bot.chat.screens.public import ping_message, public_message
from bot.chat.screens.server_settings import server_panel
from bot.table import lobby, turns
from bot.table.server import ServerSettings
from bot.table.state import Actor, Options, Played, Table
from bot.table.venue import Place, Venue
from bot.words import names
from bot.words.language import ENGLISH
from engine.board import Colour
from engine.computer.recap import recap
from engine.game import with_card
from engine.offers import AT_A_GLANCE
from engine.records import Record
from engine.rules import MODERN
from render.replay import draw_replay

SEED = "a"  # its game has both a short and a long list of plays


def samples(channel: int, person: int) -> dict[str, Message]:
    """Return a sample of each kind of message, by name. `person` sits at the table, and is not pinged.

    There are at most nine, because a tenth would have to wait out Discord's rate limit a second time.
    """
    host = Actor(person, 0)
    requested = lobby.NewGameOptions(colour="red", computers=1, first=person)

    def new_lobby(variant: str) -> Table:
        options = Options(MODERN.with_variants([variant]))
        table = lobby.open_table(1, Venue(Place.CHANNEL, channel, 1), host, options, requested)
        return table.with_names({person: "Test"})

    played = Played(lobby.start(new_lobby("head_start"), host, SEED))
    boards = {}
    while played.table.open:
        drawn = replace(played.table, game=with_card(played.table.started))
        count = len(drawn.started.moves()) if played.table.awaited else 0
        if count > 1:
            kind = "board with buttons" if count <= AT_A_GLANCE else "board with many plays"
            boards[kind] = public_message(drawn)
        played = played.then(turns.computer_plays)
    table = played.table
    record = Record(table.rules, table.started.colours, tuple(turn.move for turn in played.turns), SEED)
    gif = draw_replay(replace(record, moves=record.moves[:1]), names.captions(ENGLISH))
    for_points = lobby.start(new_lobby("points"), host, SEED)
    return {
        "lobby": public_message(new_lobby("head_start")),
        **boards,
        "result": public_message(table, recap(record), played.turns),
        "ping": Message(ping_message(for_points, for_points.clock.since, reminder=False), plain=True),
        "hand": hand_message(ENGLISH, for_points, Colour.RED),
        "options": table_panel(ENGLISH, host, new_lobby("head_start")),
        "server settings": server_panel(ENGLISH, ServerSettings()),
        "replay and record": Message(Upload("replay.gif", gif, "A replay"), Upload("sorry.json", b"{}\n", "A record")),
    }
