"""Whether reviews and puzzles teach what is true, and what stats cost."""

import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import chain
from statistics import fmean, median, stdev

from bot.store import games
from bot.store.posts import Posts
from bot.table.state import Status
from bot.table.venue import Place, Venue
from bot.words.language import language
from engine import CLASSIC, MODERN, Game
from engine.board import COLOURS
from engine.cards import Deck
from engine.computer.explanations import explain
from engine.computer.judge import fault, judge, losses, view_at
from engine.computer.puzzles import find_puzzles, judge_puzzle
from engine.computer.recap import recap
from engine.game import NO_HANDS
from tests.benchmarks.playouts import wins
from tests.benchmarks.speed import store_games
from tests.support.club import Club
from tests.support.judging import guessed
from tests.support.learning import carelessly
from tests.support.positions import name_of, played
from tests.support.sitting import Sitting

PLAY_OUTS = 2000


def _day(number):
    """Each puzzle's margin over the next best play, as judged and as played out, with the latter's standard error."""
    began, results = time.process_time(), []
    puzzles, seconds = find_puzzles(f"month/{number}"), time.process_time() - began
    for position in puzzles:
        choice, hands = judge_puzzle(position), list(NO_HANDS)
        hands[position.turn] = (position.card,)
        game = Game(position.rules, position.board, position.turn, Deck("", discards=b""), tuple(hands))
        best, second = (wins(game.play(move), position.turn, PLAY_OUTS) for move in choice.ranked[:2])
        gaps = [100 * (one - other) for one, other in zip(best, second, strict=True)]
        results.append((choice.loss(choice.ranked[1]), fmean(gaps), stdev(gaps) / PLAY_OUTS**0.5, position.card.text))
    return seconds, results


def puzzles():
    """thirty days of puzzles, with the best play and the next each played out 2,000 times between experts"""
    with ProcessPoolExecutor() as pool:
        seconds, days = zip(*pool.map(_day, range(30)), strict=True)
    judged, gaps, errors, cards = zip(*(result for day in days for result in day), strict=True)
    sigmas = [gap / error for gap, error in zip(gaps, errors, strict=True)]
    print(f"{sum(gap > 0 for gap in gaps)} of {len(gaps)} stand; by more than two standard errors, ", end="")
    print(f"{sum(s > 2 for s in sigmas)} stand and {sum(s < -2 for s in sigmas)} fall")
    print(f"mean margin: judged {fmean(judged):.1f}, played out {fmean(gaps):.1f}; standard error {fmean(errors):.1f}")
    print(f"a day's search: median {median(seconds):.1f} s, longest {max(seconds):.1f} s; {Counter(cards)}")


def guessing():
    """forty days of puzzles: how many times luck's score is had by rules that read only the buttons"""
    days = []
    seconds = []
    for number in range(40):
        began = time.process_time()
        days.append(find_puzzles(f"month/{number}"))
        seconds.append(time.process_time() - began)
    for code in ("en", "es"):
        runs = (chain(*days[first : first + 30]) for first in range(len(days) - 29))
        scores = [guessed(language(code), run) for run in runs]
        score, rule = max((score, rule) for each in scores for rule, score in each.items())
        longest = max(each["max letters, any"] for each in scores)
        print(f"{code}, worst 30 days running: {score:.2f} ({rule}); the longest label {longest:.2f}")
    print(f"a day's search: median {median(seconds):.1f} s, longest {max(seconds):.1f} s")


def reviews():
    """in 100 games each: the mean loss a choice, the faults that get a reason, and the games with a turning point"""
    tables = [
        (MODERN, COLOURS[::2]),
        (MODERN, COLOURS),
        (CLASSIC, COLOURS[::2]),
        (replace(MODERN, teams=True), COLOURS),
    ]
    for (rules, colours), player in ((table, player) for table in tables for player in ("easy", "normal")):
        records, lost, explained = [played(rules, colours, str(n), player) for n in range(100)], [], []
        for record in records:
            for turn, loss in losses(rules, record.moves).items():
                lost.append(loss)
                if fault(loss):
                    view = view_at(rules, record.moves, turn)
                    explained.append(explain(view, judge(view).best, record.moves[turn]) is not None)
        turned = sum(recap(record).turning_point is not None for record in records)
        print(f"{name_of(rules)}, {len(colours)} × {player}: {fmean(lost):.2f}, {fmean(explained):.0%}, {turned}")


async def stats():
    """`/sorry stats` in the real bot with 100,000 stored games, beside 100; in both, a tenth are the asker's"""
    table, turns = carelessly(Sitting.begun(computers=1).table)
    medians, asker = {100: [], 100_000: []}, None
    for round_number, count in enumerate([*medians] * 3):
        async with Club(f"{count}.db") as club:
            asker, times = asker or club.ann, []
            club.discord.users[asker["id"]] = club.discord.users[club.ann["id"]]  # one person in every round
            ann = int(asker["id"])
            own = replace(table, players=(replace(table.players[0], person=ann),))
            if round_number < len(medians):
                await store_games(club.database, count - 10, Status.FINISHED)
                await club.database.execute("UPDATE members SET person = ? WHERE game % 10 = 0", ann)
                for n in range(count, count + 10):
                    stored = games.StoredGame(
                        replace(own, id=n, venue=Venue(Place.CHANNEL, n, 1)), Posts(board_version=0)
                    )
                    writes = [games.insert(stored, None), *games.add_turns(n, 0, turns), *games.set_members(n, [ann])]
                    await club.database.commit(writes)
            for _ in range(30):
                club.now += 1
                it = await club.slash(asker, "sorry stats")
                assert it.message["attachments"]
                times.append(it.latency)
            medians[count].append(median(times))
    few, many = map(median, medians.values())
    print(f"100 games {few * 1e3:.1f} ms, 100,000 games {many * 1e3:.1f} ms; {many / few:.2f}x")
