"""PostgreSQL as hosted services offer it: their addresses, their poolers, their certificates, and a silent network."""

import asyncio
import re
import secrets
import socket
import traceback
from contextlib import asynccontextmanager, closing, suppress

import asyncpg
import pytest

from bot.store.database import ALL_SHARDS, NoNetwork, StoreError
from bot.store.opener import open_database
from tests.support.pgbouncer import pgbouncer
from tests.support.postgres import PASSWORD

KEEPALIVES = "keepalives=1&keepalives_idle=31&keepalives_interval=7&keepalives_count=3"


@pytest.fixture
def url(postgres):
    return postgres.new_database(f"hosted_{secrets.token_hex(6)}")


async def start(url):
    """Do with the database what the bot does when it starts."""
    async with open_database(url) as database, database.claim(ALL_SHARDS):
        assert all(await asyncio.gather(*(database.has_table("games") for _ in range(20))))


async def refusal(url):
    """Return why the bot does not start, having checked that it is one line, and that no password shows."""
    with pytest.raises(StoreError) as raised:
        await start(url)
    assert "\n" not in str(raised.value)
    assert PASSWORD not in "".join(traceback.format_exception(raised.value))
    return str(raised.value)


@pytest.mark.parametrize(
    "query",
    [
        "connect_timeout=15",
        "connect_timeout=0",
        KEEPALIVES,
        "keepalives=0&keepalives_idle=30",
        "keepalives_idle=0",
        "sslmode=prefer&channel_binding=prefer",
        "sslmode=disable&channel_binding=disable",
        "pgbouncer=false",
        "supa=base-pooler.x",
    ],
)
async def test_an_address_from_a_hosted_service_starts_the_bot(url, query):
    await start(f"{url}?{query}")


async def test_other_parameters_still_reach_the_server(url):
    query = "application_name=a%26b&connect_timeout=9&options=-c%20lock_timeout%3D7s"
    async with open_database(f"{url}?{query}") as database:
        found = await database.fetch("SELECT current_setting('application_name'), current_setting('lock_timeout')")
    assert found == [("a&b", "7s")]


@pytest.mark.skipif(not hasattr(socket, "TCP_KEEPIDLE"), reason="this system has another name for it")
async def test_keepalives_are_set_on_every_connection(url, monkeypatch):
    connections = []

    async def connect(*arguments, real=asyncpg.connect, **options):
        connections.append(await real(*arguments, **options))
        return connections[-1]

    monkeypatch.setattr(asyncpg, "connect", connect)
    async with open_database(f"{url}?{KEEPALIVES}") as database, database.claim(ALL_SHARDS):
        sockets = [each._transport.get_extra_info("socket") for each in connections if not each.is_closed()]
        assert len(sockets) == 2  # the pool's, and the claim's
        for each in sockets:
            assert each.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
            options = (socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL, socket.TCP_KEEPCNT)
            assert [each.getsockopt(socket.IPPROTO_TCP, option) for option in options] == [31, 7, 3]


async def test_connect_timeout_limits_the_wait_for_a_server(monkeypatch):
    monkeypatch.setattr("bot.store.postgres_address.CONNECT_SECONDS", 600)
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(NoNetwork):
        address = f"postgresql://sorry@127.0.0.1:{silent.getsockname()[1]}/db?connect_timeout=1"
        await asyncio.wait_for(start(address), 30)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("pgbouncer=true&connection_limit=1", "direct or session"),
        (f"connect_timeout={PASSWORD}", "connect_timeout must be a whole number"),
        ("keepalives_idle=-1", "keepalives_idle must be a whole number"),
        ("keepalives_count=99999", "keepalives"),
        ("channel_binding=required", "channel_binding"),
        ("pool_timeout=5", '"pool_timeout".*remove it'),
        ("sslmode=verify-full", "sslrootcert=system"),
        ("sslmode=verify-full&sslrootcert=missing.pem", "sslrootcert"),
        ("sslrootcert=system&sslcert=mine.crt", "sslcert"),
        ("sslmode=require&connect_timeout=5", "rejected SSL"),
        ("ssl=true", "rejected SSL"),
        ("sslmode=require&", "rejected SSL"),
        ("sslmode=no-verify", "sslmode must be one of"),
        (PASSWORD, "not a valid PostgreSQL address"),
    ],
)
async def test_an_address_that_cannot_be_honoured_is_refused_with_its_cause(url, query, cause, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))  # which has no .postgresql/root.crt
    assert re.search(cause, await refusal(f"{url}?{query}"))


@pytest.mark.parametrize(
    "query", ["sslmode=require&channel_binding=require", "channel_binding=require&sslmode=require"]
)
async def test_the_advice_for_channel_binding_works_and_checks_the_server(postgres, url, query, monkeypatch):
    with pgbouncer(postgres, url, certificate="provider.crt") as secure:
        advice = re.search(r"sslmode=\S+", await refusal(f"{secure}?{query}"))[0]
        advised = f"{secure}?{query.replace('channel_binding=require', advice)}"
        assert "sslrootcert" in await refusal(advised)  # the system does not know who signed the certificate
        await start(advised.replace("=system", "=provider.crt"))
        monkeypatch.setenv("SSL_CERT_FILE", "provider.crt")
        await start(advised)
        assert "mismatch" in await refusal(advised.replace("127.0.0.1", "localhost"))


async def test_a_pooler_in_session_mode_works_and_lets_go_of_the_claim(postgres, url):
    with pgbouncer(postgres, url, pool_mode="session") as pooled:
        async with open_database(f"{pooled}?{KEEPALIVES}") as database, database.claim(ALL_SHARDS):
            assert "already running" in await refusal(pooled)
        await start(pooled)


@pytest.mark.parametrize(
    ("settings", "idle_servers"),
    [
        ({"pool_mode": "transaction"}, 0),
        ({"pool_mode": "transaction"}, 5),
        ({"pool_mode": "transaction", "default_pool_size": 1}, 1),
        ({"pool_mode": "transaction", "server_round_robin": 1}, 2),
        ({"pool_mode": "transaction", "server_round_robin": 1}, 3),
        ({"pool_mode": "statement"}, 0),
    ],
)
async def test_a_pooler_that_shares_sessions_is_refused_before_anything_is_stored(
    postgres, url, settings, idle_servers
):
    with pgbouncer(postgres, url, **settings) as pooled:
        others = [await asyncpg.connect(pooled) for _ in range(idle_servers)]
        for statement in ("BEGIN", "COMMIT"):
            for other in others:
                await other.execute(statement)
        for other in others:
            await other.close()
        assert "direct or session" in await refusal(pooled)
        async with open_database(url, write=False, maybe_empty=True) as database:
            assert not await database.has_table("migrations")


@asynccontextmanager
async def relay(port, silent):
    """Yield a port that leads to `port`, and swallows everything while the event `silent` is set."""

    async def forward(reader, writer):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(65536):
                if not silent.is_set():
                    writer.write(data)

    async def serve(client_reader, client_writer):
        server_reader, server_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(forward(client_reader, server_writer), forward(server_reader, client_writer))

    with closing(await asyncio.start_server(serve, "127.0.0.1", 0)) as server:
        yield server.sockets[0].getsockname()[1]


async def test_a_connection_that_goes_silent_is_given_up(postgres, url, monkeypatch):
    await start(url)
    monkeypatch.setattr("bot.store.postgres.COMMAND_SECONDS", 2.0)
    silent = asyncio.Event()
    async with (
        relay(postgres.port, silent) as port,
        open_database(url.replace(f":{postgres.port}/", f":{port}/"), write=False) as database,
    ):

        async def turn():
            async with database.transaction() as sql:
                silent.set()
                await sql.execute("DELETE FROM games")

        playing = asyncio.create_task(turn())
        await asyncio.wait([playing], timeout=30)
        assert playing.done()
        assert isinstance(playing.exception(), StoreError)
        silent.clear()
        assert await database.has_table("games")
