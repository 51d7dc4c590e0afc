"""Judging is done in another process, and work that cannot be answered in time is turned away."""

import asyncio
import os
import re
import time
from functools import partial
from itertools import pairwise
from pathlib import Path
from unittest import mock

import pytest

from bot.chat.intake.admission import AT_ONCE, LONGEST_WAIT, Admission
from bot.errors import TooBusy
from bot.services.worker import WorkerProcess
from bot.table.clock import MINUTE
from tests.support.club import Club, another_table, has_recap, private, until
from tests.support.loopback.wire import text_of


@pytest.fixture
async def worker():
    worker = WorkerProcess(max_jobs=2, stays=True)
    yield worker
    await worker.close()


async def test_a_worker_stays_through_a_failed_job_and_is_replaced_when_it_dies(worker):
    first = await worker.run(os.getpid)
    with pytest.raises(RuntimeError, match="ValueError"):
        await worker.run(partial(int, "seven"))
    assert await worker.run(os.getpid) == first != os.getpid()
    os.kill(first, 9)
    assert await worker.run(os.getpid) != first


async def test_a_job_that_kills_every_worker_fails_and_the_next_one_runs(worker):
    with pytest.raises(EOFError):
        await worker.run(partial(os._exit, 1))
    assert await worker.run(partial(int, "7")) == 7


async def test_closing_a_worker_in_the_middle_of_a_job_starts_no_other(worker):
    await worker.run(os.getpid)
    job = asyncio.create_task(worker.run(partial(time.sleep, 60)))
    await until(worker._lock.locked)
    await worker.close()
    with pytest.raises(TooBusy):
        await job
    assert worker._process is None


async def test_stats_and_the_log_do_without_a_busy_judge(club):
    await club.begin(club.bob)
    await club.hurry()
    with mock.patch.object(club.bot.core.presenter.judge._worker, "run", side_effect=TooBusy):
        assert "Cards " in private(await club.press(club.ann, "Log"))
        assert "very busy" not in private(await club.slash(club.ann, "sorry stats"))
        assert "very busy" in private(await club.slash(club.ann, "sorry review"))
    assert "Recent games" in private(await club.slash(club.ann, "sorry stats"))


async def test_the_workers_queue_is_bounded(worker):
    outcomes = await asyncio.gather(*(worker.run(partial(int, n)) for n in "123"), return_exceptions=True)
    assert outcomes[:2] == [1, 2] and isinstance(outcomes[2], TooBusy)


async def test_a_recap_and_a_review_come_from_the_real_worker_which_ends_with_the_bot():
    async with Club("sorry.db", real_judge=True) as club:
        await club.begin(club.bob)
        await club.hurry()
        assert has_recap(club.board) and "Review" in private(await club.slash(club.ann, "sorry review"))
        assert re.search(r"Luck: [+−][1-9]", private(await club.press(club.eve, "Details")))
        process = club.bot.core.presenter.judge._worker._process
    assert not Path(f"/proc/{process.pid}").exists()


@pytest.mark.parametrize("place", ["channel", "group DM"])
async def test_a_result_does_not_wait_for_a_slow_recap_which_follows_even_after_a_restart(club, place):
    if place == "group DM":
        club.channel = club.discord.add_guest_place(club.ann, club.bob)
    await club.begin(club.bob)
    club.bot.core.presenter.judge._worker.run = lambda job: asyncio.Event().wait()
    with mock.patch("bot.chat.delivery.presenter.RECAP_SECONDS", 0.01):
        await club.hurry()
        await club.wait(5)
    result = club.board
    assert "wins!" in club.text and not has_recap(club.board)
    await club.restart()
    await club.wait(10)
    assert club.board is result and has_recap(result)
    ((due, shown),) = await club.database.fetch("SELECT due, shown FROM games")
    assert due is None and "secret" not in shown


async def test_a_thread_is_not_archived_before_its_recap_is_in(club):
    await club.slash(club.cat, "sorry new")
    await another_table(club, club.ann)
    (club.channel,) = club.discord.threads()
    await club.press(club.bob, "Join")
    await club.press(club.ann, "Start")
    club.bot.core.presenter.judge._worker.run = mock.AsyncMock(side_effect=TooBusy)
    await club.hurry()
    await club.wait(20 * MINUTE)
    assert not has_recap(club.board) and not club.channel["thread_metadata"]["archived"]
    await club.restart()
    for _ in range(2):
        await club.wait(MINUTE)
    assert has_recap(club.board) and club.channel["thread_metadata"]["archived"]


async def crowd_in(club):
    """Ann's press takes the only place, and waits for her channel."""
    club.bot.dispatcher._admission._places = asyncio.Semaphore(1)
    await club.discord.slash(club.ann, club.channel, "sorry pause", wait=False)
    await until(club.bot.dispatcher._admission._places.locked)


async def test_work_that_has_waited_too_long_is_turned_away_and_changes_nothing(club):
    await club.begin(club.bob)
    with mock.patch.multiple("bot.chat.intake.admission", LONGEST_WAIT=0.01, LONGEST_HOLD=60):
        async with club.tables.lock(int(club.channel["id"])):
            await crowd_in(club)
            assert "very busy" in private(await club.discord.slash(club.cat, club.other_channel, "sorry new"))
    await club.settled()
    assert (await club.table()).clock.paused and len(await club.verified_records()) == 1


async def test_a_crowd_that_has_waited_too_long_is_turned_away_a_few_at_a_time():
    admission, let_go, turned_away = Admission(), asyncio.Event(), []

    async def press():
        try:
            async with admission.place():
                await let_go.wait()
        except TooBusy as error:
            turned_away.append(error)

    with mock.patch.multiple("bot.chat.intake.admission", LONGEST_WAIT=0.2, GRACE=60, LONGEST_HOLD=60):
        crowd = asyncio.gather(*(press() for _ in range(10 * AT_ONCE)))
        await asyncio.sleep(0)
        await asyncio.sleep(0.25)
        let_go.set()
        counts = [0]
        while not crowd.done():
            await asyncio.sleep(0)
            counts.append(len(turned_away))
    assert len(turned_away) == 9 * AT_ONCE
    assert max(after - before for before, after in pairwise(counts)) <= AT_ONCE
    assert admission._places._value == AT_ONCE


async def test_a_crowd_too_large_to_answer_in_time_is_thinned_at_once_and_the_rest_are_served():
    admission = Admission()

    async def press():
        async with admission.place():
            await asyncio.sleep(0)

    with mock.patch.multiple("bot.chat.intake.admission", LONGEST_WAIT=1000, REFUSAL_SECONDS=10):
        outcomes = await asyncio.gather(*(press() for _ in range(500)), return_exceptions=True)
    served = [number for number, outcome in enumerate(outcomes) if not isinstance(outcome, TooBusy)]
    assert served == [*range(AT_ONCE), *range(400, 500)]


async def test_one_stuck_channel_keeps_nobody_else_out(club):
    await club.begin(club.bob)
    with mock.patch("bot.chat.intake.admission.LONGEST_WAIT", LONGEST_WAIT):  # which the club makes longer
        async with club.tables.lock(int(club.channel["id"])):
            await crowd_in(club)
            opened = await club.discord.slash(club.cat, club.other_channel, "sorry new")
            assert "cat · host" in text_of(opened.message)
    await club.settled()
    assert club.bot.dispatcher._admission._places._value == 1


async def test_an_answer_that_discord_is_slow_to_take_holds_no_place(club):
    places = club.bot.dispatcher._admission._places = asyncio.Semaphore(1)
    taken = []

    async def note_the_place():
        taken.append(places.locked())

    club.discord.fail("POST", "/interactions/*", None, then=note_the_place)
    with mock.patch("bot.chat.intake.admission.LONGEST_HOLD", 60):
        await club.slash(club.ann, "sorry help")
    assert taken == [False]


async def test_a_worker_process_gives_way_to_the_bot():
    assert await WorkerProcess(niceness=3).run(partial(os.nice, 0)) == min(os.nice(0) + 3, 19)
