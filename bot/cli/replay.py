"""`sorrybot replay`: animate a record."""

import os
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import click

from bot.cli.jsonl import checked, record_texts
from bot.words.language import language, languages
from bot.words.names import captions
from engine.errors import InvalidInput
from engine.records import read_record
from render.replay import draw_replay


@click.command("replay")
@click.argument("file", type=click.File("rb"))
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="The GIF to write.")
@click.option("--language", "code", type=click.Choice(list(languages())), default="en", show_default=True)
def command(file: BinaryIO, out: Path, code: str) -> None:
    """Animate the record in FILE as a GIF. Of several records, it takes the last that has a move."""
    with suppress(OSError):  # there is no such file yet, or the input is not a file
        if os.path.samestat(os.fstat(file.fileno()), out.stat()):
            raise click.ClickException(f"{out} holds the record, and would be overwritten; choose another --out")
    chosen = None
    for number, line in record_texts(file):
        try:
            record = read_record(checked(line), need_seed=False)
        except InvalidInput as error:
            raise InvalidInput(f"line {number}: {error}") from None
        if record.moves:
            chosen = record
    if chosen is None:
        raise InvalidInput("no card has been played in that record")
    out.write_bytes(draw_replay(chosen, captions(language(code))))
    click.echo(out)
