import sqlite3
from contextlib import closing
from pathlib import Path

from bot.table.clock import MINUTE
from tests.support.club import Club, private
from tests.support.loopback.wire import text_of
from tests.support.positions import H


async def ann_wins(club):
    await club.begin(club.bob)
    await club.enter()
    await club.rig("1", red=["safe5", H, H])
    await club.slash(club.ann, "move")


async def test_people_go_by_the_name_last_seen_on_that_server(database_url):
    async with Club(database_url) as club:
        club.discord.users[club.ann["id"]]["nick"] = "Annie"
        await club.slash(club.bob, "sorry new", club.other_channel, first=club.ann)
        assert "unless Annie joins" in text_of(club.discord.messages(club.other_channel)[0])
        await ann_wins(club)
        assert "Red (Annie) wins!" in club.text and "<@" not in club.text
        assert "Annie" not in str([file["description"] for file in club.board["attachments"]])
        club.discord.users[club.ann["id"]]["nick"] = "Queen Ann"
        await club.slash(club.ann, "sorry help")
        await club.restart()
        leaders = private(await club.slash(club.eve, "sorry leaderboard"))
        assert "Queen Ann" in leaders and "bob" in leaders and "<@" not in leaders
        assert sorted(await club.database.fetch("SELECT name FROM names")) == [("Queen Ann",), ("bob",)]


async def test_forget_beside_a_long_reader_says_so_and_wipes_afterwards(club):
    def traces():
        files = b"".join(file.read_bytes() for file in Path().glob("sorry.db*"))
        return [secret for secret in (club.ann["id"], "Annabelle") if secret.encode() in files]

    club.discord.users[club.ann["id"]]["nick"] = "Annabelle"
    await ann_wins(club)
    await club.wait(0)
    with closing(sqlite3.connect(club.database_url, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM games").fetchall()
        done = await club.press(club.ann, "Forget me", (await club.slash(club.ann, "sorry forget")).message)
        assert "last traces will be wiped" in private(done) and traces()
    await club.wait(MINUTE)
    assert traces() == []


async def test_the_privacy_text_gives_the_operators_contact_and_policy():
    async with Club("sorry.db", contact="help@example.org", privacy_url="https://example.org/privacy") as club:
        for person in (club.ann, club.sol):
            text = private(await club.slash(person, "sorry privacy"))
            assert "help@example.org" in text and "<https://example.org/privacy>" in text
