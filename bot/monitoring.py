"""Optional Prometheus metrics and a health check."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.errors import Problem


class Metrics:
    """The events that can be counted. This base class ignores them; `Prometheus` counts them."""

    def interaction_served(self, outcome: str, seconds: float) -> None: ...

    def board_shown(self) -> None: ...

    def discord_failed(self) -> None: ...


class Prometheus(Metrics):
    """Metrics that are counted, and that `page` renders in Prometheus's text format."""

    def __init__(self) -> None:
        try:
            import prometheus_client as client
        except ModuleNotFoundError:
            raise Problem('METRICS_PORT needs the metrics extra: pip install ".[metrics]"') from None
        registry = client.CollectorRegistry()
        client.ProcessCollector(registry=registry)
        self._served = client.Histogram("sorrybot_interaction_seconds", "Time to serve", ["outcome"], registry=registry)
        self._boards = client.Counter("sorrybot_boards", "Boards shown", registry=registry)
        self._failures = client.Counter("sorrybot_discord_failures", "Boards Discord did not take", registry=registry)
        self.page: Callable[[], bytes] = lambda: client.generate_latest(registry)

    def interaction_served(self, outcome: str, seconds: float) -> None:
        self._served.labels(outcome).observe(seconds)

    def board_shown(self) -> None:
        self._boards.inc()

    def discord_failed(self) -> None:
        self._failures.inc()


@asynccontextmanager
async def monitored(
    metrics: Prometheus, find_problem: Callable[[], str | None], host: str, port: int
) -> AsyncIterator[None]:
    """Serve /metrics and /health while the block runs.

    /health gives 200, or 503 with the text that `find_problem` returns.
    """
    from aiohttp import web  # imported late, to save 3 MB in a bot without metrics

    async def page(request: web.Request) -> web.Response:
        return web.Response(body=metrics.page(), content_type="text/plain", charset="utf-8")

    async def health(request: web.Request) -> web.Response:
        problem = find_problem()
        return web.Response(text=f"{problem or 'ok'}\n", status=503 if problem else 200)

    app = web.Application()
    app.add_routes([web.get("/metrics", page), web.get("/health", health)])
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise Problem(f"Cannot serve metrics on {host}:{port}: {error.strerror}") from None
        yield
    finally:
        await runner.cleanup()
