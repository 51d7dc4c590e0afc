"""The daily puzzle in the real bot."""

import asyncio
import copy
from unittest import mock

import pytest

from bot.app import ALL_TABLES
from bot.features.learning.puzzles import store as puzzles
from bot.features.learning.puzzles.days import day_of
from bot.features.learning.puzzles.service import Puzzles
from bot.services.worker import WorkerProcess
from bot.store.opener import open_database
from bot.store.transfer import copy_all
from bot.table.clock import DAY
from tests.support.club import Club, answer_to, labels, private
from tests.support.learning import set_puzzles, some_puzzles
from tests.support.loopback.wire import DEFAULT_PERMS, SEND, text_of
from tests.support.puzzle import post_daily_in, solve, tap


async def test_two_processes_that_search_at_once_store_one_set(database_url, monkeypatch):
    finds, both_searching = [some_puzzles(), some_puzzles()[::-1]], asyncio.Barrier(2)

    async def search(_worker, _job):
        await asyncio.wait_for(both_searching.wait(), 60)
        return finds.pop()

    monkeypatch.setattr(WorkerProcess, "run", search)
    async with open_database(database_url) as database:
        one, two = await asyncio.gather(*(Puzzles(database, float, None, None, None).of_day(7) for _ in range(2)))
        assert one == two == await puzzles.of_day(database, 7) and len(one) == 5


async def test_the_first_to_ask_has_the_days_set_searched_for(club, monkeypatch):
    quick_to_search = mock.Mock(token_hex=lambda: "3")
    monkeypatch.setattr("bot.features.learning.puzzles.service.secrets", quick_to_search)
    assert "1/5" in private(await club.slash(club.ann, "sorry puzzle"))
    assert len(await puzzles.of_day(club.database, day_of(club.now))) == 5


async def test_five_taps_give_a_result_and_the_first_answer_counts(database_url):
    async with Club(database_url) as club:
        await set_puzzles(club)
        dm = club.discord.add_dm(club.ann)
        first, spare = [(await club.slash(club.ann, "sorry puzzle", dm)).message for _ in range(2)]
        assert text_of(first) == text_of((await club.slash(club.bob, "sorry puzzle")).message) and "%" not in text_of(
            first
        )
        it = await tap(club, club.ann, first, right=False)
        assert (
            "Not the best" in text_of(first) and "💡" in text_of(first) and not labels(first) and "2/5" in private(it)
        )
        await club.restart()
        await tap(club, club.ann, spare, right=True)
        assert "Not the best" in text_of(spare) and "first answer" in text_of(spare)
        result = await solve(club, club.ann, [True, True, False, True])
        assert "❌✅✅❌✅ **3/5**" in text_of(result) and "streak: 1 day" in text_of(result) and club.public == []

        await asyncio.gather(*(club.press(club.ann, "Share", result) for _ in range(2)))
        (shared,) = club.public
        assert text_of(shared) == "**🧩 Sorry! puzzle, 15 January**\n❌✅✅❌✅ ann" and not shared["attachments"]
        assert "1/5" in private(await club.press(club.sol, "Play", shared))

        await club.wait(DAY)
        assert "streak: 2 days" in text_of(await solve(club, club.ann))
        assert "streak: 2 days" in private(await club.slash(club.ann, "sorry stats", dm))
        await club.press(club.ann, "Forget me", (await club.slash(club.ann, "sorry forget")).message)
        assert club.ann["id"] not in await club.dump()


async def test_a_double_tap_asks_the_next_question_once_and_one_that_is_no_longer_kept_is_closed(club):
    await set_puzzles(club)
    question = copy.deepcopy((await club.slash(club.ann, "sorry puzzle")).message)
    taps = await asyncio.gather(*(tap(club, club.ann, question, True) for _ in range(2)))
    (following,) = [message for it in taps for message in it.followups]
    await club.wait((puzzles.KEPT_DAYS + 1) * DAY)
    assert "has closed" in private(await tap(club, club.ann, following, True))


async def test_the_daily_post_comes_once_a_day_until_a_week_passes_with_no_play(database_url):
    async with Club(database_url) as club:
        await club.wait(DAY)
        assert club.public == []
        await post_daily_in(club, club.channel)
        await post_daily_in(club)
        await post_daily_in(club, club.channel)
        await club.restart()
        await club.wait(1)
        assert [labels(message) for message in club.public] == [["Play"]]

        club.bob["username"] = "@everyone"
        await solve(club, club.ann, channel=club.other_channel)
        await club.press(club.bob, "Share", await solve(club, club.bob, [False] + [True] * 4, club.other_channel))
        await club.wait(DAY)
        post = text_of(club.public[-1])
        assert "❌✅✅✅✅ \\@everyone" in post and " ann" not in post and "streak: 1 day" in post
        for _ in range(10):
            await club.wait(DAY)
        assert len(club.public) == 8 and "streak" not in text_of(club.public[-1]) and club.pings == []
        await solve(club, club.ann, [True])
        await club.wait(1)
        assert len(club.public) == 8
        await club.wait(DAY)
        assert len(club.public) == 9


async def test_just_after_midnight_yesterdays_is_finished_first_and_the_streak_goes_on(club):
    await solve(club, club.ann)
    await club.wait(2 * DAY - club.now % DAY - 30)
    await solve(club, club.ann, [True] * 4)
    unbegun = (await club.slash(club.bob, "sorry puzzle")).message
    await club.wait(60)
    result = await solve(club, club.ann, [True])
    assert "streak: 2 days" in text_of(result) and "next one opens" not in text_of(result)
    assert "1/5" in private(await club.press(club.ann, "Today’s puzzle", result))
    assert "streak: 3 days" in text_of(await solve(club, club.ann))
    await solve(club, club.bob)
    for _ in range(5):
        unbegun = answer_to(await tap(club, club.bob, unbegun, True))
    assert "streak: 1 day" in text_of(unbegun)


async def test_the_days_first_press_of_play_shows_that_the_bot_is_working(club, monkeypatch):
    monkeypatch.setattr(
        "bot.features.learning.puzzles.service.WorkerProcess.run", mock.AsyncMock(return_value=some_puzzles())
    )
    await post_daily_in(club, club.channel)
    first, second = await club.press(club.ann, "Play"), await club.press(club.bob, "Play")
    assert [it.callback["type"] for it in (first, second)] == [5, 4] and "1/5" in private(first)


@pytest.mark.parametrize(("status", "after"), [(503, False), (503, True), (None, True)])
async def test_a_post_that_fails_or_whose_answer_is_lost_is_made_once(club, status, after):
    club.discord.fail("POST", "/channels/*/messages", status, after=after)
    await post_daily_in(club, club.channel)
    await club.restart(after=3600)
    await club.wait(1)
    assert len(club.public) == 1


async def test_a_channel_that_the_bot_cannot_post_in_is_refused_by_name(club):
    await club.discord.set_bot_permissions(club.other_channel, DEFAULT_PERMS & ~SEND)
    await club.settled()
    assert "Send Messages" in private(await post_daily_in(club, club.other_channel))
    assert await club.database.fetch("SELECT * FROM dailies") == [] and club.refused == []


async def test_puzzles_are_copied_and_old_ones_are_deleted(club, postgres):
    await post_daily_in(club, club.channel)
    await club.press(club.ann, "Share", await solve(club, club.ann))
    async with open_database(postgres.new_database("puzzles")) as other:
        await copy_all(club.database, other, ALL_TABLES)
        for query in (f"SELECT * FROM {table.name}" for table in ALL_TABLES if table.copied):
            assert await other.fetch(query) == await club.database.fetch(query)
    await club.wait(2 * DAY)
    assert await club.database.fetch("SELECT * FROM shares") == []
    assert await puzzles.answers(club.database, int(club.ann["id"]), day_of(club.now) - 2)
    await club.wait(puzzles.KEPT_DAYS * DAY)
    assert await club.database.fetch("SELECT * FROM answers") == []


async def test_an_answer_out_of_turn_is_not_stored(club):
    await set_puzzles(club)
    service = Puzzles(club.database, lambda: club.now, club.tables.uptime, None, None)
    assert await service.answer(int(club.ann["id"]), None, day_of(club.now), 1, puzzles.PuzzleAnswer("", True)) == []
