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
DRAWN_FOR_ALL = (Pace.FAST, Pace.SLOW)  # the paces at which nobody has to draw


def _tally_bumps(table: Table, move: Move) -> tuple[tuple[int, int, int], ...]:
    """Return the table's count of bumps between people, with those of this move added."""
    bumper = table.seat(move.colour)
    side = table.rules.side(move.colour)
    tally = Counter({(by, victim): times for by, victim, times in table.history.bumps})
    for pawn, _ in move.bumped:
        victim = table.seat(COLOUR_OF[pawn])
        if bumper.user and bumper.present and victim.user and victim.colour not in side:
            tally[bumper.user, victim.user] += 1
    return tuple((by, victim, times) for (by, victim), times in tally.items())


def _drawn(table: Table) -> Table:
    """Return the table with a card drawn, if the player to move has to draw one."""
    game = with_card(table.started)
    return table if game is table.game else replace(table, game=game, step=table.step + 1)


def _played(table: Table, move: Move, by: By) -> Played:
    """Play a move and add it to the history. A winning move finishes the game."""
    game = table.started.play(move)
    past = table.history
    player = None if by is By.COMPUTER else table.player(table.mover.user)
    turn = Turn(move, by, past.hinted, None if player is None else table.players.index(player))
    turns_kept = RECENT if table.options.pace is Pace.SLOW else len(table.seats)
    bumps = _tally_bumps(table, move) if move.bumped else past.bumps
    history = History(past.turns + 1, (*past.recent, turn)[-turns_kept:], tips=past.tips, bumps=bumps)
    table = replace(table, game=game, step=table.step + 1, history=history)
    if game.winner is not None:
        table = replace(table, status=Status.FINISHED)
    return Played(table, (turn,))


def _played_if_forced(table: Table) -> Played:
    """Play a face-up card at once if it has one outcome or none.

    A card in a hand is never played in this way, since that would give the hand away.
    """
    moves = table.started.moves() if table.need is Need.PLAY and not table.rules.by_hand else []
    return _played(table, moves[0], By.FORCED) if len(moves) == 1 else Played(table)


def computer_plays(table: Table, by: By = By.COMPUTER) -> Played:
    """Have the computer draw and play one card, at the level of the seat to move.

    Its random choices do not depend on the deck's seed.
    """
    table = _drawn(table)
    move = choose(PLAYERS[table.mover.level], table.started, Random(table.id + table.step))
    return _played(table, move, by)


def miss_turn(table: Table) -> Played:
    """Count a missed turn, and have the computer play all of it, with any card that a 2 adds."""
    seat = table.mover
    played = Played(table.with_seat(replace(seat, missed=seat.missed + 1)))
    while played.table.open and played.table.started.turn is seat.colour:
        played = played.then(lambda table: computer_plays(table, By.CLOCK))
    return played


def draws_unasked(table: Table, seat: Seat) -> bool:
    """Return whether a seat's cards are drawn automatically, by its person's choice or because of the pace."""
    return seat.preferences.auto_draw or table.options.pace in DRAWN_FOR_ALL


def _drawn_unasked(table: Table) -> Table:
    """Draw for the player to move, if their cards are drawn automatically.

    A card with one outcome is only marked as forced. It is played a moment later, so that it has a board of its own.
    """
    if table.need is not Need.DRAW or not draws_unasked(table, table.mover):
        return table
    table = _drawn(table)
    forced = not table.rules.by_hand and len(table.started.moves()) == 1
    return replace(table, history=replace(table.history, forced=True)) if forced else table


def _automatic_step(table: Table) -> Played:
    """Play a computer's card, or draw a person's and play it if it leaves no choice."""
    if table.awaited:
        return _played_if_forced(_drawn(table))
    return computer_plays(table)


def run_on(table: Table) -> Played:
    """Draw for a player whose cards are drawn automatically. In a slow game, play on to the next real choice."""
    if table.options.pace is not Pace.SLOW:
        return Played(_drawn_unasked(table))
    played = Played(table)
    while table.awaited or table.need is Need.COMPUTER:
        played = played.then(_automatic_step)
        if played.table is table:
            break
        table = played.table
    return played


def play_forced(table: Table) -> Played:
    """Play the only move of a card that was drawn automatically."""
    return _played(table, table.started.moves()[0], By.FORCED)


def _mark_active(table: Table, actor: Actor) -> Table:
    """Note that the player to move has shown up. By playing on, they decline anyone else's vote to end the game."""
    if table.votes.to_end and actor.user not in table.votes.to_end:
        table = replace(table, votes=replace(table.votes, to_end=()))
    player = require_player(table, actor)
    if not player.entered:
        table = table.with_player(replace(player, entered=True))
    return table.with_seat(replace(table.mover, missed=0, seen=table.history.turns + 1))


def draw(table: Table, actor: Actor, step: int | None = None) -> Played:
    """Draw the actor's card, and play it at once if it leaves no choice."""
    require_turn(table, actor, step)
    require(table.need is Need.DRAW, Why.ALREADY_DRAWN, table)
    return _played_if_forced(_drawn(_mark_active(table, actor)))


def set_auto_draw(table: Table, actor: Actor, on: bool) -> Table:
    """Turn automatic drawing on or off for the actor's seat.

    Turning it on when it is their turn to draw counts as making that draw.
    """
    require_open(table)
    require_seat(table, actor)
    if on and table.awaited == actor.user and table.need is Need.DRAW:
        table = _mark_active(table, actor)
    seats = (
        replace(seat, preferences=replace(seat.preferences, auto_draw=on)) if seat.user == actor.user else seat
        for seat in table.seats
    )
    return replace(table, seats=tuple(seats))


def require_card(table: Table, actor: Actor, step: int | None = None) -> None:
    """Refuse unless it is the actor's turn, and they have a card to play."""
    require_turn(table, actor, step)
    require(table.need is not Need.DRAW, Why.DRAW_FIRST, table)


def coded(table: Table, code: str) -> Move:
    """Return the legal play that has this `move_code`, or refuse it as an old button."""
    for move in table.started.plays():
        if move_code(move) == code:
            return move
    raise Refusal(Why.OLD_BUTTON, table)


def play(table: Table, actor: Actor, step: int, code: str) -> Played:
    """Play the move that the actor chose, given by its `move_code`."""
    require_card(table, actor, step)
    return _played(_mark_active(table, actor), coded(table, code), By.PLAYER)


def use_hint(table: Table, actor: Actor) -> Table:
    """Note that the actor has had a hint in this turn, or refuse if hints are not allowed."""
    require_card(table, actor)
    require(not table.may_be_rated, Why.RATED_HINTS, table)
    require(table.options.hints, Why.HINTS_OFF, table)
    return replace(table, history=replace(table.history, hinted=True))
