import asyncio

import pytest

from bot.chat.delivery import failures
from bot.table.clock import MINUTE
from tests.support.club import Club
from tests.support.loopback.limits import counts_globally


@pytest.mark.parametrize(("how", "ways"), [("tap", ()), ("type_turn", ()), ("tap", ("points",))])
async def test_a_game_against_computers_hardly_touches_the_global_limit(club, how, ways):
    await club.begin(computers=3, ways=["quick", *ways])
    club.discord.requests.clear()

    async def take_turn(person):
        await club.wait(40)  # so that the game outlasts several tokens
        await getattr(club, how)(person)

    cards = (await club.finish(take_turn)).history.turns
    assert sum(counts_globally(request["path"]) for request in club.discord.requests) <= 0.1 * cards


async def test_no_message_is_edited_once_it_is_an_hour_old(club):
    await club.begin(computers=1, pace="none")
    for _ in range(8):
        await club.wait(20 * MINUTE)
        await club.tap(club.ann)
        await club.wait(1)
        assert club.now - club.board["_at"] < 56 * MINUTE and len(club.public) == 1
    assert not any(request["old"] and request["method"] == "PATCH" for request in club.discord.requests)


async def test_play_keeps_within_the_buckets():
    async with Club("sorry.db", rate_limits=True) as club:
        await club.begin(computers=3)
        while (await club.table()).history.turns < 16:
            await (club.tap(club.ann) if await club.mover() else club.wait(1))
        assert club.refused == [] and len(club.public) == 1


async def test_a_request_cut_off_under_the_global_limit_blocks_no_other():
    async with Club("sorry.db", rate_limits=True) as club:
        club.discord.limits._windows["global",] = (asyncio.get_running_loop().time() + 25, 50)
        with pytest.raises(failures.Overdue):
            async with failures.time_limit(club.bot, 0.5):
                await club.bot.fetch_channel(int(club.channel["id"]))
        club.discord.limits._windows.clear()
        async with failures.time_limit(club.bot):
            assert (await club.bot.fetch_channel(int(club.channel["id"]))).name == "general"
