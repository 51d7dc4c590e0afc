"""Games that wait for Ann, and her inbox."""

from bot.store import games
from bot.table.clock import MINUTE
from tests.support.loopback.wire import text_of

# Red's 5 has two plays, and Yellow's 3 has two as well, so a play of Red's passes the turn for good.
OPEN = {"red": [10, 20, "home"], "yellow": [40, 50, "start"], "top": "3"}


async def slow_game(club, opponent, channel=None, card="5", pace="slow", ways=(), **position):
    """Begin a game in a new channel that waits for Ann. Return that channel, which becomes the club's."""
    club.channel = channel or club.discord.add_channel(club.guild)
    if "guild_id" in club.channel and club.channel["type"] == 0:
        await club.discord.dispatch("CHANNEL_CREATE", club.channel, club.channel["guild_id"])
    await club.begin(opponent, pace=pace, ways=ways)
    await club.rig(card, **(OPEN | position))
    await club.wait(MINUTE if pace == "slow" else 1)
    return club.channel


async def table_in(club, channel):
    return (await games.find(club.database, int(channel["id"]))).table


async def inbox(club, person=None, place=None):
    return (await club.slash(person or club.ann, "sorry games", place or club.other_channel)).message


def heading(message):
    return next(line for line in text_of(message).splitlines() if line.startswith("### "))


def pings_in(club, channel):
    return [message["content"] for message in club.discord.messages(channel) if message["_pings"]]
