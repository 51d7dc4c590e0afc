"""Seeded luck: shuffles, colours and lots that are the same in every run, until SORRYBOT_LUCK says otherwise.

As a script, this is `sorrybot` with such luck: `python luck.py demo`.
"""

import os
import random


def seeded_methods(name):
    """What to put in place of `SystemRandom`'s own methods, from which `secrets` draws too."""
    seeded = random.Random(os.environ.get("SORRYBOT_LUCK", "") + name)
    return {method: getattr(seeded, method) for method in ("random", "getrandbits", "randbytes")}


if __name__ == "__main__":
    from bot.cli import main

    for method, seeded in seeded_methods(os.environ.get("PYTEST_CURRENT_TEST", "")).items():
        setattr(random.SystemRandom, method, seeded)
    main()
