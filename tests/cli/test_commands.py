import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from PIL import Image

from bot.cli import main
from engine.records import write_record
from tests.support.positions import H, S, line, played

GOOD = line("7", red=[S, 12, "safe3"], yellow=[40, H, S])
ROOT = Path(__file__).parents[2]


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, arguments, input=stdin, catch_exceptions=False)


def answers(result):
    return [json.loads(each) for each in result.stdout.splitlines()]


def record_text(**options):
    record = played(colours=played().colours[::2])
    return json.dumps(write_record(record, "finished", dict.fromkeys(record.colours)), **options)


def test_moves_answers_every_line_and_exits_1_after_a_bad_one():
    result = run("moves", stdin="\n".join([GOOD, "nonsense", "", "x" * 70_000, line("4", red=[S, S, S])]))
    good, bad, long, lost = answers(result)
    assert {"text": "B forward 7", "pawns": {"red": [S, 19, "safe3"], "yellow": [40, H, S]}} in good["moves"]
    assert "not JSON" in bad["error"] and "too long" in long["error"]
    assert (lost, result.exit_code) == ({"moves": []}, 1)


def test_moves_answers_a_line_before_the_next_arrives():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-m", "bot", "moves"], **pipes) as process:
        print(GOOD, file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["moves"]
    assert process.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_moves_reads_files_saved_on_windows(encoding):
    Path("in.jsonl").write_bytes(f"{GOOD}\r\n{GOOD}\r\n".encode(encoding))
    assert answers(run("moves", "in.jsonl")) == answers(run("moves", stdin=GOOD)) * 2


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_ranked_moves_put_the_choice_first(level):
    (answer,) = answers(run("moves", "--rank", level, stdin=line("7", red=["safe3", "safe2", H], yellow=[40, S, S])))
    assert answer["moves"][0]["pawns"]["red"] == [H, H, H]
    (answer,) = answers(run("moves", "--rank", level, stdin=GOOD))
    odds = [move["chance"] for move in answer["moves"] if "chance" in move]
    assert odds == sorted(odds, reverse=True) and bool(odds) == (level == "expert")


def test_board_draws_each_good_position():
    result = run("board", "--out", "a/b", stdin=f"{GOOD}\n{{}}\n{line(None, red=[H, H, H])}")
    assert sorted(path.name for path in Path("a/b").iterdir()) == ["1.png", "3.png"]
    assert Image.open("a/b/1.png").size == (960, 960)
    assert result.exit_code == 1 and 'line 2: "rules" is missing' in result.stderr


def test_simulate_is_seeded_and_gives_intervals():
    options = ["simulate", "--rules", "classic", "--players", "random,normal,easy", "--games", "6", "--seed", "3"]
    one, two = (answers(run(*options, "--json"))[0] for _ in range(2))
    assert (one["games"], sum(one["wins"]), one["wins"], one["cards"]) == (6, 6, two["wins"], two["cards"])
    assert "95% interval" in run(*options).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["simulate", "--players", "easy,genius"], 'unknown player "genius"'),
        (["simulate", "--players", "easy,easy,easy", "--teams"], "teams need four colours"),
        (["export"], "there is no database at sorry.db"),
        (["backup", "copy.db"], "there is no database"),
        (["copy", "old.db"], "Set DATABASE_URL"),
        (["run"], "DISCORD_TOKEN is not set"),
        (["verify", "-"], "holds no record"),
    ],
)
def test_a_mistake_gets_one_line(arguments, cause):
    result = run(*arguments, stdin="")
    assert result.exit_code == 1 and cause in result.stderr and len(result.stderr.splitlines()) == 1
    assert list(Path().iterdir()) == []


def test_verify_accepts_a_record_however_it_is_laid_out_and_names_a_fault():
    assert (
        run("verify", "-", stdin=record_text()).stdout == run("verify", "-", stdin=record_text(indent=2)).stdout != ""
    )
    for text, fault in ((record_text()[:-50], "line 2: not JSON"), ("[" * 5_000_000, "line 2: the line is too long")):
        result = run("verify", "-", stdin=f"{record_text()}\n{text}")
        assert result.exit_code == 1 and fault in result.stderr


def test_replay_writes_a_gif(monkeypatch):
    monkeypatch.setattr("render.replay.FRAMES", 30)
    assert run("replay", "-", "--out", "game.gif", stdin=record_text()).exit_code == 0
    assert Image.open("game.gif").n_frames > 10


def test_replay_does_not_overwrite_its_record():
    Path("game.json").write_text(record_text())
    result = run("replay", "game.json", "--out", "./game.json")
    assert result.exit_code == 1 and "another --out" in result.stderr and Path("game.json").read_text() == record_text()


def test_the_built_wheel_works_outside_the_checkout(tmp_path):
    uv = shutil.which("uv") or pytest.skip("uv is not on PATH, so no wheel can be built")
    subprocess.run([uv, "build", "--quiet", "--wheel", "--out-dir", tmp_path, ROOT], check=True)
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), "site", "zip")
    script = f"""
import asyncio, sys
sys.path.insert(0, "site")
import bot, engine, render
from bot.store.opener import open_database
from bot.words.language import language
from engine.computer.evaluator import shipped_weights
assert all("site" in package.__path__[0] for package in (bot, engine, render))
assert language("es")("easy") != "easy" and shipped_weights("classic")
assert render.draw_position(engine.read_position({GOOD!r}))
async def migrate():
    async with open_database("x.db") as database:
        assert await database.has_table("games")
asyncio.run(migrate())
"""
    subprocess.run([sys.executable, "-c", script], check=True)
    assert {path.name for path in Path("site/render/fonts").glob("*.*")} == {
        path.name for path in (ROOT / "render/fonts").glob("*.*")
    }
