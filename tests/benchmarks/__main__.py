"""Run the benchmarks: `uv run --group peers python -m tests.benchmarks [NAME ...]`."""

import asyncio
import inspect
import os
import platform
import tempfile
import traceback
from contextlib import chdir

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import click

from tests.benchmarks import learning, load, speed, strength, traffic

BENCHMARKS = {
    each.__name__: each
    for each in (
        *(speed.image, speed.cards, speed.decision, speed.leaderboard),
        *(load.fast, load.live, load.busy, load.stored, load.overload, load.memory, load.postgres),
        *(strength.baseline_matches, strength.levels, strength.variants, strength.calibration, strength.luck),
        *(strength.points, strength.taps, traffic.first_boards, traffic.requests),
        *(learning.reviews, learning.puzzles, learning.guessing, learning.stats),
    )
}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(BENCHMARKS)))
def main(names):
    """Run the named benchmarks, or all of them."""
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.platform()}")
    failed = []
    for name in names or BENCHMARKS:
        print(f"\n== {name}: {BENCHMARKS[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            try:
                if inspect.iscoroutine(result := BENCHMARKS[name]()):
                    asyncio.run(result)
            except Exception:
                traceback.print_exc()
                failed.append(name)
    if failed:
        raise click.ClickException(f"these did not finish: {', '.join(failed)}")


if __name__ == "__main__":
    main()
