"""Short ways to write positions and games in tests."""

import itertools
import json
from dataclasses import replace
from random import Random

from engine import CLASSIC, MODERN, Colour, Game, read_position, write_pawns
from engine.board import COLOURS
from engine.cards import CARD_BY_TEXT, FULL_DECK, shuffled
from engine.computer.matches import play_out
from engine.computer.players import PLAYERS
from engine.records import Record
from engine.rules import VARIANTS

S, H = "start", "home"
EVERY_RULES = [
    edition.with_variants(chosen)
    for edition in (MODERN, CLASSIC)
    for size in range(len(VARIANTS) + 1)
    for chosen in itertools.combinations(VARIANTS, size)
]


def name_of(rules):
    return "+".join([rules.name, *rules.variants])


def line(card, rules=MODERN, turn="red", **pawns):
    """Yellow waits in Start unless another opponent is given."""
    if len(pawns) == 1:
        pawns["yellow"] = [S] * rules.pawns
    extra = dict.fromkeys(rules.variants, True)
    return json.dumps({"rules": rules.name, **extra, "turn": turn, "card": card, "pawns": pawns})


def position(card, rules=MODERN, turn="red", **pawns):
    return read_position(line(card, rules, turn, **pawns))


def holding(cards, rules=MODERN, turn="red", **pawns):
    """A game in which the player to move holds these cards, given as "7" or "7 11 4"."""
    at = position(None, rules, turn, **pawns)
    game = Game.new(rules, [c for c in COLOURS if c.text in write_pawns(at.board)], first=at.turn, seed="test")
    hands = list(game.hands)
    hands[at.turn] = tuple(CARD_BY_TEXT[card] for card in cards.split())
    return game._replace(board=at.board, hands=tuple(hands))


def scattered(rng, rules):
    """Four colours' pawns, most of them on the track."""
    squares = iter(rng.sample(range(60), 16))
    return {c.text: [next(squares) if rng.random() < 0.75 else S for _ in range(rules.pawns)] for c in COLOURS}


def sorted_pawns(pawns):
    return json.dumps({colour: sorted(map(str, places)) for colour, places in pawns.items()}, sort_keys=True)


def outcomes(moves):
    return sorted(sorted_pawns(write_pawns(move.after)) for move in moves)


def played(rules=MODERN, colours=COLOURS, seed="1", player="normal"):
    """A finished game's record."""
    game = Game.new(rules, colours, first=Colour(colours[0]), seed=seed)
    moves = [move for move, _ in play_out(game, dict.fromkeys(colours, PLAYERS[player]), Random(seed))]
    return Record(rules, tuple(colours), tuple(moves), seed)


def rigged(table, cards, turn="red", top="", **pawns):
    """A table in a position, with these cards in hand, and others on top of the deck."""
    game = holding(cards, table.rules, turn, **pawns)
    first = [CARD_BY_TEXT[card] for card in top.split()]
    pile = bytes([*first, *shuffled(FULL_DECK, "rest", 0)])[: len(FULL_DECK) - sum(map(len, game.hands))]
    return replace(table, game=game._replace(deck=game.deck._replace(pile=pile, discards=b"")), step=table.step + 1)
