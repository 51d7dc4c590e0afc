"""Single pieces of work, each beside its peer. The two sides take turns, so that noise falls on both."""

import asyncio
import gc
import json
import time
from dataclasses import replace
from itertools import islice
from random import Random
from statistics import median, quantiles

from click.testing import CliRunner

from bot.cli import main
from bot.features.standings import store as players
from bot.store import games
from bot.store.opener import open_database
from bot.store.posts import Posts
from bot.table.ratings import Skill
from bot.table.state import By, Status, Turn
from bot.table.venue import Place, Venue
from engine import CLASSIC, MODERN
from engine.computer.players import PLAYERS, choose
from engine.offers import offer
from render.board import Scene, draw_scene
from tests.support.positions import name_of, played
from tests.support.sitting import Sitting

STORED_TURNS = 20


def percentile(values, n):
    return quantiles(values, n=100, method="inclusive")[n - 1]


def mid_game_scenes(seeds):
    for seed in seeds:
        record = played(seed=seed)
        for n, (game, _) in list(enumerate(record.replay()))[30:-10:2]:
            yield Scene(game.board, game.turn, game.face_up, record.moves[n - 4 : n], offer(game.rules, game.plays()))


async def image():
    """drawing and encoding a mid-game board, beside discord-games' battleship"""
    from discord_games.battleship import Board

    for scene in mid_game_scenes("abcdefgh"):  # sprites and trails are kept, so other games come first
        draw_scene(scene)
    sizes, ours, theirs = [], [], []
    for scene in list(mid_game_scenes("123456")):
        began = time.perf_counter()
        sizes.append(len(draw_scene(scene)))
        between = time.perf_counter()
        await Board(None).to_image()
        ours.append(between - began)
        theirs.append(time.perf_counter() - between)
    print(f"ours {median(ours) * 1e3:.1f} ms, {median(sizes) / 1e3:.0f} kB (largest {max(sizes) / 1e3:.0f} kB)")
    print(f"peer {median(theirs) * 1e3:.1f} ms; {median(theirs) / median(ours):.1f}x as fast")


def _our_cards(seed):
    """The cards and the seconds that the command reports."""
    options = ["--rules", "classic", "--players", "random,random,random,random", "--games", "15", "--seed", str(seed)]
    result = json.loads(CliRunner().invoke(main, ["simulate", *options, "--json"]).stdout)
    return result["cards"], result["seconds"]


def _their_game(rng):
    from apologies.game import Game, GameMode
    from apologies.rules import Rules

    game, rules, count = Game(playercount=4), Rules(GameMode.STANDARD), 0
    rules.start_game(game)
    while True:
        for colour, player in game.players.items():
            again = True
            while again:
                card, count = game.deck.draw(), count + 1
                move = rng.choice(rules.construct_legal_moves(game.create_player_view(colour), card=card))
                if move.actions:
                    rules.execute_move(game, player, move)
                game.deck.discard(card)
                if game.completed:
                    return count
                again = rules.draw_again(card)


def cards():
    """cards a second in random four-player classic games through `sorrybot simulate`, beside apologies"""
    rng, rounds = Random(1), []
    for seed in range(16):
        began = time.perf_counter()
        rounds.append((_their_game(rng), time.perf_counter() - began, *_our_cards(seed)))
    theirs, their_seconds, ours, our_seconds = map(sum, zip(*rounds[1:], strict=True))  # the first builds tables
    ours, theirs = ours / our_seconds, theirs / their_seconds
    print(f"ours {ours:.0f}, peer {theirs:.0f}; {ours / theirs:.1f}x")


def decision():
    """the expert's time to list its moves and choose, where there is a choice"""
    teams, points = {"teams": True}, {"points": True}
    for rules in (
        MODERN,
        CLASSIC,
        replace(CLASSIC, **teams),
        replace(MODERN, **points),
        replace(CLASSIC, **teams, **points),
    ):
        positions, times = (
            [game for n in range(15) for game, _ in played(rules, seed=str(n), player="expert").replay()],
            [],
        )
        gc.collect()
        for game in positions:
            began = time.perf_counter()
            choose(PLAYERS["expert"], game, Random())
            times += [time.perf_counter() - began] * (len(game.moves()) > 1)
        print(f"{name_of(rules)}: median {median(times) * 1e3:.1f} ms, 99th {percentile(times, 99) * 1e3:.1f} ms")


async def store_games(database, count, status=Status.PLAYING):
    """Games that nobody is looking at, each with a channel, a person and a log of its own, due long after any run."""
    table = Sitting.begun(computers=1).table
    tables = (replace(table, id=n, venue=Venue(Place.CHANNEL, n, 1), status=status) for n in range(1, count + 1))
    log = [Turn(move, By.PLAYER) for move in played().moves[:STORED_TURNS]]

    def store(each):
        row = games.insert(games.StoredGame(each, Posts(board_version=0)), time.time() + 1e6)
        return database.commit([row, *games.add_turns(each.id, 0, log), *games.set_members(each.id, [each.id])])

    while some := list(islice(tables, 1000)):
        await asyncio.gather(*map(store, some))  # together, they share their trips to the database


async def leaderboard():
    """a page of the leaderboard with 100,000 stored games, beside 100"""
    async with open_database("small.db") as small, open_database("large.db") as large:
        times = {small: [], large: []}
        for database, count in ((small, 100), (large, 100_000)):
            await store_games(database, count, Status.FINISHED)
            async with database.transaction() as sql:
                for person in range(count // 5):
                    await players.add_game(sql, 1, person, True)
                    await players.set_rating(sql, 1, person, Skill(person * 7919 % 2000 / 40, 8))
        for _ in range(2000):
            for database, taken in times.items():
                began = time.perf_counter()
                await players.leaders(database, 1, 0, 11)
                taken.append(time.perf_counter() - began)
    few, many = map(median, times.values())
    print(f"100 games {few * 1e3:.2f} ms, 100,000 games {many * 1e3:.2f} ms; {many / few:.2f}x")
