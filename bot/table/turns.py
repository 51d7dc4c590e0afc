"""Drawing and playing, by people and by computers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random

from bot.table.refusals import Why, require, require_turn
from bot.table.state import Actor, By, Pace, Status, Table, Turn
from engine.board import COLOUR_OF
from engine.computer.players import PLAYERS, choose
from engine.game import Game
from engine.moves import Move
from engine.scoring import scores

RECENT = 10  # turns kept with a slow table, for the story under the board; others tell only the last round


def _tally_bumps(table: Table, move: Move) -> tuple[tuple[int, int, int], ...]:
    bumper, side = table.seat(move.colour), table.rules.side(move.colour)
    tally = Counter({(by, victim): times for by, victim, times in table.bumps})
    for pawn, _ in move.bumped:
        victim = table.seat(COLOUR_OF[pawn])
        if bumper.user and bumper.present and victim.user and victim.colour not in side:
            tally[bumper.user, victim.user] += 1
    return tuple((by, victim, times) for (by, victim), times in tally.items())


def _finished(table: Table, game: Game) -> Table:
    winners = game.rules.side(game.turn)
    points = scores(game.rules, game.board, game.turn) if game.rules.points else {}
    for colour in game.colours:
        seat = table.seat(colour)
        table = table.with_seat(seat, wins=seat.wins + (colour in winners), points=seat.points + points.get(colour, 0))
    return replace(table, status=Status.FINISHED, votes_to_end=())


def _drawn(table: Table) -> Table:
    game = table.started
    return table if game.hand else replace(table, game=game.draw(), step=table.step + 1)


def _played(table: Table, move: Move, by: By) -> Table:
    game, turn = table.started.play(move), Turn(move, by, table.hinted)
    told = RECENT if table.options.pace is Pace.SLOW else len(table.seats)
    table = replace(
        table,
        game=game,
        step=table.step + 1,
        turns=table.turns + 1,
        recent=(*table.recent, turn)[-told:],
        unsaved=(*table.unsaved, turn),
        hinted=False,
        bumps=_tally_bumps(table, move) if move.bumped else table.bumps,
    )
    return table if game.winner is None else _finished(table, game)


def _played_if_forced(table: Table) -> Table:
    """A face-up card with one outcome or none is played at once. From a hand, that would give it away."""
    if table.rules.by_hand or table.rules.points:
        return table
    moves = table.started.moves()
    return _played(table, moves[0], By.FORCED) if len(moves) == 1 else table


def computer_plays(table: Table, by: By = By.COMPUTER) -> Table:
    """One whole card, at the level of the seat to move. Its dice owe nothing to the deck's seed."""
    table = _drawn(table)
    return _played(table, choose(PLAYERS[table.mover.level], table.started, Random(table.id + table.step)), by)


def run_on(table: Table, now: float) -> Table:
    """In a slow game, go straight on to the next real choice: draw for people, and play all else."""
    while table.options.pace is Pace.SLOW and table.status is Status.PLAYING and not table.paused:
        step = table.step
        table = _played_if_forced(_drawn(table)) if table.mover.present else computer_plays(table)
        if table.step == step:
            break
        table = table.waiting_from(now)
    return table


def _acting(table: Table, actor: Actor) -> Table:
    """The player to move has shown up. Playing on declines anyone else's wish to end the game."""
    seat = table.mover
    if seat.unconfirmed:
        table = table.with_seat(seat, unconfirmed=False, entrant=actor.user)
    if table.votes_to_end and seat.colour not in table.votes_to_end:
        table = replace(table, votes_to_end=())
    return table.with_seat(table.mover, missed=0, seen=table.turns + 1).waiting_from(actor.now)


def draw(table: Table, actor: Actor, step: int | None = None) -> Table:
    require_turn(table, actor, step)
    require(not table.started.hand, Why.ALREADY_DRAWN, table)
    return run_on(_played_if_forced(_drawn(_acting(table, actor))), actor.now)


def require_card(table: Table, actor: Actor, step: int | None = None) -> None:
    require_turn(table, actor, step)
    require(table.started.hand, Why.DRAW_FIRST, table)


def play(table: Table, actor: Actor, pick: Callable[[Table], Move], step: int | None = None) -> Table:
    """Make the play that `pick` finds among the legal ones. It is asked only once the turn is the actor's."""
    require_card(table, actor, step)
    return run_on(_played(_acting(table, actor), pick(table), By.PLAYER), actor.now)


def use_hint(table: Table, actor: Actor) -> Table:
    require_card(table, actor)
    require(not table.rated, Why.RATED_HINTS, table)
    require(table.options.hints, Why.HINTS_OFF, table)
    return table if table.hinted else replace(table, hinted=True)
