"""`sorrybot simulate`: games between computer players."""

import json
import time

import click
from rich import print as rich_print
from rich.table import Table

from engine.computer.matches import interval, play_match
from engine.computer.players import PLAYERS
from engine.notation import one_of
from engine.rules import EDITIONS


@click.command("simulate")
@click.option("--rules", "edition", type=click.Choice(list(EDITIONS)), default="modern", show_default=True)
@click.option("--players", default="expert,normal", show_default=True, help=f"Two to four of: {', '.join(PLAYERS)}.")
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--seed", type=int, default=1, show_default=True)
@click.option("--teams", is_flag=True, help="The first and third players against the second and fourth.")
@click.option("--points", is_flag=True, help="Play from hands of five cards.")
@click.option("--quick", is_flag=True, help="Two pawns each.")
@click.option("--head-start", is_flag=True, help="One pawn each begins on its exit.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
def command(edition: str, players: str, games: int, seed: int, as_json: bool, **variants: bool) -> None:
    """Play computers against each other, with seats rotated, and print their win rates."""
    rules = EDITIONS[edition].with_variants([name for name, on in variants.items() if on])
    names = [name.strip() for name in players.split(",")]
    began = time.perf_counter()
    match = play_match(rules, [one_of("player", name, PLAYERS) for name in names], games, seed)
    seconds = time.perf_counter() - began
    intervals = [interval(wins, games) for wins in match.wins]
    if as_json:
        result = {"games": games, "cards": match.cards, "seconds": round(seconds, 4), "wins": match.wins}
        click.echo(json.dumps(result | {"intervals": [[round(low, 4), round(high, 4)] for low, high in intervals]}))
        return
    table = Table(
        "Player", "Wins", "Rate", "95% interval", caption=f"{games} games, {match.cards} cards, {seconds:.1f} s"
    )
    for name, wins, (low, high) in zip(names, match.wins, intervals, strict=True):
        table.add_row(name, str(wins), f"{wins / games:.1%}", f"{low:.1%} to {high:.1%}")
    rich_print(table)
