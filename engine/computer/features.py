"""Turn a batch of positions into the arrays of numbers that the network reads.

Every position is first turned so that the player to move sits on red's side. The batch is the last
axis of the working arrays, because numpy reduces over short leading axes far faster.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.board import (
    ABSENT,
    COLOUR_OF,
    COLOURS,
    DISTANCE,
    HOME,
    JOURNEY,
    PLACES,
    SAFETY,
    SIDE,
    START,
    TRACK,
    Colour,
    places_of,
)
from engine.cards import CARDS, FULL_DECK, Card
from engine.computer.solitaire import SPOT, SPOTS
from engine.moves import count_out, counts
from engine.rules import Rules

Floats: TypeAlias = NDArray[np.float32]
Ints: TypeAlias = NDArray[np.intp]

MEASURES = 22  # the length of `measures` in `features`
PER_COLOUR = SPOTS + MEASURES  # inputs for each colour: its pawns at each distance from Home, then the measures
SHARED = len(CARDS) + 2  # inputs for the whole position: each card's odds, the cards left, and whether in teams

_IN_DECK = np.array([FULL_DECK.count(card) for card in CARDS])
_ELEVEN = CARDS.index(Card.ELEVEN)
_SORRY = CARDS.index(Card.SORRY)
_COLOUR_OFFSET = np.array(COLOUR_OF)[:, None] * PLACES  # where each pawn's colour begins in a flat table
_SEATS = np.arange(4)
_DISTANCE = np.array(DISTANCE, np.float32) / JOURNEY
# _BITS[mask] unpacks a bit mask of cards into a 0 or 1 for each card.
_BITS = ((np.arange(1 << len(CARDS))[:, None] >> np.arange(len(CARDS))) & 1).astype(np.float32)
_OTHERS = ~np.eye(4, dtype=bool)[:, :, None]  # whether two seats are opponents, without teams
_OTHER_TEAM = ((_SEATS[:, None] + _SEATS) % 2 == 1)[:, :, None]  # whether two seats are opponents, in teams
# _ROTATED[colour, place] is that place once the board is rotated to put the colour on red's side.
_ROTATED = np.array(
    [
        [(place - SIDE * turn) % TRACK for place in range(TRACK)]
        + [TRACK + (n - SAFETY * turn) % (4 * SAFETY) for n in range(4 * SAFETY)]
        + [HOME, START, ABSENT]
        for turn in range(4)
    ]
)


class Features(NamedTuple):
    """The network's inputs for a batch of positions. The comments give each array's axes.

    A seat is a colour counted clockwise from the player to move, who is seat 0.
    """

    colours: Floats  # position, seat, PER_COLOUR
    shared: Floats  # position, SHARED
    present: NDArray[np.bool_]  # position, seat
    turn: Ints  # the colour in seat 0

    def by_colour(self, by_seat: Floats) -> Floats:
        """Reorder each position's four values from seat order to colour order."""
        return np.take_along_axis(by_seat, (np.arange(4) - self.turn[:, None]) % 4, axis=1)

    def by_seat(self, by_colour: Floats) -> Floats:
        """Reorder each position's four values from colour order to seat order."""
        return np.take_along_axis(by_colour, (np.arange(4) + self.turn[:, None]) % 4, axis=1)


def context(rules: Rules, turn: Colour, discards: Sequence[int]) -> bytes:
    """The bytes that follow the board in a row for `features`: who moves, whether in teams, and the discards."""
    seen = discards if len(discards) < len(FULL_DECK) else ()
    return bytes((turn, rules.teams, *seen)).ljust(2 + len(FULL_DECK), b"\0")


@cache
def _reach(edition: Rules) -> tuple[NDArray[np.uint16], Floats]:
    """Two tables for a lone pawn at each place: the cards that hit each square (a bit each), and their gains.

    A gain is a share of the whole journey, or -1 where the card cannot be played.
    """
    hits = np.zeros((4, PLACES, PLACES), np.uint16)
    gains = np.full((4, PLACES, len(CARDS)), -1, np.float32)
    for colour in COLOURS:
        for place in places_of(colour):
            for index, card in enumerate(CARDS):
                for squares in range(1, 8) if card is Card.SEVEN else counts(edition, card):
                    if (step := count_out(edition, card, 4 * colour, place, squares)) is None:
                        continue
                    landing = step.landing
                    end = step.end
                    if landing < TRACK:
                        hits[colour, place, landing : end + 1] |= 1 << index
                    gain = _DISTANCE[colour, place] - _DISTANCE[colour, end]
                    gains[colour, place, index] = max(gains[colour, place, index], gain)
    return hits.ravel(), gains.reshape(4 * PLACES, -1)


def _bump_risks(edition: Rules, places: Ints, hostile: NDArray[np.bool_], odds: Floats) -> list[Floats]:
    """Each pawn's chance of being in reach of a card: anyone's, and the player to move's."""
    pairs = _reach(edition)[0].take(((_COLOUR_OFFSET + places) * PLACES)[:, None] + places)
    by_colour = np.bitwise_or.reduce(pairs.reshape(4, 4, 4, 4, -1), axis=1) * hostile[:, :, None]
    masks = (np.bitwise_or.reduce(by_colour, axis=0), by_colour[0])
    return [np.einsum("spnc,nc->spn", _BITS.take(mask, axis=0), odds) for mask in masks]


def _race(solitaire: Floats, spots: Ints, rivals: NDArray[np.bool_], exposure: Floats) -> list[Floats]:
    """Measures of how each colour stands in a pure race, by its three rearmost pawns, and what bumps may cost."""
    order = np.argsort(spots, axis=1)[:, 1:]
    rear = np.take_along_axis(spots, order, axis=1)
    risks = np.take_along_axis(exposure, order, axis=1)
    a, b, c = rear.transpose(1, 0, 2)  # the spots of the three rearmost pawns
    start = SPOTS - 1
    turns = solitaire[a, b, c]
    if_bumped = np.stack([solitaire[start, b, c], solitaire[a, start, c], solitaire[a, b, start]], axis=1)
    at_risk = (risks * (if_bumped - turns[:, None])).sum(axis=1)
    best_rival = np.where(rivals, turns, np.float32(99)).min(axis=1)
    lead = (best_rival - turns) / np.sqrt(best_rival + turns + 1)
    return [turns / 10, np.log1p(turns) - 2, at_risk / 2, lead, np.tanh(lead)]


def features(edition: Rules, solitaire: Floats, rows: Sequence[bytes]) -> Features:
    """The network's inputs for rows that are each a board followed by its `context`.

    `solitaire` is the table of turns to get Home unopposed, from `solitaire.as_cube`.
    """
    size = len(rows)
    raw = np.frombuffer(b"".join(rows), np.uint8).reshape(size, -1)
    turn = raw[:, 16].astype(np.intp)
    teams = raw[:, 17] > 0
    seen = np.bincount((raw[:, 18:] + 16 * np.arange(size)[:, None]).ravel(), minlength=16 * size)
    unseen = (_IN_DECK - seen.reshape(size, 16)[:, CARDS]).astype(np.float32)
    odds = unseen / unseen.sum(axis=1, keepdims=True)
    places = _ROTATED[turn, raw[np.arange(size), (np.arange(16)[:, None] + 4 * turn) % 16]]
    own = places.reshape(4, 4, size)
    present = own[:, 0] != ABSENT
    hostile = np.where(teams, _OTHER_TEAM, _OTHERS)  # seat, other seat, position

    distance = _DISTANCE.take(_COLOUR_OFFSET + places).reshape(4, 4, size)
    on_track = own < TRACK
    waiting = (own == START).any(axis=1)
    at_stake = (1 - distance) * on_track
    risk_from_anyone, risk_from_mover = _bump_risks(edition, places, hostile, odds)

    # Where a Sorry! or an 11 could put a pawn: on an opponent's square, seen from one's own Home.
    distance_from_square = _DISTANCE.take(places, axis=1).reshape(4, 4, 4, size)
    reachable = hostile[:, :, None] & on_track
    nearest = np.where(reachable, distance_from_square, 1).min(axis=(1, 2))
    farthest = (distance_from_square * reachable).max(axis=(1, 2))
    rivals_in_start = (hostile & waiting).sum(axis=1)
    leading = at_stake.max(axis=1)
    trailing = (distance * on_track).max(axis=1)

    best_gain = _reach(edition)[1].take(_COLOUR_OFFSET + places, axis=0).reshape(4, 4, size, -1).max(axis=1)
    stuck = best_gain == -1
    # A pawn that a quick game leaves out counts as Home, which makes it the same game as a full one.
    spots = SPOT.take(_COLOUR_OFFSET + places).reshape(4, 4, size)
    measures = [
        *_race(solitaire, spots, hostile & present, risk_from_anyone * on_track),
        *np.sort(distance, axis=1).transpose(1, 0, 2),
        distance.sum(axis=1) / 2,
        5 * (risk_from_anyone * at_stake).sum(axis=1),
        5 * (risk_from_mover * at_stake).sum(axis=1),
        leading,
        5 * odds[:, _SORRY] * rivals_in_start * leading,
        10 * odds[:, _SORRY] * waiting * (1 - nearest),
        10 * odds[:, _ELEVEN] * np.maximum(trailing - nearest, 0),
        10 * odds[:, _ELEVEN] * np.maximum(farthest + leading - 1, 0) * (leading > 0),
        5 * np.einsum("snc,nc->sn", best_gain * ~stuck, odds),
        np.einsum("snc,nc->sn", stuck.astype(np.float32), odds),
        waiting,
        np.broadcast_to(teams, present.shape),
        np.broadcast_to(present.sum(axis=0) - 3, present.shape),
    ]

    colours = np.zeros((size, 4, PER_COLOUR), np.float32)
    cells = spots + (4 * np.arange(size) + _SEATS[:, None, None]) * PER_COLOUR
    for pawn in range(4):
        colours.reshape(-1)[cells[:, pawn]] += 1
    colours[:, :, 0] /= 2
    colours[:, :, SPOTS:] = np.array(measures, np.float32).transpose(2, 1, 0)
    shared = np.column_stack([5 * odds - 5 / len(CARDS), unseen.sum(axis=1) / len(FULL_DECK), teams])
    return Features(colours, shared.astype(np.float32), present.T, turn)
