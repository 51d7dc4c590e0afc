"""The process's settings, from the environment or a `.env` file."""

import logging
import os
import re
from collections.abc import Mapping
from io import StringIO
from pathlib import Path
from typing import Any, Literal, Self
from urllib.parse import unquote

from dotenv.parser import parse_stream
from pydantic import BaseModel, Field, SecretStr, ValidationError, field_validator, model_validator

from bot.errors import Problem

MAX_ENV_BYTES = 64 * 1024
MAX_SHARDS = 100_000
POSTGRES = ("postgresql://", "postgres://")


def sqlite_path(url: str) -> Path | None:
    """Return the file that a DATABASE_URL names, or None for PostgreSQL."""
    if url.startswith(POSTGRES):
        return None
    try:
        return Path(url.removeprefix("sqlite:///")).expanduser()
    except RuntimeError:
        raise Problem(f"Cannot find the home folder in {url}. Give the file's whole path.") from None


class Config(BaseModel, hide_input_in_errors=True):
    """The validated settings. Each field is read from the variable of the same name in capitals."""

    discord_token: SecretStr | None = None
    database_url: str = Field("sorry.db", repr=False)
    computer_pause: float = Field(1.0, ge=0, le=60)
    shard_count: int | None = Field(None, ge=1, le=MAX_SHARDS)
    shard_ids: tuple[int, ...] | None = None
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    contact: str | None = Field(None, max_length=200)
    privacy_url: str | None = Field(None, max_length=300)

    @model_validator(mode="before")
    @classmethod
    def _strip_quotes(cls, values: dict[str, Any]) -> dict[str, Any]:
        """Strip the quotes and spaces that Docker's --env-file and Windows' `set` leave in, and drop empty values."""
        tidied = {name: str(value).strip().strip("\"'“”‘’").strip() for name, value in values.items()}
        return {name: value.upper() if name == "log_level" else value for name, value in tidied.items() if value}

    @field_validator("discord_token")
    @classmethod
    def _check_token(cls, token: SecretStr) -> SecretStr:
        if token and not re.fullmatch(r"[\w.-]+", token.get_secret_value(), re.ASCII):
            raise ValueError("it holds a space or a sign that no token has; copy it again")
        return token

    @field_validator("database_url")
    @classmethod
    def _check_database_url(cls, url: str) -> str:
        # Any other address or connection string would be taken for the name of a file.
        keywords = r"(^|[\s;])(host|hostaddr|server|port|dbname|database|user|password|service)\s*="
        other = re.search(rf"://|^(postgres|postgresql|sqlite):|{keywords}", url, re.IGNORECASE)
        if (other and not url.startswith((*POSTGRES, "sqlite:///"))) or url.endswith((":memory:", ":///")):
            raise ValueError("use a file path, sqlite:///path or postgresql://…")
        return url

    @field_validator("privacy_url")
    @classmethod
    def _check_privacy_url(cls, url: str) -> str:
        if not re.fullmatch(r"https?://[^\s<>]+", url, re.IGNORECASE):
            raise ValueError("give the whole address of the page, starting with https://")
        return url

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _parse_shard_ids(cls, text: str | None) -> list[int] | None:
        """Parse a list of shards, such as "0,1" or "0-3"."""
        if text is None:
            return None
        spans = [re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part) for part in re.split(r"[\s,]+", text.strip("[], "))]
        ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in spans if span]
        if len(ranges) < len(spans) or not all(ranges):
            raise ValueError("list shard numbers or ranges, such as 0,1 or 0-3")
        return sorted(set().union(*ranges))

    @model_validator(mode="after")
    def _check_shards(self) -> Self:
        if self.shard_ids and (self.shard_count is None or max(self.shard_ids) >= self.shard_count):
            raise ValueError("SHARD_IDS needs a SHARD_COUNT that is larger than each of them")
        return self

    @property
    def token(self) -> str:
        """The bot's Discord token. Reading it raises `Problem` if it is not set."""
        if self.discord_token is None:
            raise Problem("DISCORD_TOKEN is not set. Copy .env.example to .env and put the bot's token in it.")
        return self.discord_token.get_secret_value()

    @property
    def secrets(self) -> list[str]:
        """The token and the database's password, which must never be printed."""
        passwords = re.findall(r"://[^:/]*:(.+)@", self.database_url)
        passwords += re.findall("password=([^&]+)", self.database_url)
        tokens = [self.token] if self.discord_token else []
        return [*tokens, *passwords, *map(unquote, passwords)]


def _settings_in(variables: Mapping[str, str | None]) -> dict[str, str]:
    """Return the variables that are settings and are not empty, by their field names."""
    return {name.lower(): value for name, value in variables.items() if value and name.lower() in Config.model_fields}


def _decode(data: bytes) -> str:
    """Return a file's text, by its byte-order mark, or else in the first encoding of a fixed list that fits."""
    from bs4.dammit import UnicodeDammit  # only here: it takes megabytes, and worker processes read no settings

    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns that an empty file cannot be decoded
    # Any bytes fit Latin-1, so the library never goes on to guess.
    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup or ""


def _read_env_file(path: Path) -> dict[str, str]:
    """Return the settings in a `.env` file, in any common encoding. A missing file has none."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_ENV_BYTES + 1)
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise Problem(f"Cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_ENV_BYTES:
        raise Problem(f"{path} is larger than {MAX_ENV_BYTES // 1024} kB, so it cannot be a settings file")
    text = _decode(data)
    if "\0" in text:
        raise Problem(f"{path} is not plain text throughout: save it as UTF-8")
    values: dict[str, str] = {}
    # Backslashes are doubled within double quotes, so that "C:\new\sorry.db" stays a path.
    text = re.sub(r'"[^"\r\n]*"', lambda quoted: quoted[0].replace("\\", "\\\\"), text)
    for line in parse_stream(StringIO(text, newline=None)):
        if line.error or (line.key and line.value is None):
            blank = re.match(r"\s*", line.original.string)
            number = line.original.line + (blank[0].count("\n") if blank else 0)
            raise Problem(f"{path}, line {number}: expected NAME=value")
        values |= _settings_in({line.key or "": line.value})
    return values


def load_config(path: Path = Path(".env")) -> Config:
    """Return the settings from a `.env` file and the environment, or raise `Problem` for the first bad one."""
    values = _read_env_file(path) | _settings_in(os.environ)  # the environment wins
    try:
        return Config.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        name = f"{str(first['loc'][0]).upper()}: " if first["loc"] else ""
        raise Problem(f"Bad setting. {name}{first['msg'].removeprefix('Value error, ')}") from None
