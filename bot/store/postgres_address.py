"""Read a PostgreSQL address as hosted services write it.

They write for libpq. asyncpg knows only some of libpq's parameters, and sends the rest to the server as settings,
which refuses them. Those are taken out here, and either honoured or refused with the reason. No message quotes a
value, since it could be a piece of a password.
"""

import re
import socket
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from bot.store.database import StoreError

CONNECT_SECONDS = 5.0  # unless the address has a connect_timeout

NOT_AN_ADDRESS = "DATABASE_URL is not a valid PostgreSQL address (percent-encode signs in the password)"
NEEDS_SESSION = (
    "DATABASE_URL leads to a pooler in transaction mode: sorrybot needs a direct or session connection, "
    "so use the address that your provider gives for one"
)
NO_CHANNEL_BINDING = (
    "the PostgreSQL driver cannot honour channel_binding=require: in DATABASE_URL, replace it with "
    "sslmode=verify-full&sslrootcert=system (or, for system, the path of your provider's CA certificate)"
)

# Each parameter's TCP option, or None where this system lacks it. TCP_KEEPALIVE is macOS's name for TCP_KEEPIDLE.
_KEEPALIVE_OPTIONS: dict[str, int | None] = {
    "keepalives_idle": getattr(socket, "TCP_KEEPIDLE", getattr(socket, "TCP_KEEPALIVE", None)),
    "keepalives_interval": getattr(socket, "TCP_KEEPINTVL", None),
    "keepalives_count": getattr(socket, "TCP_KEEPCNT", None),
}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
# asyncpg ignores these when it uses the system's certificates.
_OWN_TLS_SETTINGS = ("sslcert", "sslkey", "sslcrl", "ssl_min_protocol_version", "ssl_max_protocol_version")


@dataclass(frozen=True)
class Address:
    """A PostgreSQL address, split into what asyncpg can read and what it must be told in other ways."""

    url: str = field(repr=False)
    connect_seconds: float
    trust_system: bool  # whether to check the server's name and certificate against the system's authorities
    keepalives: dict[int, int] | None  # values by TCP option, or None if keepalives are not asked for


def _take_number(parameters: dict[str, str], name: str, default: int = 0) -> int:
    """Remove a parameter, and return it as a number."""
    text = parameters.pop(name, str(default))
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise StoreError(f"in DATABASE_URL, {name} must be a whole number, 0 or more")
    return int(text)


def _take_keepalives(parameters: dict[str, str]) -> dict[int, int] | None:
    """Remove the keepalive parameters, and return their values by TCP option. As in libpq, 0 is the system's value."""
    tuned = any(name in parameters for name in _KEEPALIVE_OPTIONS)
    wanted = _take_number(parameters, "keepalives", default=int(tuned))
    options = {}
    for name, option in _KEEPALIVE_OPTIONS.items():
        value = _take_number(parameters, name)
        if value and option is not None:
            options[option] = value
    return options if wanted else None


def _take_trust_system(parameters: dict[str, str]) -> bool:
    """Remove sslrootcert=system, which asyncpg would take for the name of a file, and return whether it was there."""
    root = parameters.get("sslrootcert")
    if root != "system":
        if root and parameters.get("sslmode") != "disable" and not Path(root).exists():
            raise StoreError("in DATABASE_URL, sslrootcert names a file that does not exist")
        return False
    for name in _OWN_TLS_SETTINGS:
        if name in parameters:
            raise StoreError(f"in DATABASE_URL, {name} needs sslrootcert to be the path of a CA certificate")
    del parameters["sslrootcert"]
    return True


def parse_address(url: str) -> Address:
    """Return what a postgresql:// address asks for, or raise `StoreError` if that cannot be done."""
    try:
        parameters = dict(parse_qsl(urlsplit(url).query.strip("&"), strict_parsing=True))
    except ValueError:
        raise StoreError(NOT_AN_ADDRESS) from None
    if parameters.pop("pgbouncer", "false").lower() != "false":
        raise StoreError(f"{NEEDS_SESSION}, without pgbouncer=true")
    if parameters.pop("channel_binding", "prefer") not in ("prefer", "disable"):
        raise StoreError(NO_CHANNEL_BINDING)
    parameters.pop("supa", None)  # a label on Supabase's addresses, which asks for nothing
    if parameters.get("ssl") == "true":  # JDBC's spelling, which libpq reads too
        del parameters["ssl"]
        parameters.setdefault("sslmode", "require")
    if parameters.get("sslmode", "prefer") not in _SSL_MODES:
        raise StoreError(f"in DATABASE_URL, sslmode must be one of {', '.join(_SSL_MODES)}")
    # To libpq, 0 is no limit. The bot never waits without one, or a silent server would freeze it.
    connect_seconds = _take_number(parameters, "connect_timeout") or CONNECT_SECONDS
    trust_system = _take_trust_system(parameters)
    keepalives = _take_keepalives(parameters)
    without_query = url.partition("?")[0]
    return Address(f"{without_query}?{urlencode(parameters)}", connect_seconds, trust_system, keepalives)
