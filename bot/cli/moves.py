"""`sorrybot moves`: the legal moves of positions."""

import json
from random import Random
from typing import Any, BinaryIO

import click

from bot.cli.jsonl import MAX_POSITION, checked, numbered_lines
from bot.words.language import ENGLISH
from bot.words.plays import label
from engine.computer.players import PLAYERS, Level, ranked
from engine.errors import InvalidInput
from engine.game import View
from engine.notation import Position, read_position, write_pawns


def _describe_moves(position: Position, rank: str | None) -> list[dict[str, Any]]:
    """Return a position's legal moves as JSON values, in the order that the player named by `rank` prefers."""
    moves = position.moves()
    scored = [(move, 0.0) for move in moves]
    if rank and moves:
        view = View(position.rules, position.board, position.turn, (moves[0].card,))
        scored = ranked(PLAYERS[rank], view, moves, Random(position.board))
    described = []
    for move, score in scored:
        entry: dict[str, Any] = {"text": label(ENGLISH, position.rules, move), "pawns": write_pawns(move.after)}
        if rank == Level.EXPERT:
            entry["chance"] = round(score, 4)
        described.append(entry)
    return described


@click.command("moves")
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--rank", type=click.Choice([level.value for level in Level]), help="Put this player's choice first.")
def command(file: BinaryIO, rank: str | None) -> None:
    """List the legal moves of each position in FILE (JSON Lines; standard input by default)."""
    failed = False
    for _, line in numbered_lines(file, MAX_POSITION):
        try:
            click.echo(json.dumps({"moves": _describe_moves(read_position(checked(line)), rank)}))
        except InvalidInput as error:
            click.echo(json.dumps({"error": str(error)}))
            failed = True
    raise SystemExit(int(failed))
