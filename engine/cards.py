"""The cards, and a shuffle that anyone can check."""

from collections.abc import Iterable
from enum import IntEnum
from hashlib import sha256
from typing import NamedTuple


class Card(IntEnum):
    """A card. A number card's value is its number."""

    ONE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SEVEN = 7
    EIGHT = 8
    TEN = 10
    ELEVEN = 11
    TWELVE = 12
    SORRY = 13

    @property
    def text(self) -> str:
        return "sorry" if self is Card.SORRY else str(self.value)


CARDS = tuple(Card)
CARD_BY_TEXT = {card.text: card for card in CARDS}
_CARD_BY_VALUE = {card.value: card for card in CARDS}
FULL_DECK = (Card.ONE, *(card for card in CARDS for _ in range(4)))


def shuffled(cards: Iterable[int], seed: str, number: int) -> bytes:
    """A game's shuffle number `number`, top card first.

    The cards are put in order, and card i is then ranked by SHA-256 of "seed:number:i".
    Stored games and published records depend on this, so it can never change.
    """
    ranked = [(sha256(f"{seed}:{number}:{i}".encode()).digest(), card) for i, card in enumerate(sorted(cards))]
    return bytes(card for _rank, card in sorted(ranked))


def seed_hash(seed: str) -> str:
    """What a game publishes at its start, to prove at its end that the seed was never changed."""
    return sha256(seed.encode()).hexdigest()


class Deck(NamedTuple):
    """The face-down pile and the face-up discards, a byte for each card's value."""

    seed: str
    pile: bytes = b""
    discards: bytes = bytes(FULL_DECK)
    shuffles: int = 0

    def __repr__(self) -> str:
        """Show only the sizes of the piles, so that the seed and the card order never reach a log."""
        return f"Deck({len(self.pile)} to draw, {len(self.discards)} discarded)"

    def draw(self) -> tuple[Card, "Deck"]:
        """The top card and the deck without it. An empty pile is first refilled by shuffling the discards."""
        if not self.pile:
            return Deck(self.seed, shuffled(self.discards, self.seed, self.shuffles), b"", self.shuffles + 1).draw()
        return _CARD_BY_VALUE[self.pile[0]], Deck(self.seed, self.pile[1:], self.discards, self.shuffles)

    def discard(self, card: Card) -> "Deck":
        return Deck(self.seed, self.pile, self.discards + card.to_bytes(), self.shuffles)
