"""`sorrybot board`: draw positions."""

from pathlib import Path
from typing import BinaryIO

import click

from bot.cli.jsonl import MAX_POSITION, checked, numbered_lines
from engine.errors import InvalidInput
from engine.notation import read_position
from render import draw_position


@click.command("board")
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Folder to fill.")
def command(file: BinaryIO, out: Path) -> None:
    """Draw each position in FILE as players would see it: 1.png, 2.png, ..."""
    out.mkdir(parents=True, exist_ok=True)
    failed = False
    for count, (number, line) in enumerate(numbered_lines(file, MAX_POSITION), 1):
        try:
            (out / f"{count}.png").write_bytes(draw_position(read_position(checked(line))))
            click.echo(out / f"{count}.png")
        except InvalidInput as error:
            click.echo(f"Error: line {number}: {error}", err=True)
            failed = True
    raise SystemExit(int(failed))
