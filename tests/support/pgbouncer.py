"""A throwaway PgBouncer on loopback, in front of the throwaway cluster."""

import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.postgres import PASSWORD, free_port, need


def _make_certificate(folder):
    """Write `server.crt`, which is for 127.0.0.1 and signed by itself, and `server.key`."""
    command = [need(shutil.which("openssl"), "OpenSSL"), "req", "-x509", "-nodes", "-subj", "/CN=throwaway"]
    command += ["-newkey", "rsa:2048", "-keyout", "server.key", "-out", "server.crt"]
    command += ["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "keyUsage=digitalSignature,keyCertSign"]
    subprocess.run(command, check=True, cwd=folder, capture_output=True)


def _wait_until_listening(process, port):
    while True:
        try:
            socket.create_connection(("127.0.0.1", port)).close()
            return
        except ConnectionRefusedError:
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.02)


@contextmanager
def pgbouncer(cluster, url, *, certificate=None, **settings):
    """Yield the address at which a PgBouncer with these settings serves the database at `url`.

    With `certificate`, it insists on TLS, and its certificate is saved at that path.
    """
    program = need(shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin"), "PgBouncer")
    port = free_port()
    settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": ""}
    settings |= {"auth_type": "scram-sha-256", "auth_file": "users"}
    with tempfile.TemporaryDirectory(prefix="sorrybot-pgbouncer-") as name:
        folder = Path(name)
        if certificate:
            _make_certificate(folder)
            shutil.copy(folder / "server.crt", certificate)
            settings["client_tls_sslmode"] = "require"
            settings |= {"client_tls_cert_file": "server.crt", "client_tls_key_file": "server.key"}
        lines = ["[databases]", f"* = host=127.0.0.1 port={cluster.port}", "[pgbouncer]"]
        lines += [f"{setting} = {value}" for setting, value in settings.items()]
        (folder / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        (folder / "users").write_text(f'"sorry" "{PASSWORD}"\n')
        if cluster.user:  # it refuses root, as PostgreSQL does
            for path in (folder, *folder.iterdir()):
                shutil.chown(path, cluster.user)
        command = [program, "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=folder, user=cluster.user, stderr=subprocess.PIPE, text=True) as process:
            try:
                _wait_until_listening(process, port)
                yield url.replace(f":{cluster.port}/", f":{port}/")
            finally:
                process.kill()
