"""A tournament on the real process."""

from bot.features.tournaments import store as tournaments
from bot.store.opener import open_database
from tests.support.club import until
from tests.support.crowd import LOG, records_in, scale
from tests.support.loopback import FakeDiscord
from tests.support.loopback.wire import text_of
from tests.support.night import DATABASE, Night


async def test_eleven_people_reach_a_champion_though_the_bot_is_killed():
    rounds = scale(2, 5)
    async with FakeDiscord(deadline=10) as d:
        night = Night(d, 11)
        await night.start()
        await night.sign_up(rounds)
        d.fail("POST", "/channels/*/threads", None, after=True, then=night.kill)  # while threads are being made
        await night.organise("Start")
        await until(lambda: not d._procs)
        await night.start()
        async with night.playing():
            for number in range(1, rounds + 1):
                presses = len(d.interactions)
                await until(lambda presses=presses: len(d.interactions) > presses + 30)
                await night.kill()  # during a round
                await night.start()
                if number < rounds:
                    await until(lambda: "is over" in text_of(night.message), 300)
                    await night.kill()  # between rounds
                    await night.start()
                    await night.organise("Next round now")
            await until(lambda: "is the champion" in text_of(d.messages(night.channel)[-1]), 300)
        assert len(d.messages(night.channel)) <= 3 and len(d.threads()) == 3
    async with open_database(DATABASE, write=False) as database:
        ((number,),) = await database.fetch("SELECT id FROM tournaments")
        event = (await tournaments.find(database, number)).tournament
        assert await database.fetch("SELECT DISTINCT games FROM players") == [(rounds,)]
    assert sum(row.points for row in event.standings) == 6 * 11 * rounds
    assert [record.winner is not None for record in await records_in(DATABASE)] == [True] * 3 * rounds
    assert "Traceback" not in LOG.read_text()
