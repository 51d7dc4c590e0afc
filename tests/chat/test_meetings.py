"""Stats show a person's record against those whom they play most."""

from bot.features.standings import meetings
from bot.store import games
from bot.table import results
from tests.support.club import Club, private, with_verb
from tests.support.released import club_as_it_was


async def resigned_by(club, loser, *others):
    club.now += 60
    await club.begin(*others)
    await club.enter()
    question = (await club.slash(loser, "sorry resign")).message
    await club.use(loser, with_verb(question, "resign")[0], question)


def against(text):
    return [line.removeprefix("⚔️ Against ") for line in text.splitlines() if line.startswith("⚔️")]


async def test_the_most_played_come_first_and_games_outside_servers_are_ones_own_business(database_url):
    async with Club(database_url) as club:
        server_channel = club.channel
        await resigned_by(club, club.ann, club.bob)
        for loser in (club.cat, club.ann, club.cat):
            await resigned_by(club, loser, club.cat)
        club.channel = club.discord.add_guest_place(club.ann, club.dan)
        await resigned_by(club, club.ann, club.dan)
        club.channel = server_channel
        here = ["cat: ahead in 2 of 3", "bob: ahead in 0 of 1"]
        assert against(private(await club.slash(club.ann, "sorry stats"))) == [*here, "dan: ahead in 0 of 1"]
        assert against(private(await club.slash(club.eve, "sorry stats", player=club.ann))) == here
        assert against(private(await club.slash(club.cat, "sorry stats"))) == ["ann: ahead in 1 of 3"]
        for person in (club.cat, club.dan):
            await club.bot.core.privacy.forget(int(person["id"]))
        assert against(private(await club.slash(club.ann, "sorry stats"))) == here[1:]
        assert "'dan'" not in await club.dump()


async def test_a_partner_is_no_opponent(club):
    await club.begin(club.bob, club.cat, club.dan, ways=["teams", "quick"])
    await club.hurry()
    assert [line.split(":")[0] for line in against(private(await club.slash(club.ann, "sorry stats")))] == [
        "cat",
        "dan",
    ]


async def test_games_from_before_the_upgrade_are_counted_once(database_url):
    async with await club_as_it_was("schema_1_in_play", database_url) as club:
        ended = await club.database.fetch("SELECT channel, id FROM games WHERE status IN ('finished', 'abandoned')")
        tables = [(await games.find(club.database, *row)).table for row in ended]
        ann, bob = int(club.ann["id"]), int(club.bob["id"])
        both = [results.result_of(t) for t in tables if t.venue.server and t.player(ann) and t.player(bob)]
        both = [result for result in both if result.of(ann).counted and result.of(bob).counted]
        assert both
        for _ in range(2):
            await club.restart()
            await club.wait(0)
            met = await meetings.most_played(club.database, int(club.guild["id"]), ann, 9)
            (record,) = [each for each in met if each.opponent == bob]
            assert (record.games, record.ahead) == (len(both), sum(r.of(ann).place < r.of(bob).place for r in both))
