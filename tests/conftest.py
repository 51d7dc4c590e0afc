import gc
import os
import random
import secrets

import pytest

from bot.config import Config
from bot.services.worker import WorkerProcess
from tests.support.club import Club
from tests.support.luck import seeded_methods

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each of some sixty bots that the tests start compiles discord.py
pytest_plugins = ["tests.support.postgres"]


def pytest_configure():
    """Keep each worker to one core. Waking SQLite's thread on another makes a test about 50% slower."""
    worker = os.environ.get("PYTEST_XDIST_WORKER")
    if worker and hasattr(os, "sched_setaffinity"):
        cores = sorted(os.sched_getaffinity(0))
        os.sched_setaffinity(0, {cores[int(worker.removeprefix("gw")) % len(cores)]})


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
    for method, seeded in seeded_methods(request.node.nodeid).items():
        monkeypatch.setattr(random.SystemRandom, method, seeded)


@pytest.fixture(autouse=True)
def heavy_work_at_full_priority(monkeypatch):
    """Give replays and puzzle searches full priority, or a busy test on the same core would starve them."""
    monkeypatch.setitem(WorkerProcess.__init__.__kwdefaults__, "niceness", 0)


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "sorry.db")
    return request.getfixturevalue("postgres").new_database(f"test_{secrets.token_hex(6)}")


@pytest.fixture
async def club(tmp_path):
    async with Club(str(tmp_path / "sorry.db")) as opened:
        yield opened
