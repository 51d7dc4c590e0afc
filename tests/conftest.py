import gc
import os
import random
import secrets

import pytest

from bot.config import Config
from tests.support.club import Club

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of some sixty bots that the tests start compiles discord.py
pytest_plugins = ["tests.support.postgres"]


def pytest_collection_finish():
    """Spare the garbage collector all that has been imported and collected, as the running bot does."""
    gc.freeze()
    gc.set_threshold(10_000, 5, 5)


@pytest.fixture(autouse=True)
def no_settings_from_outside(monkeypatch, tmp_path):
    """A developer's own token and database must never reach a test."""
    for name in Config.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def seeded_luck(monkeypatch, request):
    """Shuffles, colours and lots are the same in every run of a test, until SORRYBOT_LUCK says otherwise."""
    seeded = random.Random(os.environ.get("SORRYBOT_LUCK", "") + request.node.nodeid)
    for name in ("random", "getrandbits", "randbytes"):
        monkeypatch.setattr(random.SystemRandom, name, getattr(seeded, name))


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "sorry.db")
    return request.getfixturevalue("postgres").new_database(f"test_{secrets.token_hex(6)}")


@pytest.fixture
async def club(tmp_path):
    async with Club(str(tmp_path / "sorry.db")) as opened:
        yield opened
