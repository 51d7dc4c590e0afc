"""Write a game's record as JSON, and read one back with every move and card checked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine.board import Board, Colour, unlettered
from engine.cards import CARD_BY_TEXT, seed_hash
from engine.errors import InvalidInput
from engine.game import Game, next_turn, opening_board, wins, with_card
from engine.moves import Move, hand_plays
from engine.notation import (
    COLOUR_BY_TEXT,
    move_code,
    one_of,
    quote,
    read_object,
    read_pawns,
    read_rules,
    required,
    write_pawns,
)
from engine.rules import VARIANTS, Rules

FORMAT = 1
STATUSES = ("lobby", "playing", "finished", "abandoned")


@dataclass(frozen=True, slots=True)
class Record:
    """A game's set-up and its moves so far."""

    rules: Rules
    colours: tuple[Colour, ...]
    moves: tuple[Move, ...]
    seed: str | None = field(repr=False)
    conceded: tuple[Colour, ...] = ()  # who gave the game up, if it was won with nobody Home
    conceded_to: Colour | None = None  # the winner of such a game. If nobody gave it up, its time ran out

    @property
    def winner(self) -> Colour | None:
        return self.moves[-1].colour if self.moves and wins(self.rules, self.moves[-1]) else self.conceded_to

    def replay(self) -> Iterator[tuple[Game, Move]]:
        """Deal the game again from its seed. Gives each move, with the game as its player saw it."""
        if self.seed is None:
            raise InvalidInput("the record has no seed")
        game = Game.new(self.rules, self.colours, first=self.moves[0].colour, seed=self.seed)
        for number, move in enumerate(self.moves, 1):
            game = with_card(game)
            if move.card not in game.hand:
                dealt = ", ".join(card.text for card in game.hand)
                raise InvalidInput(f"turn {number}: the card is {move.card.text}, but the seed deals {dealt}")
            if not move.steps and move not in game.plays():
                raise InvalidInput(f"turn {number}: {move.colour.text} discarded while holding a playable card")
            yield game, move
            game = game.play(move)


def write_record(record: Record, status: str, seats: Mapping[Colour, object]) -> dict[str, Any]:
    """A record as JSON data. The seed is included only once the game is won, since it reveals the deck."""
    winner = record.winner
    data: dict[str, Any] = {"format": FORMAT, "status": status, "rules": record.rules.name}
    data |= dict.fromkeys(record.rules.variants, True)
    data["winner"] = None if winner is None else winner.text
    if record.conceded:
        data["conceded"] = [colour.text for colour in record.conceded]
    elif record.conceded_to is not None:
        data["time_up"] = True
    data["seats"] = {colour.text: seats[colour] for colour in sorted(seats)}
    if record.seed is not None:
        data["seed_hash"] = seed_hash(record.seed)
        if winner is not None:
            data["seed"] = record.seed
    data["turns"] = [
        {"turn": m.colour.text, "card": m.card.text, "move": move_code(m), "pawns": write_pawns(m.after)}
        for m in record.moves
    ]
    return data


def _read_turn(rules: Rules, board: Board, due: Colour | None, turn: object) -> Move:
    """The legal play that one entry of "turns" describes. `due` is whose turn it is, or None on the first."""
    if not isinstance(turn, dict):
        raise InvalidInput(f"expected an object, not {quote(turn)}")
    colour = one_of("turn", required(turn, "turn"), COLOUR_BY_TEXT)
    if due not in (None, colour):
        raise InvalidInput(f"{colour.text} played out of turn")
    card = one_of("card", required(turn, "card"), CARD_BY_TEXT)
    after = read_pawns(rules, required(turn, "pawns"))
    plays = hand_plays(rules, board, colour, [card])
    found = [play for play in plays if play.after == after]
    if not found and "move" not in turn:
        found = [play for play in plays if unlettered(play.after) == unlettered(after)]
    if not found:
        raise InvalidInput(f"no legal play of {colour.text}'s {card.text} leads to that board")
    for play in found:
        if turn.get("move", move_code(play)) == move_code(play):
            return play
    raise InvalidInput(f"the move {quote(turn['move'])} does not lead to that board")


def _read_moves(rules: Rules, colours: Sequence[Colour], turns: object) -> tuple[Move, ...]:
    if not isinstance(turns, list):
        raise InvalidInput(f'"turns" must be a list, not {quote(turns)}')
    moves: list[Move] = []
    for number, turn in enumerate(turns, 1):
        try:
            if not moves:
                moves.append(_read_turn(rules, opening_board(rules, colours), None, turn))
                if moves[0].colour not in colours:
                    raise InvalidInput(f"{moves[0].colour.text} has no seat")
            elif wins(rules, moves[-1]):
                raise InvalidInput("the game was already won")
            else:
                moves.append(_read_turn(rules, moves[-1].after, next_turn(rules, moves[-1]), turn))
        except InvalidInput as error:
            raise InvalidInput(f"turn {number}: {error}") from None
    return tuple(moves)


def _colours_if_unfinished(record: Record, how: str) -> dict[str, Colour]:
    """The seated colours by name, for a game that ended early. Raises `InvalidInput` if it cannot have."""
    if record.winner is not None or not record.moves:
        raise InvalidInput(f"only a game that has begun, and has not been won, can {how}")
    return {colour.text: colour for colour in record.colours}


def _with_concession(record: Record, data: Mapping[str, Any]) -> Record:
    if not isinstance(listed := data["conceded"], list) or not listed:
        raise InvalidInput(f'"conceded" must list one colour or more, not {quote(listed)}')
    seated = _colours_if_unfinished(record, "be conceded")
    conceded = tuple(one_of("conceding colour", name, seated) for name in listed)
    winner = one_of("winner", required(data, "winner"), seated)
    if set(conceded) & set(record.rules.side(winner)):
        raise InvalidInput(f"{winner.text} is given as the winner, but its side conceded")
    return replace(record, conceded=conceded, conceded_to=winner)


def _with_time_up(record: Record, data: Mapping[str, Any]) -> Record:
    """The record with the winner of a game whose time ran out.

    The winner need not be the nearest to Home, since a record does not say who had dropped out.
    """
    if data["time_up"] is not True:
        raise InvalidInput(f'"time_up" must be true or left out, not {quote(data["time_up"])}')
    seated = _colours_if_unfinished(record, "run out of time")
    return replace(record, conceded_to=one_of("winner", required(data, "winner"), seated))


def read_record(line: str, *, need_seed: bool = True) -> Record:
    """Read a record, or raise `InvalidInput` at its first fault. A finished game must prove its shuffle."""
    data = read_object(line)
    if required(data, "format") != FORMAT or type(data["format"]) is not int:
        raise InvalidInput(f"unknown format {quote(data['format'])}: this version reads format {FORMAT}")
    status = one_of("status", required(data, "status"), {status: status for status in STATUSES})
    rules = read_rules(data, VARIANTS)
    seats = required(data, "seats")
    seed = data.get("seed")
    if not isinstance(seats, dict):
        raise InvalidInput(f'"seats" must be an object, not {quote(seats)}')
    if seed is not None:
        if not isinstance(seed, str) or not seed.isascii() or len(seed) > 256:
            raise InvalidInput('"seed" must be ASCII text of up to 256 characters')
        if seed_hash(seed) != required(data, "seed_hash"):
            raise InvalidInput("the seed does not match the hash that was published at the start")
    colours = tuple(sorted(one_of("colour", name, COLOUR_BY_TEXT) for name in seats))
    record = Record(rules, colours, _read_moves(rules, colours, required(data, "turns")), seed)
    record = _with_concession(record, data) if "conceded" in data else record
    record = _with_time_up(record, data) if "time_up" in data else record
    if seed is not None and record.moves:
        for _ in record.replay():  # replaying checks each card against the seed
            pass
    winner = None if record.winner is None else record.winner.text
    if data.get("winner") != winner:
        raise InvalidInput(f"the winner is given as {quote(data.get('winner'))}, but is {quote(winner)}")
    if (status == "finished") != (winner is not None):
        raise InvalidInput(f"the status is {status}, but {winner or 'nobody'} has won")
    if need_seed and status == "finished" and seed is None:
        raise InvalidInput('"seed" is missing, so the shuffle cannot be checked')
    return record
