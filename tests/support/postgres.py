"""A throwaway PostgreSQL cluster on loopback."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest

PASSWORD = "throwaway-password"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def find_postgres():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return found and Path(found).resolve().parent


class Cluster:
    def __init__(self, binaries, durable=True):
        self.durable = durable
        self.binaries, self.port = binaries, free_port()
        self.user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None  # it refuses root

    def _run(self, program, *arguments):
        command = [self.binaries / program, *map(str, arguments)]
        env = {**os.environ, "PGPASSWORD": PASSWORD}
        subprocess.run(command, check=True, user=self.user, cwd=self.folder, env=env, stdout=subprocess.DEVNULL)

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="sorrybot-pg-"))
        (self.folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-D", "data", "-U", "sorry", "--pwfile=password", "-A", "password", "-E", "UTF8", "-N")
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        if not self.durable:
            options += " -c fsync=off -c full_page_writes=off -c jit=off"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def stop(self):
        """As a crash would: with no checkpoint, and no goodbye to its clients."""
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def new_database(self, name):
        self._run("createdb", "-h", "127.0.0.1", "-p", self.port, "-U", "sorry", name)
        return f"postgresql://sorry:{PASSWORD}@127.0.0.1:{self.port}/{name}"


def need(found, what):
    """Skip without a program, except in CI, where a skip would hide a missing install step."""
    if not found:
        (pytest.fail if os.environ.get("SORRYBOT_NO_SKIPS") else pytest.skip)(f"{what} is not installed")
    return found


@pytest.fixture(scope="session")
def postgres():
    with Cluster(need(find_postgres(), "PostgreSQL (initdb)"), durable=False) as cluster:
        yield cluster
