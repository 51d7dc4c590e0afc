import logging
import re
from pathlib import Path

import pytest

from bot.config import Config, load_config
from bot.errors import Problem
from bot.logs import GAME, set_up_logs


def load(text, encoding="utf-8"):
    Path(".env").write_bytes(text.encode(encoding))
    return load_config()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows(encoding):
    text = 'DISCORD_TOKEN = " a.b-c " \r\n\r\n# año\r\n  database_url="C:\\new\\año.db"\r\n'
    text += "SHARD_COUNT='4'\r\nSHARD_IDS=0-1, 3"
    settings = load(text, encoding)
    assert (settings.token, settings.database_url, settings.shard_ids) == ("a.b-c", "C:\\new\\año.db", (0, 1, 3))


@pytest.mark.parametrize(
    ("text", "encoding", "path"),
    [
        ("DATABASE_URL=ÅÄÖ/ß.db", "cp1252", "ÅÄÖ/ß.db"),
        ("# 日本語のコメント\nDATABASE_URL=a.db", "shift_jis", "a.db"),
        ("", "utf-8", "sorry.db"),
    ],
)
def test_odd_text_does_not_keep_a_file_from_opening(text, encoding, path):
    assert load(text, encoding).database_url == path


@pytest.mark.parametrize("path", ["皇盯姑逗", "año.db", "игры.db", "ゲーム.db", "🎲.db"])
def test_valid_utf_8_is_never_taken_for_anything_else(path):
    assert load(f"DISCORD_TOKEN=abc.def\nDATABASE_URL={path}\n").database_url == path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_an_empty_file_draws_no_warning(encoding, caplog):
    assert load("", encoding) == Config()
    assert not caplog.records


def test_a_setting_that_powershell_appended_in_utf_16_is_not_passed_over():
    Path(".env").write_bytes(b"DISCORD_TOKEN=abc.def\r\n" + "DATABASE_URL=other.db".encode("utf-16-le"))
    with pytest.raises(Problem, match="save it as UTF-8"):
        load_config()


def test_the_environment_wins_over_the_file(monkeypatch):
    monkeypatch.setenv("COMPUTER_PAUSE", '"2"')
    assert load("COMPUTER_PAUSE=5\nOTHER_PROGRAM=1").computer_pause == 2


def test_the_example_explains_every_setting_and_gives_the_defaults():
    example = (Path(__file__).parents[2] / ".env.example").read_text("utf-8")
    assert set(re.findall(r"^(\w+)=", example, re.MULTILINE)) == {name.upper() for name in Config.model_fields}
    assert load(example) == Config()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("COMPUTER_PAUSE=soon", "COMPUTER_PAUSE"),
        ("COMPUTER_PAUSE=nan", "COMPUTER_PAUSE"),
        ("SHARD_IDS=1", "needs a SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=2", "needs a SHARD_COUNT"),
        ("SHARD_COUNT=2\nSHARD_IDS=1-0", "SHARD_IDS"),
        ("DATABASE_URL=mysql://me:hush@host/db", "DATABASE_URL"),
        ("DATABASE_URL=host=db password=hush", "DATABASE_URL"),
        ("DATABASE_URL=Server=db;Password=hush", "DATABASE_URL"),
        ("DATABASE_URL=postgresql:me:hush@db", "DATABASE_URL"),
        ("PRIVACY_URL=example.org", "PRIVACY_URL"),
        ("DISCORD_TOKEN=hush hush", "DISCORD_TOKEN"),
        ('\n\nDISCORD_TOKEN="hush', "line 3"),
        ("hush", "line 1"),
        pytest.param("#" * 70_000, "larger than", id="huge"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_shown(text, cause):
    with pytest.raises(Problem, match=cause) as problem:
        load(text)
    assert "hush" not in str(problem.value)


def test_logs_carry_ids_and_no_secret(capsys, monkeypatch):
    monkeypatch.setattr(logging.root, "handlers", [])
    settings = load("DISCORD_TOKEN=hush1\nDATABASE_URL=postgresql://me:hush%402@host/db")
    set_up_logs("INFO", settings.secrets)
    game = GAME.set(42)
    logging.getLogger("bot.test").error("hush1 /webhooks/1/hush3/messages", exc_info=ValueError("hush@2 hush%402"))
    GAME.reset(game)
    logged = capsys.readouterr().err
    assert "game=42" in logged and "ValueError" in logged and "hush" not in logged + repr(settings)
