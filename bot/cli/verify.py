"""`sorrybot verify`: check records."""

from typing import BinaryIO

import click

from bot.cli.jsonl import checked, record_texts
from engine.cards import seed_hash
from engine.errors import InvalidInput
from engine.records import read_record


@click.command("verify")
@click.argument("file", type=click.File("rb"))
def command(file: BinaryIO) -> None:
    """Check the hash, every card and every move of each record in FILE, up to the first fault."""
    for number, line in record_texts(file):
        try:
            record = read_record(checked(line))
        except InvalidInput as error:
            raise InvalidInput(f"line {number}: {error}") from None
        if record.seed is None:
            shuffle = "the game is unfinished, so its shuffle is secret and was not checked"
        else:
            shuffle = f"every card matches the fingerprint {seed_hash(record.seed)}"
        click.echo(f"line {number}: {len(record.moves)} legal turns; {shuffle}")
