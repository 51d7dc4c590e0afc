"""Drawing and playing, by people and by computers."""

from collections import Counter
from dataclasses import replace
from random import Random

from bot.table.refusals import Refusal, Why, require, require_open, require_player, require_seat, require_turn
from bot.table.state import Actor, By, History, Need, Pace, Played, Seat, Status, Table, Turn
from engine.board import COLOUR_OF
from engine.computer.players import PLAYERS, choose
from engine.game import with_card
from engine.moves import Move
from engine.notation import move_code

RECENT = 10  # turns kept with a slow table, for the story under the board; others tell only the last round


def _tally_bumps(table: Table, move: Move) -> tuple[tuple[int, int, int], ...]:
    bumper, side = table.seat(move.colour), table.rules.side(move.colour)
    tally = Counter({(by, victim): times for by, victim, times in table.history.bumps})
    for pawn, _ in move.bumped:
        victim = table.seat(COLOUR_OF[pawn])
        if bumper.user and bumper.present and victim.user and victim.colour not in side:
            tally[bumper.user, victim.user] += 1
    return tuple((by, victim, times) for (by, victim), times in tally.items())


def _drawn(table: Table) -> Table:
    game = with_card(table.started)
    return table if game is table.game else replace(table, game=game, step=table.step + 1)


def _played(table: Table, move: Move, by: By) -> Played:
    game, past, turn = table.started.play(move), table.history, Turn(move, by, table.history.hinted)
    told = RECENT if table.options.pace is Pace.SLOW else len(table.seats)
    bumps = _tally_bumps(table, move) if move.bumped else past.bumps
    history = History(past.turns + 1, (*past.recent, turn)[-told:], tips=past.tips, bumps=bumps)
    table = replace(table, game=game, step=table.step + 1, history=history)
    return Played(table if game.winner is None else replace(table, status=Status.FINISHED), (turn,))


def _played_if_forced(table: Table) -> Played:
    """A face-up card with one outcome or none is played at once. From a hand, that would give it away."""
    moves = table.started.moves() if table.need is Need.PLAY and not table.rules.by_hand else []
    return _played(table, moves[0], By.FORCED) if len(moves) == 1 else Played(table)


def computer_plays(table: Table, by: By = By.COMPUTER) -> Played:
    """One whole card, at the level of the seat to move. Its dice owe nothing to the deck's seed."""
    table = _drawn(table)
    return _played(table, choose(PLAYERS[table.mover.level], table.started, Random(table.id + table.step)), by)


def draws_unasked(table: Table, seat: Seat) -> bool:
    return seat.preferences.auto_draw or table.options.pace in (Pace.FAST, Pace.SLOW)


def _drawn_unasked(table: Table) -> Table:
    """A forced turn then waits for a moment, so that it has a board of its own."""
    if table.need is not Need.DRAW or not draws_unasked(table, table.mover):
        return table
    table = _drawn(table)
    forced = not table.rules.by_hand and len(table.started.moves()) == 1
    return replace(table, history=replace(table.history, forced=True)) if forced else table


def run_on(table: Table) -> Played:
    """After every change, cards are drawn for those who want that. A slow game goes on to the next real choice."""
    if table.options.pace is not Pace.SLOW:
        return Played(_drawn_unasked(table))
    played = Played(table)
    while table.awaited or table.need is Need.COMPUTER:
        played = played.then(lambda t: _played_if_forced(_drawn(t)) if t.awaited else computer_plays(t))
        if played.table is table:
            break
        table = played.table
    return played


def play_forced(table: Table) -> Played:
    return _played(table, table.started.moves()[0], By.FORCED)


def _acting(table: Table, actor: Actor) -> Table:
    """The player to move has shown up. Playing on declines anyone else's wish to end the game."""
    if table.votes.to_end and actor.user not in table.votes.to_end:
        table = replace(table, votes=replace(table.votes, to_end=()))
    if not (player := require_player(table, actor)).entered:
        table = table.with_player(replace(player, entered=True))
    return table.with_seat(replace(table.mover, missed=0, seen=table.history.turns + 1))


def draw(table: Table, actor: Actor, step: int | None = None) -> Played:
    require_turn(table, actor, step)
    require(table.need is Need.DRAW, Why.ALREADY_DRAWN, table)
    return _played_if_forced(_drawn(_acting(table, actor)))


def set_auto_draw(table: Table, actor: Actor, on: bool) -> Table:
    """Turning it on at one's own draw is that draw."""
    require_open(table)
    require_seat(table, actor)
    table = _acting(table, actor) if on and table.awaited == actor.user and table.need is Need.DRAW else table
    seats = (
        replace(s, preferences=replace(s.preferences, auto_draw=on)) if s.user == actor.user else s for s in table.seats
    )
    return replace(table, seats=tuple(seats))


def require_card(table: Table, actor: Actor, step: int | None = None) -> None:
    require_turn(table, actor, step)
    require(table.need is not Need.DRAW, Why.DRAW_FIRST, table)


def coded(table: Table, code: str) -> Move:
    """The legal play that has this `move_code`."""
    for move in table.started.plays():
        if move_code(move) == code:
            return move
    raise Refusal(Why.OLD_BUTTON, table)


def play(table: Table, actor: Actor, step: int, code: str) -> Played:
    require_card(table, actor, step)
    return _played(_acting(table, actor), coded(table, code), By.PLAYER)


def use_hint(table: Table, actor: Actor) -> Table:
    require_card(table, actor)
    require(not table.may_be_rated, Why.RATED_HINTS, table)
    require(table.options.hints, Why.HINTS_OFF, table)
    return replace(table, history=replace(table.history, hinted=True))
