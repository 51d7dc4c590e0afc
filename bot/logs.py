"""Log lines that carry the game and the interaction, and never a secret."""

import logging
import re
from collections.abc import Iterable
from contextvars import ContextVar

GAME: ContextVar[int | None] = ContextVar("game", default=None)
INTERACTION: ContextVar[int | None] = ContextVar("interaction", default=None)

_TOKEN_IN_PATH = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


def redact(text: str, secrets: Iterable[str]) -> str:
    """Return a text with these secrets, and any interaction's token in a URL, hidden."""
    for secret in filter(None, secrets):
        text = text.replace(secret, "[hidden]")
    return _TOKEN_IN_PATH.sub(r"\1[hidden]", text)


class _Formatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s%(ids)s: %(message)s")
        self._secrets = list(secrets)

    def format(self, record: logging.LogRecord) -> str:
        record.ids = "".join(f" {each.name}={each.get()}" for each in (GAME, INTERACTION) if each.get())
        return redact(super().format(record), self._secrets)


def set_up_logs(level: str, secrets: Iterable[str]) -> None:
    """Send the bot's logs to standard error, from this level up."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(secrets))
    # The libraries stay at warnings: their debug lines hold whole payloads, with tokens and hands.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(level)
