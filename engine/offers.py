"""How a turn's plays are put to a player: which have a number, and which wait behind a first tap."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.board import Pawn
from engine.cards import Card
from engine.game import wins
from engine.moves import Kind, Move
from engine.rules import Rules

AT_A_GLANCE = 8  # plays that one picture and its buttons can show
NUMBERED_WITH_SPLITS = 5  # with more plays than this, a split goes by its pawns' counts instead of a number
MOST_PAIRS = 7  # with more pairs of pawns to split between, one pawn is chosen first


class Scope(NamedTuple):
    """A part of a turn's plays: those of one card, those in which one pawn moves, or those of two pawns."""

    pawn: Pawn | None = None
    other: Pawn | None = None
    card: Card | None = None

    def holds(self, play: Move) -> bool:
        moved = {None, *(step.pawn for step in play.steps)}
        return self.card in (None, play.card) and {self.pawn, self.other} <= moved


EVERYTHING = Scope()


class Offer(NamedTuple):
    """What one screen offers: plays to make at once, and scopes that each lead to a screen of their own."""

    plays: Sequence[Move] = ()
    scopes: Sequence[Scope] = ()
    numbers: Sequence[int | None] = ()  # of the plays. A play has the same number on every screen of its turn


def winning_first(rules: Rules, plays: Sequence[Move]) -> list[Move]:
    return sorted(plays, key=lambda play: not wins(rules, play))


def numbered_plays(rules: Rules, plays: Sequence[Move]) -> list[Move]:
    """Return those of a turn's plays that have a number, in its order."""
    with_splits = len(plays) <= NUMBERED_WITH_SPLITS
    ordered = winning_first(rules, plays)
    return [play for play in ordered if with_splits or play.kind is not Kind.SPLIT or wins(rules, play)]


def _scopes(plays: Sequence[Move], within: Scope) -> tuple[list[Scope], list[Move]]:
    """Divide plays that are too many for one screen. Return the parts, and the plays that stand for themselves."""
    cards = sorted({play.card for play in plays})
    if len(cards) > 1:
        alone = [play for play in plays if sum(other.card is play.card for other in plays) == 1]
        return [Scope(card=card) for card in cards if all(play.card is not card for play in alone)], alone
    two_ended = [play for play in plays if play.kind in (Kind.SPLIT, Kind.SWAP)]
    movers = sorted({tuple(sorted(step.pawn for step in play.steps)) for play in two_ended})
    if len(movers) > MOST_PAIRS and within.pawn is None:
        movers = sorted({(pawn,) for pair in movers for pawn in pair})
    if len(movers) < 2:
        return [], list(plays)
    scopes = [Scope(pawns[0], pawns[1] if len(pawns) > 1 else None, within.card) for pawns in movers]
    return scopes, [play for play in plays if play.kind not in (Kind.SPLIT, Kind.SWAP)]


def offer(rules: Rules, plays: Sequence[Move], within: Scope = EVERYTHING) -> Offer:
    """Return the screen for one scope of a turn's plays. If any play wins, one that does is offered at once."""
    held = winning_first(rules, [play for play in plays if within.holds(play)])
    scopes, direct = _scopes(held, within) if len(held) > AT_A_GLANCE else ([], held)
    if held and wins(rules, held[0]) and held[0] not in direct:
        direct.insert(0, held[0])
    numbers = {play: number for number, play in enumerate(numbered_plays(rules, plays), 1)}
    return Offer(direct, scopes, [numbers.get(play) for play in direct])
