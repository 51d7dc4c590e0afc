"""How well the computers play, and whether the evaluator's numbers mean what they say."""

from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random
from statistics import fmean, stdev

import numpy as np

from engine import CLASSIC, MODERN
from engine.board import COLOURS
from engine.computer.correction import table_name
from engine.computer.correction_fitting import TABLES, expert_games
from engine.computer.evaluator import evaluate, network_chances
from engine.computer.features import context
from engine.computer.matches import interval, play_match
from engine.computer.players import PLAYERS
from engine.computer.recap import recap
from engine.game import NO_HANDS
from engine.offers import offer
from engine.rules import EDITIONS
from tests.benchmarks.baseline import baseline, baseline_first_listed
from tests.benchmarks.playouts import wins
from tests.support.judging import bands
from tests.support.positions import name_of, played

EVERYONE = PLAYERS | {"baseline": baseline, "baseline (first listed)": baseline_first_listed}
SEED = 2026
TENTHS = (7, 8, 9)
SEATS = {2: COLOURS[::2], 3: COLOURS[:3], 4: COLOURS}


def _match(case):
    rules, names, games = case
    wins = play_match(rules, [EVERYONE[name] for name in names], games, SEED).wins[0]
    low, high = interval(wins, games)
    title = f"{name_of(rules)}, {len(names)} players, {names[0]} v {names[1]}"
    return f"{title}: {wins / games:.1%} ({low:.1%} to {high:.1%}) of {games}"


def _each(work, cases):
    with ProcessPoolExecutor() as pool:
        for line in pool.map(work, cases):
            print(line, flush=True)


def baseline_matches():
    """one expert against baselines, with seats rotated"""
    sizes = [("baseline", 4, 5008), ("baseline", 2, 5008), ("baseline", 3, 1008)]
    sizes += [("baseline (first listed)", 2, 5008), ("baseline (first listed)", 4, 1008)]
    editions = (CLASSIC, MODERN)
    _each(_match, [(rules, ["expert", *[rival] * (n - 1)], games) for rival, n, games in sizes for rules in editions])


def levels():
    """each level against the one below"""
    pairs = (("expert", "normal"), ("normal", "easy"), ("easy", "random"))
    _each(_match, [(rules, pair, 2000) for pair in pairs for rules in (MODERN, CLASSIC)])


def variants():
    """the expert against normal in teams and for points"""
    ways = (({"teams": True}, 2), ({"points": True}, 1))
    _each(
        _match,
        [(replace(rules, **way), ["expert", "normal"] * n, 600) for way, n in ways for rules in (MODERN, CLASSIC)],
    )


def _calibration(case):
    rules, count, games = case
    colours, rng, found = SEATS[count], Random(SEED), {tenth: [] for tenth in TENTHS}
    for n in range(games):
        record = played(rules, colours, f"fresh/{n}", ("expert", "normal", "easy")[n % 3])
        before = [game._replace(hands=NO_HANDS) for game, _ in record.replay()]
        odds = evaluate(rules, [game.board + context(rules, game.turn, game.deck.discards) for game in before])
        for tenth, results in found.items():
            if len(results) < 150 and (turns := np.flatnonzero((10 * odds.max(axis=1)).astype(int) == tenth).tolist()):
                turn = rng.choice(turns)
                won = wins(before[turn], COLOURS[odds[turn].argmax()], 40, f"{n}/{turn}")
                results.append((odds[turn].max(), fmean(won)))
    cells = []
    for shown, won in (np.array(each).T * 100 for each in found.values() if len(each) > 1):
        margin = 1.96 * stdev(won - shown) / len(won) ** 0.5
        cells.append(f"{shown.mean():.1f} v {won.mean():.1f} ± {margin:.1f} ({len(won)})")
    return f"{name_of(rules)}, {count} players: {'; '.join(cells)}"


def calibration():
    """the leader's chance as shown v its wins in 40 play-outs, by tenths, with at most one position a game in each"""
    tables = [(rules, count) for count in (2, 4) for rules in (MODERN, CLASSIC)] + [(replace(MODERN, teams=True), 4)]
    _each(_calibration, [(rules, count, 1500) for rules, count in tables])


def _bands_line(title, found):
    cells = (f"{band.shown:.1f} v {band.won:.1f} ± {band.margin:.1f} ({band.games})" for band in found)
    return f"{title}: {'; '.join(cells)}"


def _points(case):
    title, tables, count = case
    games = [(rules, outcome) for rules, players in tables for outcome in expert_games(rules, players, count, "fresh")]
    uncorrected = _bands_line("  uncorrected", bands(games, network_chances))
    return f"{_bands_line(title, bands(games))}\n{uncorrected}"


def points_cases():
    cases = [(table_name(*table), [table], 1000) for table in TABLES]
    for name in EDITIONS:
        quick = [(replace(rules, quick=True), players) for rules, players in TABLES if rules.name == name]
        cases.append((f"{name}, quick", quick, 250))
    return cases


def points():
    """every chance shown in games for points between experts v the wins, by tenths, with the games in each"""
    _each(_points, points_cases())


def _luck(rules):
    luck = [100 * each for n in range(150) for each in recap(played(rules, SEATS[2], f"luck/{n}")).luck.values()]
    margin = 1.96 * stdev(luck) / len(luck) ** 0.5
    return f"{name_of(rules)}: mean {fmean(luck):+.1f} ± {margin:.1f}, spread {stdev(luck):.0f}"


def luck():
    """a player's luck in points, over 150 two-player games"""
    _each(_luck, [MODERN, CLASSIC, replace(MODERN, points=True), replace(CLASSIC, points=True)])


def _taps_to_play(game, move):
    """None for a card that leaves no choice, and one more for each screen that a play waits behind."""
    if len(game.moves()) == 1:
        return 0
    count, shown = 1, offer(game.rules, game.plays())
    while all(play.after != move.after for play in shown.plays):
        within = next(scope for scope in shown.scopes if scope.holds(move))
        count, shown = count + 1, offer(game.rules, game.plays(), within)
    return count


def taps():
    """taps in a modern game between people who play as `normal` does, with and without Always draw for me"""
    for colours in (COLOURS[::2], COLOURS):
        games = [played(colours=colours, seed=str(seed)) for seed in range(200)]
        choices = fmean(sum(_taps_to_play(game, move) for game, move in record.replay()) for record in games)
        print(f"{len(colours)} players: {fmean(len(r.moves) for r in games) + choices:.0f}, or {choices:.0f} with it")
