"""`sorrybot train`: learn the expert's weights afresh, one process for each edition, or their correction for points."""

import gc
import multiprocessing
import os
import time
from multiprocessing.sharedctypes import Synchronized
from pathlib import Path

import click
from rich.progress import Progress, track

from engine.computer.correction import save_correction, table_name
from engine.computer.correction_fitting import TABLES, fit
from engine.computer.evaluator import save_weights
from engine.computer.network import Network
from engine.computer.solitaire import solve
from engine.computer.training import CARDS_PER_ROUND, train
from engine.rules import EDITIONS

ROUNDS = 1600
SAVE_EVERY = 50  # rounds
GAMES = 3000


def _train_edition(name: str, rounds: int, seed: int, path: Path, done: "Synchronized[int]") -> None:
    """Train one edition's weights and save them as it goes. `done` counts the rounds for the parent process."""

    def on_round(network: Network) -> None:
        done.value += 1
        if done.value % SAVE_EVERY == 0 or done.value == rounds:
            save_weights(network, solitaire, path)

    gc.disable()  # games make no reference cycles, so collecting only costs time
    solitaire = solve(EDITIONS[name])
    train(EDITIONS[name], solitaire, rounds, seed, on_round)


def _train_networks(out: Path, rounds: int, seed: int) -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ["OMP_NUM_THREADS"] = "1"
    spawn = multiprocessing.get_context("spawn")
    counters = {name: spawn.Value("i", 0) for name in EDITIONS}
    workers = [
        spawn.Process(target=_train_edition, args=(name, rounds, seed, out / f"{name}.npz", done), daemon=True)
        for name, done in counters.items()
    ]
    for worker in workers:
        worker.start()
    with Progress(refresh_per_second=1) as progress:
        bars = {progress.add_task(name, total=rounds): done for name, done in counters.items()}
        running = True
        while running:
            running = any(worker.is_alive() for worker in workers)
            for bar, done in bars.items():
                progress.update(bar, completed=done.value)
            time.sleep(0.5)
    if any(worker.exitcode for worker in workers):
        raise click.ClickException("training stopped early; see the error above")


def _fit_correction(out: Path, games: int, seed: int) -> None:
    weights = {
        table_name(rules, players): fit(rules, players, games, seed) for rules, players in track(TABLES, "points")
    }
    save_correction(weights, out)


@click.command("train")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Folder to fill.")
@click.option(
    "--rounds", default=ROUNDS, show_default=True, type=click.IntRange(1), help=f"{CARDS_PER_ROUND} cards each."
)
@click.option("--seed", default=1, show_default=True, type=click.IntRange(0))
@click.option("--points", is_flag=True, help="Instead, fit the installed networks' chances to games for points.")
@click.option(
    "--games", default=GAMES, show_default=True, type=click.IntRange(1), help="With --points, for each kind of table."
)
def command(out: Path, rounds: int, seed: int, points: bool, games: int) -> None:
    """Train the expert by self-play. To play with the result, use --out engine/computer/weights."""
    out.mkdir(parents=True, exist_ok=True)
    if points:
        _fit_correction(out, games, seed)
    else:
        _train_networks(out, rounds, seed)
    click.echo(f"Saved in {out}")
