"""Whole turns through the real process (Linux only). Sides that are compared take turns within one run."""

import asyncio
import os
from statistics import median

from bot.store.opener import open_database
from tests.benchmarks.hall import Run, echo_bot, sorrybot
from tests.benchmarks.speed import percentile, store_games
from tests.support.club import until
from tests.support.loopback.wire import text_of
from tests.support.night import Night
from tests.support.postgres import Cluster, find_postgres

GAMES = 200
SECONDS = 10


async def by_turns(halls, rounds, seconds=SECONDS, rate=None):
    runs = [[await hall.run(seconds, rate) for hall in halls] for _ in range(rounds)]
    return map(Run.total, zip(*runs, strict=True))


async def into_the_middle_game(hall):
    while await hall.count_turns() < 25 * len(hall.rooms):
        await hall.run(5)


def rates(run):
    text = f"{run.rate:.0f} boards a second, {run.processor / len(run.waits) * 1e3:.1f} ms of processor each"
    if run.turns:
        text += f"; {run.turns / run.seconds:.0f} turns a second, {run.requests / run.turns:.2f} requests each"
    return f"{text}; the load's own process {run.own_processor / run.seconds:.0%} busy"


def spread(run):
    """The median and the 99th percentile, and the latter again without the presses that ended a game."""
    others = [press.board for press in run.presses if press.board is not None and not press.won]
    return median(run.waits), percentile(run.waits, 99), percentile(others, 99)


def waits(run):
    middle, tail, in_play = (f"{seconds * 1e3:.0f} ms" for seconds in spread(run))
    wins = sum(press.won for press in run.presses)
    return f"{len(run.waits)} boards: median {middle}, 99th percentile {tail} ({in_play} without the {wins} wins)"


async def _turns(pace):
    async with sorrybot(f"{pace}.db", GAMES, pace=pace) as hall, echo_bot(GAMES) as echo:
        await into_the_middle_game(hall)
        rounds = []
        for _ in range(6):  # the machine's speed wanders, so half is taken of the rate that has just been reached
            full = await hall.run(SECONDS)
            half = await hall.run(SECONDS, full.rate / 2)
            rounds.append((full, half, await echo.run(SECONDS)))
    ours, half, theirs = map(Run.total, zip(*rounds, strict=True))
    print(f"ours: {rates(ours)}\npeer: {rates(theirs)}")
    cost = ours.processor / len(ours.waits) / (theirs.processor / len(theirs.waits))
    print(f"a board takes {cost:.1f}x the peer's processor time")
    print(f"half load: {rates(half)}\n{waits(half)}")
    print("99th percentile in each round:", *(f"{spread(each)[1] * 1e3:.0f}" for _, each, _ in rounds))


async def fast():
    """200 games at once, beside a bot with a ready-made image; then the wait for a board at half that load"""
    await _turns("fast")


async def live():
    """the same where each card is drawn by a press"""
    await _turns("live")


async def _ask(hall, people, command):
    """One of them a second, each waiting for an answer."""
    for person in people:
        it, _ = await asyncio.gather(hall.slash(person, hall.rooms[0][0], command), asyncio.sleep(1))
        await until(lambda it=it: it.message and text_of(it.message))


async def _run_beside_judging(hall, rate, reviewers, *more_work):
    for table in ("reviews", "puzzles"):  # so that the work is done again
        await hall.database.execute(f"DELETE FROM {table}")
    work = _ask(hall, [hall.add_user("solver")], "sorry puzzle"), _ask(hall, reviewers, "sorry review")
    run, *_ = await asyncio.gather(hall.run(SECONDS, rate), *work, *more_work)
    return run


async def _run_beside_judging_and_a_round(hall, rate, reviewers):
    night = Night(hall, 64, hall.servers[0])
    await night.sign_up(1)
    async with night.playing(pause=2):
        run = await _run_beside_judging(hall, rate, reviewers, night.organise("Start"))
    assert len(night.threads) == 16
    for channel in (*night.threads, night.channel):
        await hall.delete_channel(channel)
    await asyncio.sleep(3)  # for those games to be ended
    return run


async def busy():
    """the wait for a board at half load beside a review a second, a puzzle search and a 64-person round, and alone"""
    finished = "SELECT DISTINCT person FROM members JOIN games ON id = game WHERE status = 'finished' LIMIT ?"
    async with sorrybot("sorry.db", GAMES, pace="fast") as hall:
        while len(rows := await hall.database.fetch(finished, SECONDS)) < SECONDS:
            await hall.run(SECONDS)
        reviewers = [person for room in hall.rooms for person in room[1:] if (int(person["id"]),) in rows]
        rounds = []
        for _ in range(6):
            rate = (await hall.run(SECONDS / 2)).rate / 2
            alone = await hall.run(SECONDS, rate)
            judging = await _run_beside_judging(hall, rate, reviewers)
            rounds.append((alone, judging, await _run_beside_judging_and_a_round(hall, rate, reviewers)))
    alone, *others = map(Run.total, zip(*rounds, strict=True))
    print(f"alone: {rates(alone)}\n{waits(alone)}")
    for title, beside in zip(("without the round", "beside all three"), others, strict=True):
        middle, tail, _ = (slow / quick for quick, slow in zip(spread(alone), spread(beside), strict=True))
        print(f"{title}: {rates(beside)}\n{waits(beside)}\nmedian {middle:.2f}x, 99th percentile {tail:.2f}x")


async def stored():
    """the wait for a board at half load with 100,000 open games stored, beside 100; in both, 100 are being played"""
    async with open_database("large.db") as database:
        await store_games(database, 100_000 - 100)
    async with sorrybot("small.db", 100) as small, sorrybot("large.db", 100) as large:
        await into_the_middle_game(small), await into_the_middle_game(large)
        full, _ = await by_turns([small, large], rounds=1)
        while abs(lead := await small.count_turns() - await large.count_turns()) > 100:  # so that games end as often
            await (large if lead > 0 else small).run(0.1)
        few, many = await by_turns([small, large], rounds=24, seconds=5, rate=full.rate / 2)
    print(f"100: {rates(few)}\n{waits(few)}\n100,000: {rates(many)}\n{waits(many)}")
    middle, tail, in_play = (large / small for small, large in zip(spread(few), spread(many), strict=True))
    print(f"median {middle:.2f}x, 99th percentile {tail:.2f}x ({in_play:.2f}x without the wins)")


def _report_overload(title, run):
    answers = [press.answer for press in run.presses if press.answer is not None]
    print(f"{title}: {len(run.presses) - len(answers)} of {len(run.presses)} unanswered in 3 s")
    print(f"slowest {max(answers):.2f} s; {len(answers) - len(run.waits)} told to try again")
    print(f"{rates(run)}\n{waits(run)}; the bot used {run.processor / run.seconds:.2f} of a core")


async def overload():
    """1,000 games flat out, then with the bot held to half a core; whoever is turned away tries again in 2 seconds"""
    async with sorrybot("sorry.db", 1000) as hall:
        _report_overload("full speed", run := await hall.run(6 * SECONDS))
        async with hall.held_to_half_a_core():
            _report_overload("half a core", await hall.run(6 * SECONDS))
        print(f"peak memory {hall.megabytes('VmHWM'):.0f} MB")
        print(f"straight afterwards, at half the full rate, {waits(await hall.run(SECONDS, run.rate / 2))}")


async def memory():
    """resident memory, with workers, after 50,000 turns, beside 5,000, in 50 games of two people and two computers"""
    async with sorrybot("sorry.db", 50, computers=2) as hall:
        sizes = []
        for goal in (5000, 50_000):
            while await hall.count_turns() < goal:
                await hall.run(3)
            sizes.append(hall.megabytes())
            print(f"after {await hall.count_turns()} turns: {sizes[-1]:.0f} MB", flush=True)
        print(f"{sizes[1] / sizes[0] - 1:+.1%}; peak {hall.megabytes('VmHWM'):.0f} MB")


async def postgres():
    """200 games flat out on PostgreSQL, two processes beside one"""
    with Cluster(find_postgres()) as cluster:
        async with (
            sorrybot(cluster.new_database("one"), GAMES) as single,
            sorrybot(cluster.new_database("two"), GAMES, processes=2) as double,
        ):
            await by_turns([single, double], rounds=1)
            one, two = await by_turns([single, double], rounds=4)
    print(f"one: {rates(one)}\ntwo: {rates(two)}")
    print(f"{two.turns / two.seconds / (one.turns / one.seconds):.2f}x, on {os.cpu_count()} cores shared with the load")
